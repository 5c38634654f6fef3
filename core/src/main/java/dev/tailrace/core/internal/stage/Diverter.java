package dev.tailrace.core.internal.stage;

import dev.tailrace.core.internal.control.Abort;
import dev.tailrace.core.internal.control.Control;
import dev.tailrace.core.internal.plan.Receiver;
import dev.tailrace.core.internal.words.Hashes;
import dev.tailrace.core.internal.words.Words;
import dev.tailrace.core.row.Row;
import java.util.HashMap;
import java.util.Map;

/** Applies {@link Diversions} to one input of one operator. It works only in a replay, and allocates there. */
final class Diverter extends Relay {
    private final Diversions diversions;
    private final Stage stage;
    private final Host host;
    private final int input;
    private final Map<Long, Integer> seenInEntry = new HashMap<>();
    private long entry;

    Diverter(Diversions diversions, Stage stage, Host host, int input, Receiver next) {
        super(next);
        this.diversions = diversions;
        this.stage = stage;
        this.host = host;
        this.input = input;
    }

    @Override
    public void onRow(Row row) {
        rows.add(1);
        if (!diversions.concern(stage.position)) {
            next.onRow(row);
            return;
        }
        Diversions.Place place = placeOf(row);
        Diversions.Decision decision = diversions.decisionAt(place);
        if (decision == null) {
            attempt(place, row);
            return;
        }
        host.counters.badRecords.add(1);
        diversions.report(decision, row);
        if (decision.hadEmitted()) {
            host.runExpectingFailure(input, row);
        }
    }

    private void attempt(Diversions.Place place, Row row) {
        long emitted = host.rowsEmitted();
        try {
            next.onRow(row);
        } catch (Abort e) {
            Throwable cause = host.failureOfRow();
            if (cause != null) {
                diversions.propose(
                        new Diversions.Decision(place, host.rowsEmitted() != emitted, Control.describe(cause)));
            }
            throw e;
        }
    }

    private Diversions.Place placeOf(Row row) {
        if (entry != stage.position) {
            entry = stage.position;
            seenInEntry.clear();
        }
        long hash = Hashes.of(Words.array(row), Words.base(row), Words.length(row));
        hash = Hashes.mix(Hashes.mix(hash ^ Words.eventTime(row)) + 4L * input + Words.kindCode(row));
        return new Diversions.Place(entry, host.name(), hash, seenInEntry.merge(hash, 1, Integer::sum));
    }
}
