package dev.tailrace.core.internal.stage;

import dev.tailrace.core.internal.control.Abort;
import dev.tailrace.core.internal.control.Control;
import dev.tailrace.core.internal.plan.Receiver;
import dev.tailrace.core.internal.words.Hashes;
import dev.tailrace.core.internal.words.Words;
import dev.tailrace.core.row.Row;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Applies {@link Diversions} to one operator: to its rows, and to its firings. It works only in a replay, and allocates there. */
final class Diverter {
    private final Diversions diversions;
    private final Stage stage;
    private final Host host;
    private final Map<Long, Integer> seenInEntry = new HashMap<>();
    private long entry;
    private Diversions.@Nullable Place lastFiring;

    Diverter(Diversions diversions, Stage stage, Host host) {
        this.diversions = diversions;
        this.stage = stage;
        this.host = host;
    }

    /** Stands before one input of the operator. */
    Receiver before(int input, Receiver link) {
        return new Relay(link) {
            @Override
            public void onRow(Row row) {
                rows.add(1);
                if (diversions.concern(stage.position)) {
                    judge(input, row, next);
                } else {
                    next.onRow(row);
                }
            }
        };
    }

    /** Whether a firing is to give its result. */
    boolean admitsFiring(long time, Row key) {
        lastFiring = diversions.concern(stage.position) ? placeOf(key, time, -1) : null;
        return lastFiring == null || divert(lastFiring, key) == null;
    }

    void firingFailed(Throwable cause) {
        if (lastFiring != null && lastFiring.entry() == stage.position) {
            diversions.propose(new Diversions.Decision(lastFiring, false, Control.describe(cause)));
        }
    }

    private void judge(int input, Row row, Receiver link) {
        Diversions.Place place = placeOf(row, Words.eventTime(row), 4L * input + Words.kindCode(row));
        Diversions.Decision decision = divert(place, row);
        if (decision != null) {
            if (decision.hadEmitted()) {
                host.runExpectingFailure(input, row);
            }
            return;
        }
        long emitted = host.rowsEmitted();
        try {
            link.onRow(row);
        } catch (Abort e) {
            Throwable cause = host.failureOfRow();
            if (cause != null) {
                diversions.propose(
                        new Diversions.Decision(place, host.rowsEmitted() != emitted, Control.describe(cause)));
            }
            throw e;
        }
    }

    /** Counts and reports the row if it is to be left out, and returns the decision. */
    private Diversions.@Nullable Decision divert(Diversions.Place place, Row row) {
        Diversions.Decision decision = diversions.decisionAt(place);
        if (decision != null) {
            host.counters.badRecords.add(1);
            diversions.report(decision, row);
        }
        return decision;
    }

    private Diversions.Place placeOf(Row row, long time, long role) {
        if (entry != stage.position) {
            entry = stage.position;
            seenInEntry.clear();
        }
        long hash =
                Hashes.mix(Hashes.mix(Hashes.of(Words.array(row), Words.base(row), Words.length(row)) ^ time) + role);
        return new Diversions.Place(entry, host.name(), hash, seenInEntry.merge(hash, 1, Integer::sum));
    }
}
