package dev.tailrace.operators.internal.window;

/**
 * Windows of one size that start at even steps. They tumble if the two are equal, and sample if the slide is the longer.
 * Where the slide does not divide the size, the windows' ends cut each slide into two slices.
 *
 * @param remainder where in a slide the windows end
 * @param span the slices in a window
 */
public record SlidingGrid(long size, long slide, long remainder, long span) implements Grid {
    public static SlidingGrid of(long size, long slide) {
        long remainder = size % slide;
        return new SlidingGrid(size, slide, remainder, remainder == 0 ? size / slide : 2 * (size / slide) + 1);
    }

    @Override
    public long period() {
        return slide;
    }

    @Override
    public boolean overlaps() {
        return size > slide;
    }

    @Override
    public long slice(long time, long origin) {
        long slides = Math.floorDiv(time, slide);
        long into = time - slides * slide - origin;
        long before = origin == 0 ? 0 : into >> 63;
        return remainder == 0
                ? slides + before
                : 2 * (slides + before) + (into + (before & slide) >= remainder ? 1 : 0);
    }

    @Override
    public long firstWindow(long slice) {
        return ((slice - span) >> cuts()) + 1;
    }

    @Override
    public long lastWindow(long slice) {
        return slice >> cuts();
    }

    @Override
    public long firstSlice(long window) {
        return window << cuts();
    }

    @Override
    public long endSlice(long window) {
        return firstSlice(window) + span;
    }

    @Override
    public long start(long window, long origin) {
        return Steps.time(window, slide, origin);
    }

    @Override
    public long end(long window, long origin) {
        return Steps.time(window, slide, origin + size);
    }

    @Override
    public String toString() {
        return size == slide
                ? "tumbling windows of " + Steps.format(size)
                : "windows of %s sliding by %s".formatted(Steps.format(size), Steps.format(slide));
    }

    private int cuts() {
        return remainder == 0 ? 0 : 1;
    }
}
