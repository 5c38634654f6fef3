package dev.tailrace.operators.internal.process;

import dev.tailrace.core.internal.specialize.Specializer;
import java.util.function.Consumer;

/** A template, cloned for each function so that its call has one target: see {@link Specializer}. */
final class TimerHandler<C> implements Runnable {
    private final Consumer<C> function;
    private final C context;

    TimerHandler(Consumer<C> function, C context) {
        this.function = function;
        this.context = context;
    }

    @Override
    public void run() {
        function.accept(context);
    }
}
