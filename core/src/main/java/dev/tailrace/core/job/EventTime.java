package dev.tailrace.core.job;

import static java.util.Objects.requireNonNull;

import dev.tailrace.core.internal.settings.Holder;
import dev.tailrace.core.internal.settings.Holders;
import dev.tailrace.core.internal.settings.TimeSettings;
import dev.tailrace.core.internal.time.Durations;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Says which column of an input is its event time, and how its watermark moves. Immutable.
 *
 * <p>After every row, the watermark of a publisher or split is the latest event time it has given, minus the delay.
 */
public final class EventTime extends Holder<TimeSettings> {
    private static final int MAX_JUMP_VOTES = 100;

    private final String column;
    private final @Nullable Duration delay;
    private final @Nullable Duration idleTimeout;
    private final @Nullable Duration clockLag;
    private final @Nullable Duration jumpLimit;
    private final int jumpVotes;

    private EventTime(
            String column,
            @Nullable Duration delay,
            @Nullable Duration idleTimeout,
            @Nullable Duration clockLag,
            @Nullable Duration jumpLimit,
            int jumpVotes) {
        super(new TimeSettings(
                column,
                Optional.ofNullable(delay),
                Optional.ofNullable(idleTimeout),
                Optional.ofNullable(clockLag),
                Optional.ofNullable(jumpLimit),
                jumpVotes));
        this.column = column;
        this.delay = delay;
        this.idleTimeout = idleTimeout;
        this.clockLag = clockLag;
        this.jumpLimit = jumpLimit;
        this.jumpVotes = jumpVotes;
    }

    /** Event time from a timestamp column that is not nullable, with no delay. */
    public static EventTime of(String column) {
        return new EventTime(requireNonNull(column), Duration.ZERO, null, null, null, 0);
    }

    /** Lets a row come this far behind the latest one and still be on time. */
    public EventTime delay(Duration delay) {
        return new EventTime(
                column, Durations.notNegative("The delay", delay), idleTimeout, clockLag, jumpLimit, jumpVotes);
    }

    /** Lets rows come in any order: they move no watermark, so only explicit ones and the end of input close windows. */
    public EventTime unordered() {
        return new EventTime(column, null, idleTimeout, clockLag, jumpLimit, jumpVotes);
    }

    /** Stops a publisher or split from holding the watermark back once it has had nothing to give for this long. */
    public EventTime idleAfter(Duration timeout) {
        return new EventTime(
                column, delay, Durations.positive("The idle timeout", timeout), clockLag, jumpLimit, jumpVotes);
    }

    /**
     * Keeps the watermark at most {@code lag} behind the clock, so that windows close on a quiet feed.
     *
     * <p>This applies only while the publisher or split is caught up, so that a backlog is not made late. It says so
     * with {@code caughtUp}; one that never calls that counts as caught up from its first row that is newer than the lag.
     */
    public EventTime followClock(Duration lag) {
        return new EventTime(
                column,
                delay,
                idleTimeout,
                Durations.notNegative("The lag behind the clock", lag),
                jumpLimit,
                jumpVotes);
    }

    /** As {@link #limitJumps(Duration, int)}, decided by two rows. */
    public EventTime limitJumps(Duration limit) {
        return limitJumps(limit, 2);
    }

    /**
     * Keeps one far-future timestamp from making every later row late. A row more than {@code limit} ahead of its publisher or
     * split is held, as is the input's very first row. It is accepted once {@code rows} later rows confirm it, or a watermark
     * comes within the limit of it. It is diverted, and counted as a bad record, once as many lie more than the limit before it.
     *
     * @param rows from 1 to 100
     */
    public EventTime limitJumps(Duration limit, int rows) {
        if (rows < 1 || rows > MAX_JUMP_VOTES) {
            throw new IllegalArgumentException(
                    "A jump cannot be decided by %d rows. Give from 1 to %d.".formatted(rows, MAX_JUMP_VOTES));
        }
        return new EventTime(
                column, delay, idleTimeout, clockLag, Durations.positive("The limit on jumps", limit), rows);
    }

    @Override
    public String toString() {
        return Holders.settings(this).toString();
    }
}
