package dev.tailrace.operators.internal.process;

import dev.tailrace.core.internal.specialize.Specializer;
import java.lang.invoke.MethodHandles;
import java.util.function.Consumer;

/**
 * What a processor does when a timer fires.
 *
 * @param <C> the context that handlers are given
 * @param handler the user's function
 * @param code its clone of {@link TimerHandler}
 */
public record TimerSpec<C>(Consumer<C> handler, Specializer.Factory<Runnable> code) {
    public static <C> TimerSpec<C> of(Consumer<C> handler) {
        return new TimerSpec<>(
                handler, Specializer.factory(MethodHandles.lookup(), Runnable.class, TimerHandler.class, handler));
    }

    Runnable create(C context) {
        return code.create(handler, context);
    }
}
