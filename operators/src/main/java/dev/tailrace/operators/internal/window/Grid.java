package dev.tailrace.operators.internal.window;

import dev.tailrace.core.internal.time.Times;

/**
 * Windows whose bounds do not depend on the rows. Both windows and slices are numbered in order of time. A slice is a
 * stretch in which no window starts or ends, so each window is a run of whole slices.
 *
 * <p>An {@code origin} shifts the whole grid later, by less than its period. Bounds stop at the ends of time.
 */
public sealed interface Grid extends Division permits SlidingGrid, CumulatingGrid, DayGrid, GlobalGrid {
    /** The nanoseconds after which the pattern repeats, or 0 if it cannot be shifted. */
    default long period() {
        return 0;
    }

    /** Whether a slice can be in several windows. */
    default boolean overlaps() {
        return false;
    }

    long slice(long time, long origin);

    /** The first window that ends after the slice starts. */
    default long firstWindow(long slice) {
        return slice;
    }

    /** The last window that holds the slice. It is before the first if the slice lies between two windows. */
    default long lastWindow(long slice) {
        return slice;
    }

    default long firstSlice(long window) {
        return window;
    }

    /** The first slice after the window. */
    default long endSlice(long window) {
        return window + 1;
    }

    long start(long window, long origin);

    long end(long window, long origin);

    /** How many of the windows that hold the slice end at or before {@code time}. */
    default long endedBy(long time, long slice, long origin) {
        long windows = lastWindow(slice) - firstWindow(slice) + 1;
        if (time == Times.END) {
            return windows;
        }
        long open = firstWindow(slice(time, origin));
        return open > lastWindow(slice) ? windows : open <= firstWindow(slice) ? 0 : open - firstWindow(slice);
    }
}
