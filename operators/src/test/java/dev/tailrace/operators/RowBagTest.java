package dev.tailrace.operators;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.core.internal.row.Rows;
import dev.tailrace.core.internal.state.PagePool;
import dev.tailrace.core.internal.state.Table;
import dev.tailrace.core.internal.words.Cell;
import dev.tailrace.core.row.DataType;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.Schema;
import dev.tailrace.operators.internal.bag.RowBag;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.LongUnaryOperator;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class RowBagTest {
    private static final Schema SCHEMA = Samples.schema(DataType.INT64);
    private static final Cell CELL = Rows.cell(SCHEMA, "a");

    private final Table table = new Table(new PagePool(0, PagePool.NO_BUDGET, null), Set.of());
    private long comparisons;
    private final RowBag bag = new RowBag(table, SCHEMA, (left, right) -> {
                comparisons++;
                return CELL.compare(left, right);
            })
            .of(row(0));

    @Test
    void matchesASortedListInBothDirections() {
        Random random = new Random(3);
        List<Long> model = new ArrayList<>();
        for (int step = 0; step < 2000; step++) {
            Long value = random.nextLong(60);
            if (random.nextInt(5) < 2) {
                bag.add(row(value), 1);
                model.add(value);
            } else {
                assertThat(bag.remove(row(value))).isEqualTo(model.remove(value));
            }
            model.sort(Comparator.reverseOrder());
            assertThat(walk(bag.last(), bag::previous)).isEqualTo(model);
            model.sort(Comparator.naturalOrder());
            assertThat(walk(bag.first(), bag::next)).isEqualTo(model);
        }
        bag.clear();
        assertThat(table.size()).isZero();
    }

    @Test
    void staysShallowOnSortedInput() {
        int size = 1 << 13;
        LongStream.range(0, size).forEach(value -> bag.add(row(value), 1));
        LongStream.range(0, size)
                .forEach(value -> assertThat(bag.remove(row(value))).isTrue());

        assertThat(comparisons / size).isLessThan(4 * 13);
        assertThat(table.size()).isZero();
    }

    private List<Long> walk(long start, LongUnaryOperator step) {
        List<Long> values = new ArrayList<>();
        Row row = Rows.blank(SCHEMA);
        for (long node = start; node != RowBag.NONE; node = step.applyAsLong(node)) {
            bag.load(node, row);
            values.addAll(Collections.nCopies((int) bag.copies(node), (Long) row.getObject("a")));
        }
        return values;
    }

    private static Row row(long value) {
        return Samples.cell(DataType.INT64, value);
    }
}
