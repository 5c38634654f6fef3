package dev.tailrace.cli;

import dev.tailrace.core.io.OutputMode;
import dev.tailrace.core.io.Sink;
import dev.tailrace.core.io.SinkContext;
import dev.tailrace.core.row.ChangeKind;
import dev.tailrace.core.row.Field;
import dev.tailrace.core.row.Row;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The table that a changelog has built so far. It shows whole changes only.
 *
 * <p>Threading: the job writes it while another thread takes it.
 */
final class HeldTable implements Sink {
    private final Map<Row, Integer> copies = new TreeMap<>(HeldTable::compare);
    private final List<Row> change = new ArrayList<>();
    private boolean changed;
    private boolean whole;

    @Override
    public OutputMode mode() {
        return OutputMode.RETRACT;
    }

    @Override
    public void write(Row row, SinkContext context) {
        change.add(row.copy());
    }

    @Override
    public synchronized void endOfChange(SinkContext context) {
        for (Row row : change) {
            int step = row.kind() == ChangeKind.INSERT || row.kind() == ChangeKind.UPDATE_AFTER ? 1 : -1;
            copies.merge(row, step, (count, more) -> count + more == 0 ? null : count + more);
            changed = true;
        }
        change.clear();
    }

    @Override
    public synchronized void close(SinkContext context) {
        whole = context.finished();
    }

    synchronized void replace(List<Row> rows) {
        copies.clear();
        whole = true;
        rows.forEach(row -> copies.merge(row, 1, Integer::sum));
        changed = true;
    }

    synchronized boolean hasChanged() {
        return changed;
    }

    /** Whether it is all that the input left, or a complete table. */
    synchronized boolean isWhole() {
        return whole;
    }

    /** The rows, sorted by their columns so that each keeps its place on a screen. */
    synchronized List<Row> take() {
        changed = false;
        List<Row> rows = new ArrayList<>();
        copies.forEach((row, count) -> rows.addAll(Collections.nCopies(count, row)));
        return rows;
    }

    private static int compare(Row left, Row right) {
        for (Field field : left.schema().fields()) {
            int order = compare(left.getObject(field), right.getObject(field));
            if (order != 0) {
                return order;
            }
        }
        return 0;
    }

    /** Both are of one column, and every class of value but bytes compares with itself. */
    @SuppressWarnings("unchecked")
    private static int compare(@Nullable Object left, @Nullable Object right) {
        if (left == null || right == null) {
            return Boolean.compare(left != null, right != null);
        }
        if (left instanceof Double number) {
            // The engine has one zero, so a row may be withdrawn with either.
            return Double.compare(number + 0.0, (Double) right + 0.0);
        }
        return left instanceof byte[] bytes
                ? Arrays.compareUnsigned(bytes, (byte[]) right)
                : ((Comparable<Object>) left).compareTo(right);
    }
}
