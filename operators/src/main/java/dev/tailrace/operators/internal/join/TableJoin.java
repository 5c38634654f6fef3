package dev.tailrace.operators.internal.join;

import dev.tailrace.core.internal.plan.Operator;
import dev.tailrace.core.internal.plan.OperatorContext;
import dev.tailrace.core.internal.plan.Receiver;
import dev.tailrace.core.internal.row.Rows;
import dev.tailrace.core.internal.specialize.Specializer;
import dev.tailrace.core.internal.state.StoredRows;
import dev.tailrace.core.internal.state.Table;
import dev.tailrace.core.internal.words.Words;
import dev.tailrace.core.row.Row;
import dev.tailrace.operators.internal.steps.Templates;
import java.lang.invoke.MethodHandles;
import org.jspecify.annotations.Nullable;

/**
 * Runs a {@link TableJoinSpec}. A template: see {@link Templates}. The rows of a key are numbered from 0, and the first counts them, so
 * a key with one row costs one look-up.
 */
final class TableJoin extends Operator {
    private static final @Nullable TableJoinSpec CONSTANT =
            Specializer.constant(MethodHandles.lookup(), TableJoinSpec.class);
    private static final int OWN_WORDS = 1;

    private final TableJoinSpec spec;
    private final Receiver next;
    private final Matcher matcher;
    private final Table rows;

    TableJoin(TableJoinSpec spec, OperatorContext context) {
        this.spec = spec;
        this.next = context.output(0);
        this.matcher = new Matcher(spec.pairing(), context);
        this.rows = context.table("rows");
    }

    @Override
    public void onRow(int input, Row row) {
        Pairing pairing = pairing();
        boolean hasKey = matcher.select(pairing, input, row);
        if (input == 0) {
            boolean matched = hasKey && lookUp(row);
            if (matched ? pairing.kind() == JoinKind.SEMI : pairing.kind().keepsLeft()) {
                next.onRow(matcher.alone(pairing, 0, row, Words.eventTime(row), Rows.INSERT));
            }
        } else if (hasKey) {
            store(row);
        }
    }

    private void store(Row row) {
        int first = rows.find(matcher.key, 0);
        long count = first == Table.NONE ? 0 : rows.get(first, 0);
        int entry = StoredRows.insert(rows, matcher.key, count, OWN_WORDS, row);
        rows.set(count == 0 ? entry : first, 0, count + 1);
    }

    /** Gives the row's pairs, and returns whether it has any. */
    private boolean lookUp(Row row) {
        int first = rows.find(matcher.key, 0);
        long count = first == Table.NONE ? 0 : rows.get(first, 0);
        Row other = matcher.stored(1);
        boolean matched = false;
        for (long i = 0; i < count; i++) {
            StoredRows.load(rows, i == 0 ? first : rows.find(matcher.key, i), OWN_WORDS, other);
            if (matcher.matches(pairing(), 0, row, other)) {
                if (!pairing().kind().givesPairs()) {
                    return true;
                }
                matched = true;
                next.onRow(matcher.pair(Words.eventTime(row), Rows.INSERT));
            }
        }
        return matched;
    }

    private Pairing pairing() {
        return (CONSTANT != null ? CONSTANT : spec).pairing();
    }
}
