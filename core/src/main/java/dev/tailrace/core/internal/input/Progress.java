package dev.tailrace.core.internal.input;

import dev.tailrace.core.internal.control.Counter;
import dev.tailrace.core.internal.control.LastChange;
import dev.tailrace.core.internal.time.Times;
import java.util.Optional;

/** What other threads can see of a lane's time. None of it is stored, and nothing that the job does depends on it. */
public final class Progress {
    /** A step of event time that is worth remembering. */
    public static final long LEAP_NANOS = 60_000_000_000L;

    /** A row that moved the lane's time by a leap or more. For its first row {@code from} is {@link Times#START}. */
    public record Leap(long row, long from, long to) {}

    public final LastChange lastRow = new LastChange();
    public final LastChange lastWatermark = new LastChange();

    final Counter watermark = new Counter();

    final Counter behind = new Counter();

    private final Counter leapRow = new Counter();
    private final Counter leapFrom = new Counter();
    private final Counter leapTo = new Counter();

    Progress() {
        watermark.set(Times.START);
        behind.set(Times.START);
    }

    public long watermark() {
        return watermark.get();
    }

    /** The time of the latest row that was not ahead, or {@link Times#START} if there has been none since the latest leap. */
    public long behind() {
        return behind.get();
    }

    /** The latest. */
    public Optional<Leap> leap() {
        long row = leapRow.get();
        return row == 0 ? Optional.empty() : Optional.of(new Leap(row, leapFrom.get(), leapTo.get()));
    }

    void leapt(long row, long from, long to) {
        behind.set(Times.START);
        leapFrom.set(from);
        leapTo.set(to);
        leapRow.set(row);
    }
}
