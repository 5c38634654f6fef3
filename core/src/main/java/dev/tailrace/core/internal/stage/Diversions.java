package dev.tailrace.core.internal.stage;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tailrace.core.io.BadRecord;
import dev.tailrace.core.row.Row;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The rows that a job leaves out because they made an operator fail. Thread-safe.
 *
 * <p>A row is left out only at the operator that it failed. All else that its entry caused happens as it did before, so
 * every result keeps its number.
 */
public final class Diversions {
    /**
     * Names one row, or the key of one firing, at one operator, in terms that no parallelism changes.
     *
     * @param entry the entry of the input log that caused it
     * @param operator the operator's name
     * @param rowHash of its words, time and kind, and of the input that it came through
     * @param occurrence which it is, from 1, of the rows of that entry with that hash
     */
    public record Place(long entry, String operator, long rowHash, int occurrence) {}

    /**
     * The decision to leave one row out.
     *
     * @param place which row
     * @param hadEmitted whether the operator gave results before it failed, which it must then give again
     * @param reason what it threw
     */
    public record Decision(Place place, boolean hadEmitted, String reason) {}

    private final Map<Place, Decision> decided = new HashMap<>();
    private final long lastDecided;
    private final BiConsumer<Place, BadRecord> report;
    private final AtomicReference<@Nullable Decision> proposal = new AtomicReference<>();
    private volatile boolean proposing;

    /** With {@code proposing}, a row that fails before {@link #stopProposing} becomes the {@link #proposal()}. */
    public Diversions(List<Decision> decisions, boolean proposing, BiConsumer<Place, BadRecord> report) {
        decisions.forEach(decision -> decided.put(decision.place(), decision));
        this.lastDecided =
                decided.keySet().stream().mapToLong(Place::entry).max().orElse(0);
        this.proposing = proposing;
        this.report = report;
    }

    public void stopProposing() {
        proposing = false;
    }

    public @Nullable Decision proposal() {
        return proposal.get();
    }

    /** Whether rows of this entry need looking at. */
    boolean concern(long entry) {
        return entry <= lastDecided || proposing;
    }

    @Nullable
    Decision decisionAt(Place place) {
        return decided.get(place);
    }

    void propose(Decision decision) {
        if (proposing) {
            proposal.compareAndSet(null, decision);
        }
    }

    void report(Decision decision, Row row) {
        Place place = decision.place();
        report.accept(
                place,
                new Diverted(
                        place.operator(),
                        "entry %d of the input log, at '%s'".formatted(place.entry(), place.operator()),
                        decision.reason(),
                        row.toString()));
    }

    private record Diverted(String input, String where, String reason, String row) implements BadRecord {
        @Override
        public byte[] bytes() {
            return row.getBytes(UTF_8);
        }

        @Override
        public String toString() {
            return where + ": " + reason + " The row was " + row;
        }
    }
}
