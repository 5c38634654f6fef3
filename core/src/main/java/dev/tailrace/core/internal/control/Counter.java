package dev.tailrace.core.internal.control;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/** A number that one thread writes and any thread reads. Writing it costs no more than a plain store. */
public final class Counter {
    private static final VarHandle VALUE;

    static {
        try {
            VALUE = MethodHandles.lookup().findVarHandle(Counter.class, "value", long.class);
        } catch (ReflectiveOperationException e) {
            throw new ExceptionInInitializerError(e);
        }
    }

    private long value;

    public void add(long amount) {
        VALUE.setOpaque(this, value + amount);
    }

    public void set(long newValue) {
        VALUE.setOpaque(this, newValue);
    }

    /** For the thread that writes. */
    public long own() {
        return value;
    }

    public long get() {
        return (long) VALUE.getOpaque(this);
    }
}
