package dev.tailrace.core.internal.stage;

import dev.tailrace.core.internal.plan.Port;
import dev.tailrace.core.internal.plan.Receiver;
import java.util.List;

/** What follows a stage. It gets the events that concern a whole stage; streams have receivers of their own. */
interface Outlet {
    /** Until a stage is assembled. */
    Outlet NONE = new Outlet() {};

    /** The consumers that a stream has beyond this stage, in plan order. */
    default List<Receiver> consumers(Port stream) {
        return List.of();
    }

    /** Passes on a marker; the types are those of {@link Frames}. */
    default void marker(int type, long value) {}

    default void firing(long time, int keyGroup) {}
}
