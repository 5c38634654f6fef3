package dev.tailrace.operators.internal.window;

/**
 * Windows that share a start and grow a step at a time. Each slice is a step, and has the number of the window that it ends.
 *
 * @param steps how many there are before the start moves on
 */
public record CumulatingGrid(long step, long steps) implements Grid {
    @Override
    public long period() {
        return step * steps;
    }

    @Override
    public boolean overlaps() {
        return steps > 1;
    }

    @Override
    public long slice(long time, long origin) {
        return Steps.count(time, step, origin);
    }

    @Override
    public long lastWindow(long slice) {
        return firstSlice(slice) + steps - 1;
    }

    @Override
    public long firstSlice(long window) {
        return window - Math.floorMod(window, steps);
    }

    @Override
    public long start(long window, long origin) {
        return Steps.time(firstSlice(window), step, origin);
    }

    @Override
    public long end(long window, long origin) {
        return Steps.time(window, step, origin + step);
    }

    @Override
    public String toString() {
        return "windows cumulating by %s up to %s".formatted(Steps.format(step), Steps.format(period()));
    }
}
