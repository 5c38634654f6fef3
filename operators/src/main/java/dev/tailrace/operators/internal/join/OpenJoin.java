package dev.tailrace.operators.internal.join;

import dev.tailrace.core.internal.plan.Operator;
import dev.tailrace.core.internal.plan.OperatorContext;
import dev.tailrace.core.internal.plan.Receiver;
import dev.tailrace.core.internal.row.Rows;
import dev.tailrace.core.internal.specialize.Specializer;
import dev.tailrace.core.internal.state.Table;
import dev.tailrace.core.internal.time.Times;
import dev.tailrace.core.internal.words.Words;
import dev.tailrace.core.row.Row;
import dev.tailrace.operators.internal.steps.Templates;
import java.lang.invoke.MethodHandles;
import org.jspecify.annotations.Nullable;

/**
 * Runs an {@link OpenJoinSpec}. A template: see {@link Templates}. Each held row counts its matches, and where that count leaves or
 * reaches zero, the result that the row gives by itself comes or goes.
 */
final class OpenJoin extends Operator {
    private static final @Nullable OpenJoinSpec CONSTANT =
            Specializer.constant(MethodHandles.lookup(), OpenJoinSpec.class);

    private final OpenJoinSpec spec;
    private final OperatorContext context;
    private final Receiver next;
    private final Matcher matcher;
    private final HeldRows[] sides;

    OpenJoin(OpenJoinSpec spec, OperatorContext context) {
        Pairing pairing = spec.pairing();
        this.spec = spec;
        this.context = context;
        this.next = context.output(0);
        this.matcher = new Matcher(pairing, context);
        this.sides = new HeldRows[] {
            new HeldRows("left", pairing.left(), spec.leftCopies(), spec.expires(), context),
            new HeldRows("right", pairing.right(), spec.rightCopies(), spec.expires(), context)
        };
    }

    @Override
    public void onRow(int input, Row row) {
        if (!matcher.select(spec().pairing(), input, row)) {
            sendAlone(input, row, false, Rows.withdraws(row) ? Rows.DELETE : Rows.INSERT);
        } else if (Rows.withdraws(row)) {
            withdraw(input, row);
        } else {
            insert(input, row);
        }
    }

    @Override
    public long onWatermark(long watermark) {
        if (spec().expires()) {
            for (int input; (input = Due.side(sides[0].rows, sides[1].rows, watermark)) != Due.NEITHER; ) {
                Table rows = sides[input].rows;
                int entry = rows.timers().firstDue(watermark);
                // Nothing is emitted, but announcing it keeps a long sweep cancellable.
                rows.copyKey(entry, matcher.key);
                context.firing(rows.timers().time(entry), rows.timers().keyGroup(entry), matcher.key);
                sides[input].forget(entry, matcher.key, matcher.stored(input));
            }
        }
        return watermark;
    }

    private void insert(int input, Row row) {
        long matches = meet(input, row, Rows.INSERT);
        sendAlone(input, row, matches > 0, Rows.INSERT);
        if (input == 0 && matches > 0 && firstMatchIsFinal()) {
            return;
        }
        int entry = sides[input].add(matcher.key, row, matches);
        if (spec().expires()) {
            sides[input].rows.timers().set(entry, Times.plus(Words.eventTime(row), spec().timeToLive()));
        }
    }

    private void withdraw(int input, Row row) {
        long matches = sides[input].withdraw(matcher.key, row);
        if (matches < 0) {
            context.countSkippedRow();
            return;
        }
        sendAlone(input, row, matches > 0, Rows.DELETE);
        if (input == 1 || spec().pairing().kind().givesPairs()) {
            meet(input, row, Rows.DELETE);
        }
    }

    /** Inserts or deletes the row's pairs, and returns how many there are. */
    private long meet(int input, Row row, int kind) {
        Pairing pairing = spec().pairing();
        HeldRows others = sides[1 - input];
        Row other = matcher.stored(1 - input);
        long matches = 0;
        for (int entry = others.first(matcher.key), following; entry != Table.NONE; entry = following) {
            following = others.after(matcher.key, entry);
            others.load(entry, other);
            if (!matcher.matches(pairing, input, row, other)) {
                continue;
            }
            matches++;
            long time = spec().result().timed() ? Math.max(Words.eventTime(row), Words.eventTime(other)) : Times.START;
            if (pairing.kind().givesPairs()) {
                next.onRow(matcher.pair(time, kind));
            }
            if (firstMatchIsFinal()) {
                if (input == 0) {
                    break;
                }
                others.remove(matcher.key, entry);
                settle(other, time);
            } else if (pairing.kind().givesAlone(1 - input)) {
                recount(1 - input, entry, other, kind);
            }
        }
        return matches;
    }

    /** A left row has found its first match, for good. In a semi join it leaves at the time of the pair, so it is not late. */
    private void settle(Row left, long time) {
        if (spec().pairing().kind() == JoinKind.SEMI) {
            next.onRow(matcher.alone(spec().pairing(), 0, left, time, Rows.INSERT));
        } else {
            sendAlone(0, left, false, Rows.DELETE);
        }
    }

    private void recount(int input, int entry, Row held, int kind) {
        boolean gained = kind == Rows.INSERT;
        if (sides[input].addMatches(entry, gained ? 1 : -1) == (gained ? 1 : 0)) {
            sendAlone(input, held, !gained, Rows.DELETE);
            sendAlone(input, held, gained, Rows.INSERT);
        }
    }

    /** Sends the result that a row gives by itself when it is matched, or when it is not, if it gives one. */
    private void sendAlone(int input, Row row, boolean matched, int kind) {
        Pairing pairing = spec().pairing();
        if (pairing.kind().givesAlone(input) && matched == (pairing.kind() == JoinKind.SEMI)) {
            long time = spec().result().timed() ? Words.eventTime(row) : Times.START;
            next.onRow(matcher.alone(pairing, input, row, time, kind));
        }
    }

    /** Whether a left row is done with once it has a match. */
    private boolean firstMatchIsFinal() {
        Pairing pairing = spec().pairing();
        return !pairing.kind().givesPairs()
                && !pairing.left().updating()
                && !pairing.right().updating();
    }

    private OpenJoinSpec spec() {
        return CONSTANT != null ? CONSTANT : spec;
    }
}
