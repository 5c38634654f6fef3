package dev.tailrace.operators.internal.process;

import dev.tailrace.core.internal.plan.KeySelector;
import dev.tailrace.core.internal.specialize.Specializer;
import dev.tailrace.core.internal.words.Words;
import dev.tailrace.core.row.Row;
import java.lang.invoke.MethodHandles;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** A template, cloned for each input so that its key is folded and its function inlined: see {@link Specializer}. */
final class RowHandler<C> extends Handler {
    private static final @Nullable KeySelector CONSTANT =
            Specializer.constant(MethodHandles.lookup(), KeySelector.class);

    private final KeySelector selector;
    private final BiConsumer<Row, C> function;
    private final Call call;
    private final C context;

    RowHandler(KeySelector selector, BiConsumer<Row, C> function, Call call, C context) {
        this.selector = selector;
        this.function = function;
        this.call = call;
        this.context = context;
    }

    @Override
    void handle(Row row) {
        (CONSTANT != null ? CONSTANT : selector).select(row, call.key);
        call.begin(Words.eventTime(row));
        try {
            function.accept(row, context);
            call.commit();
        } finally {
            call.end();
        }
    }
}
