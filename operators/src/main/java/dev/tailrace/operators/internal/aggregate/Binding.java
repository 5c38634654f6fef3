package dev.tailrace.operators.internal.aggregate;

import dev.tailrace.operators.internal.expr.Call;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What an {@link AggregateFunction} is told, and may reserve, while it is bound. */
public final class Binding {
    private final Call call;
    private final Demands demands;
    private final @Nullable ResultScale scale;
    private final List<Side<?>> sides;

    Binding(Call call, Demands demands, @Nullable ResultScale scale, List<Side<?>> sides) {
        this.call = call;
        this.demands = demands;
        this.scale = scale;
        this.sides = sides;
    }

    /** The bound arguments, and the way to refuse them. */
    public Call call() {
        return call;
    }

    public Demands demands() {
        return demands;
    }

    /** Reserves an object that each running operator makes for itself, with any tables that it declares. */
    public <T> Side<T> side(Class<T> type, Function<Side.Tables, T> maker) {
        Side<T> side = new Side<>(sides.size(), type, maker);
        sides.add(side);
        return side;
    }

    /** The side that an earlier aggregate of this operator reserved with an equal maker, so that the two can share it. */
    public <T> Optional<Side<T>> earlierSide(Class<T> type, Function<Side.Tables, T> maker) {
        return sides.stream()
                .filter(side -> side.maker().equals(maker))
                .findFirst()
                .map(side -> new Side<>(side.index(), type, maker));
    }

    /** Refuses updating input, for an aggregate that cannot take a row back. */
    public void requireNoRetraction(String cure) {
        if (demands.retracts()) {
            throw call.refuse("its input is updating, and it cannot take a row back. " + cure);
        }
    }

    @Nullable
    ResultScale scale() {
        return scale;
    }
}
