package dev.tailrace.operators.internal.process;

import dev.tailrace.core.internal.plan.OperatorContext;
import dev.tailrace.core.internal.time.Times;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.RowBuilder;
import java.time.Instant;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What a running processor offers the handler that it is calling: the key, its state, the time and the outputs. */
public final class Call {
    final Row key;
    boolean inputEnded;

    private final OperatorContext context;
    private final Object owner;
    private final boolean timed;
    private final boolean usesClock;
    private final KeyedState[] states;
    private final Outlet[] outlets;
    private @Nullable WaitingRows waiting;
    private @Nullable KeyTimers eventTimers;
    private @Nullable KeyTimers processingTimers;
    private @Nullable Expiry expiry;
    /** The latest watermark that was passed on, short of the end of time. */
    private long passed = Times.START;

    private boolean open;
    private @Nullable Thread thread;
    private long eventTime;
    /** The timers of which one is firing; null for a row. */
    private @Nullable KeyTimers firing;

    private long timerTime;
    /** A bit for each state that the handler has used. */
    private long used;

    private boolean forgotten;

    Call(ProcessSpec<?> spec, OperatorContext context) {
        this.context = context;
        owner = spec.owner();
        timed = spec.timed();
        usesClock = spec.usesClock();
        Row current = spec.keys().get(0).newKey();
        key = current;
        states = spec.states().stream()
                .map(state -> state.create(context, current))
                .toArray(KeyedState[]::new);
        outlets = IntStream.range(0, spec.results().size())
                .mapToObj(port -> new Outlet(spec.results().get(port), context.output(port)))
                .toArray(Outlet[]::new);
    }

    /** These need the call, so they are made after it. */
    void connect(
            @Nullable WaitingRows rows, @Nullable KeyTimers events, @Nullable KeyTimers alarms, @Nullable Expiry keys) {
        waiting = rows;
        eventTimers = events;
        processingTimers = alarms;
        expiry = keys;
    }

    void reached(long watermark) {
        if (timed && watermark != Times.END) {
            passed = watermark;
        }
    }

    /** The earliest event time, from this one on, that is not late downstream. */
    long notLate(long time) {
        return Math.max(time, passed);
    }

    void begin(long time) {
        // Storing a reference costs a garbage collector's write barrier, and this one hardly ever changes.
        if (!isOnItsThread()) {
            thread = Thread.currentThread();
        }
        open = true;
        eventTime = timed ? time : Times.START;
    }

    void beginTimer(KeyTimers timers, long time, long itsEventTime) {
        begin(itsEventTime);
        firing = timers;
        timerTime = time;
    }

    /** The handler has returned. */
    void commit() {
        for (long left = used; left != 0; left &= left - 1) {
            states[Long.numberOfTrailingZeros(left)].commit();
        }
        if (expiry != null && (forgotten ? holdsAnything() : firing == null)) {
            expiry.extend(eventTime);
        }
    }

    /** The handler has returned or thrown. */
    void end() {
        for (; used != 0; used &= used - 1) {
            states[Long.numberOfTrailingZeros(used)].release();
        }
        open = false;
        forgotten = false;
        firing = null;
    }

    /** Whether the input has ended, and the current key has processing timers and no rows left. */
    boolean awaitsOnlyTheClock() {
        return inputEnded && has(processingTimers) && !hasRowsFrom(Times.START);
    }

    void clearKey() {
        for (KeyedState state : states) {
            state.clear();
        }
        if (eventTimers != null) {
            eventTimers.clear();
        }
        if (processingTimers != null) {
            processingTimers.clear();
        }
        if (expiry != null) {
            expiry.clear();
        }
    }

    public void forgetKey() {
        checkOpen();
        clearKey();
        forgotten = true;
    }

    public Row key() {
        checkOpen();
        return key;
    }

    public KeyedValue value(Slot slot) {
        return (KeyedValue) use(slot);
    }

    public KeyedList list(Slot slot) {
        return (KeyedList) use(slot);
    }

    public KeyedMap map(Slot slot) {
        return (KeyedMap) use(slot);
    }

    public RowBuilder newRow() {
        checkOpen();
        return outlets[0].newRow();
    }

    public RowBuilder newRow(Slot side) {
        return outlets[indexOf(side)].newRow();
    }

    public void emit(Row row) {
        checkOpen();
        outlets[0].emit(row, eventTime);
    }

    public void emit(Slot side, Row row) {
        outlets[indexOf(side)].emit(row, eventTime);
    }

    public long eventTime() {
        checkTimed();
        return eventTime;
    }

    public long watermark() {
        checkTimed();
        return context.watermark();
    }

    public long processingTime() {
        checkOpen();
        if (!usesClock) {
            throw new IllegalStateException("This processor is not told the time. Build it with withClock().");
        }
        return context.processingTime();
    }

    public long timerTime() {
        checkOpen();
        if (firing == null) {
            throw new IllegalStateException("timerTime() was called for a row. Use eventTime() or processingTime().");
        }
        return timerTime;
    }

    public boolean inputEnded() {
        checkOpen();
        return inputEnded;
    }

    public void setEventTimer(long time) {
        KeyTimers timers = declared(eventTimers, "onTimer");
        checkLater(timers, time);
        // At the end of input only the rows that still wait put a limit on a timer that keeps setting another.
        if (firing == null || !inputEnded || hasRowsFrom(time)) {
            timers.set(time, eventTime);
        }
    }

    public void setProcessingTimer(long time) {
        KeyTimers timers = declared(processingTimers, "onProcessingTimer");
        checkLater(timers, time);
        if (firing == null || !inputEnded) {
            timers.set(time, eventTime);
        }
    }

    public void cancelEventTimer(long time) {
        declared(eventTimers, "onTimer").cancel(time);
    }

    public void cancelProcessingTimer(long time) {
        declared(processingTimers, "onProcessingTimer").cancel(time);
    }

    private KeyedState use(Slot slot) {
        int index = indexOf(slot);
        used |= 1L << index;
        return states[index];
    }

    @SuppressWarnings("ReferenceEquality") // The owner is a token.
    private int indexOf(Slot slot) {
        checkOpen();
        if (slot.owner() != owner) {
            throw foreign(slot);
        }
        return slot.index();
    }

    private IllegalArgumentException foreign(Slot slot) {
        return new IllegalArgumentException(
                "The %s belongs to another processor. Declare one on '%s'.".formatted(slot.name(), context.name()));
    }

    private boolean holdsAnything() {
        for (KeyedState state : states) {
            if (!state.isEmpty()) {
                return true;
            }
        }
        return has(eventTimers) || has(processingTimers);
    }

    private static boolean has(@Nullable KeyTimers timers) {
        return timers != null && !timers.isEmpty();
    }

    private boolean hasRowsFrom(long time) {
        return waiting != null && waiting.reach(time);
    }

    private KeyTimers declared(@Nullable KeyTimers timers, String method) {
        checkOpen();
        if (timers == null) {
            throw new IllegalStateException(
                    "This processor has no handler for such a timer. Give it one with %s.".formatted(method));
        }
        return timers;
    }

    private void checkLater(KeyTimers timers, long time) {
        if (timers.equals(firing) && time <= timerTime) {
            throw new IllegalArgumentException(
                    "The timer at %s set one for %s, so timers could fire for ever. Set a later time."
                            .formatted(Instant.ofEpochSecond(0, timerTime), Instant.ofEpochSecond(0, time)));
        }
    }

    private void checkTimed() {
        checkOpen();
        if (!timed) {
            throw new IllegalStateException(
                    "This processor has no event time. Declare each of its inputs with EventTime.of(column).");
        }
    }

    private void checkOpen() {
        if (!open || !isOnItsThread()) {
            throw new IllegalStateException(
                    "A processor's context was used outside the call that it was handed to. Use it only in that call, on its thread.");
        }
    }

    @SuppressWarnings("ReferenceEquality") // Threads are compared by identity.
    private boolean isOnItsThread() {
        return thread == Thread.currentThread();
    }
}
