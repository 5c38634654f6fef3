package dev.tailrace.operators;

import dev.tailrace.core.internal.plan.KeySelector;
import dev.tailrace.core.internal.plan.OperatorContext;
import dev.tailrace.core.internal.row.Rows;
import dev.tailrace.core.internal.state.PagePool;
import dev.tailrace.core.internal.state.Table;
import dev.tailrace.core.internal.words.Words;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.Schema;
import dev.tailrace.operators.internal.aggregate.Accumulator;
import dev.tailrace.operators.internal.aggregate.Aggregation;
import dev.tailrace.operators.internal.aggregate.Demands;
import dev.tailrace.operators.internal.aggregate.Group;
import dev.tailrace.operators.internal.expr.Registers;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;

/** Drives aggregates as an operator does, with a few groups of one key whose words lie side by side in a plain array. */
final class Accumulators {
    static final int GROUPS = 3;

    private static final long[] SUB_KEYS = {0, Long.MIN_VALUE, 7};

    final Aggregation aggregation;

    private final Accumulator accumulator;
    private final List<Table> tables = new ArrayList<>();
    private final Group[] groups = new Group[GROUPS];
    private final Registers registers = new Registers(() -> 0);
    private final long[] state;
    private final Row output;

    Accumulators(Schema input, Demands demands, Aggregate... aggregates) {
        Schema key = Schema.builder().build();
        aggregation = Aggregate.bind(List.of(aggregates), input, key, demands);
        accumulator = aggregation.accumulator();
        state = new long[at(GROUPS)];
        output = Rows.blank(aggregation.output());
        Group first = Group.open(context(), KeySelector.of(input, List.of()), aggregation);
        for (int i = 0; i < GROUPS; i++) {
            groups[i] = first.sibling();
            groups[i].subKey = SUB_KEYS[i];
            accumulator.open(state, at(i));
        }
    }

    void add(int group, Row row) {
        registers.reset();
        accumulator.add(state, at(group), row, registers, groups[group]);
    }

    void retract(int group, Row row) {
        registers.reset();
        accumulator.retract(state, at(group), row, registers, groups[group]);
    }

    void merge(int group, int from) {
        registers.reset();
        accumulator.merge(state, at(group), state, at(from), registers, groups[group], groups[from]);
    }

    void clear(int group) {
        accumulator.clear(state, at(group), groups[group]);
        Arrays.fill(state, at(group), at(group + 1), 0);
        accumulator.open(state, at(group));
    }

    Row result(int group) {
        registers.reset();
        Words.dropTail(output);
        accumulator.write(state, at(group), registers, groups[group], output);
        return output;
    }

    long entries() {
        return tables.stream().mapToLong(Table::size).sum();
    }

    private int at(int group) {
        return 1 + group * aggregation.stateWords();
    }

    /** All that aggregates ask of a context is tables. */
    private OperatorContext context() {
        PagePool pool = new PagePool(0, PagePool.NO_BUDGET, null);
        return (OperatorContext) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {OperatorContext.class}, (proxy, method, arguments) -> {
                    tables.add(new Table(pool, Set.of((Table.Feature[]) arguments[1])));
                    return tables.get(tables.size() - 1);
                });
    }
}
