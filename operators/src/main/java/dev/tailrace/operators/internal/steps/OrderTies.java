package dev.tailrace.operators.internal.steps;

import dev.tailrace.core.internal.plan.Operator;
import dev.tailrace.core.internal.plan.OperatorContext;
import dev.tailrace.core.internal.row.Rows;
import dev.tailrace.core.internal.words.Cell;
import dev.tailrace.core.internal.words.Words;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.Schema;
import java.util.Arrays;

/** Runs an {@link OrderTiesSpec}. It holds rows only within one change, so it has no state. */
final class OrderTies extends Operator {
    private final OperatorContext context;
    private final Schema schema;
    private final Cell[] order;
    /** Reused from run to run; the first {@link #count} are in use. */
    private Row[] held = {};

    private Row[] spare = {};
    private int count;

    OrderTies(OrderTiesSpec spec, OperatorContext context) {
        this.context = context;
        this.schema = spec.stream().schema();
        this.order =
                spec.columns().stream().map(column -> Rows.cell(schema, column)).toArray(Cell[]::new);
    }

    @Override
    public void onRow(int input, Row row) {
        if (count > 0 && Words.eventTime(row) != Words.eventTime(held[0])) {
            onChangeEnd();
        }
        if (count == held.length) {
            grow();
        }
        Words.copy(row, held[count++]);
        context.requestChangeEnd();
    }

    @Override
    public long onWatermark(long watermark) {
        onChangeEnd();
        return watermark;
    }

    @Override
    public void onChangeEnd() {
        sort(0, count);
        for (int i = 0; i < count; i++) {
            context.output(0).onRow(held[i]);
        }
        count = 0;
    }

    private void grow() {
        held = Arrays.copyOf(held, Math.max(16, count * 2));
        spare = new Row[held.length];
        for (int i = count; i < held.length; i++) {
            held[i] = Rows.blank(schema);
        }
    }

    /** A stable merge sort. The JDK's would allocate for every run. */
    private void sort(int from, int to) {
        if (to - from < 2) {
            return;
        }
        int middle = (from + to) >>> 1;
        sort(from, middle);
        sort(middle, to);
        System.arraycopy(held, from, spare, from, middle - from);
        for (int left = from, right = middle, out = from; left < middle; out++) {
            held[out] = right < to && precedes(held[right], spare[left]) ? held[right++] : spare[left++];
        }
    }

    private boolean precedes(Row row, Row other) {
        for (Cell cell : order) {
            int comparison = cell.compare(row, other);
            if (comparison != 0) {
                return comparison < 0;
            }
        }
        return false;
    }
}
