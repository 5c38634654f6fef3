package dev.tailrace.core.internal.stage;

import dev.tailrace.core.internal.time.Times;
import java.util.Arrays;

/**
 * Merges the watermarks of several inputs into one: the minimum over those that are not idle.
 *
 * <p>Once all are idle it is the maximum, or the result would depend on which fell quiet first. The merged watermark
 * never falls, even when an idle input wakes up behind it.
 */
public final class WatermarkMerger {
    private long[] watermarks = {};
    private boolean[] idle = {};
    private long merged = Times.START;
    private int idleCount;

    /** Adds an input that holds the watermark back from now on, and returns its number. */
    public int add() {
        int input = watermarks.length;
        watermarks = Arrays.copyOf(watermarks, input + 1);
        idle = Arrays.copyOf(idle, input + 1);
        watermarks[input] = Times.START;
        return input;
    }

    public long merged() {
        return merged;
    }

    public boolean allIdle() {
        return idleCount == idle.length && idleCount > 0;
    }

    /** Returns whether the merged watermark rose. */
    public boolean advance(int input, long watermark) {
        watermarks[input] = watermark;
        return merge();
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
    }

    public void restoreMerged(long watermark) {
        merged = watermark;
    }

    boolean merge() {
        long least = Times.END;
        long greatest = Times.START;
        for (int i = 0; i < watermarks.length; i++) {
            greatest = Math.max(greatest, watermarks[i]);
            if (!idle[i]) {
                least = Math.min(least, watermarks[i]);
            }
        }
        long candidate = allIdle() ? greatest : least;
        if (candidate <= merged) {
            return false;
        }
        merged = candidate;
        return true;
    }
}
