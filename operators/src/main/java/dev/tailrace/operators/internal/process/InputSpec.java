package dev.tailrace.operators.internal.process;

import dev.tailrace.core.internal.plan.KeySelector;
import dev.tailrace.core.internal.plan.Shape;
import dev.tailrace.core.internal.specialize.Specializer;
import dev.tailrace.core.row.DataType;
import dev.tailrace.core.row.Field;
import dev.tailrace.core.row.Row;
import java.lang.invoke.MethodHandles;
import java.util.List;
import java.util.function.BiConsumer;

/**
 * One input of a processor.
 *
 * @param <C> the context that handlers are given
 * @param shape its stream
 * @param key what it is grouped by
 * @param handler what takes its rows
 * @param code its clone of {@link RowHandler}
 */
public record InputSpec<C>(
        Shape shape, KeySelector key, BiConsumer<Row, C> handler, Specializer.Factory<Handler> code) {
    public static <C> InputSpec<C> of(Shape shape, KeySelector key, BiConsumer<Row, C> handler) {
        return new InputSpec<>(
                shape, key, handler, Specializer.factory(MethodHandles.lookup(), Handler.class, RowHandler.class, key));
    }

    /** Equal types make equal words, and so one key group. */
    public List<DataType> keyTypes() {
        return key.schema().fields().stream().map(Field::type).toList();
    }

    Handler create(Call call, C context) {
        return code.create(key, handler, call, context);
    }
}
