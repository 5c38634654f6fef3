package dev.tailrace.core.internal.stage;

import dev.tailrace.core.internal.control.Counter;
import dev.tailrace.core.internal.time.Times;
import java.util.Arrays;

/**
 * Merges the watermarks of several inputs into one: the minimum over those that are not idle.
 *
 * <p>Once all are idle it is the maximum, or the result would depend on which fell quiet first. The merged watermark
 * never falls, even when an idle input wakes up behind it.
 */
public final class WatermarkMerger {
    public static final int NOBODY = -1;

    private final Counter holder = new Counter();
    private long[] watermarks = {};
    private boolean[] idle = {};
    private long merged = Times.START;
    private int idleCount;

    public WatermarkMerger() {
        holder.set(NOBODY);
    }

    /** Adds an input that holds the watermark back from now on, and returns its number. */
    public int add() {
        int input = watermarks.length;
        watermarks = Arrays.copyOf(watermarks, input + 1);
        idle = Arrays.copyOf(idle, input + 1);
        watermarks[input] = Times.START;
        findLeast();
        return input;
    }

    public long merged() {
        return merged;
    }

    /** The input that is furthest behind among those that are neither idle nor ended, or {@link #NOBODY}. Any thread may ask. */
    public int holder() {
        return (int) holder.get();
    }

    public boolean allIdle() {
        return idleCount == idle.length && idleCount > 0;
    }

    /** Returns whether the merged watermark rose. */
    public boolean advance(int input, long watermark) {
        watermarks[input] = watermark;
        // Most operators have one input, whose every row may bring a watermark.
        return (watermarks.length == 1 && watermark != Times.END) ? raiseTo(watermark) : merge();
    }

    /** Returns whether the merged watermark rose. */
    public boolean setIdle(int input, boolean isIdle) {
        if (idle[input] != isIdle) {
            idle[input] = isIdle;
            idleCount += isIdle ? 1 : -1;
        }
        return merge();
    }

    /** Sets an input as a checkpoint had it, and leaves the merged watermark as it is. */
    public void restore(int input, long watermark, boolean isIdle) {
        watermarks[input] = watermark;
        idleCount += Boolean.compare(isIdle, idle[input]);
        idle[input] = isIdle;
        findLeast();
    }

    public void restoreMerged(long watermark) {
        merged = watermark;
    }

    boolean merge() {
        long least = findLeast();
        return raiseTo(allIdle() ? greatest() : least);
    }

    private boolean raiseTo(long candidate) {
        if (candidate <= merged) {
            return false;
        }
        merged = candidate;
        return true;
    }

    /** Also notes whose it is. */
    private long findLeast() {
        long least = Times.END;
        int owner = NOBODY;
        for (int i = 0; i < watermarks.length; i++) {
            if (!idle[i] && watermarks[i] < least) {
                least = watermarks[i];
                owner = i;
            }
        }
        holder.set(owner);
        return least;
    }

    private long greatest() {
        long greatest = Times.START;
        for (long watermark : watermarks) {
            greatest = Math.max(greatest, watermark);
        }
        return greatest;
    }
}
