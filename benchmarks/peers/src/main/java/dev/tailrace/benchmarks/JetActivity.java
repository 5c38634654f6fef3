package dev.tailrace.benchmarks;

import java.util.Arrays;

/**
 * An {@link Activity} that panes can be taken out of again. It remembers each pane's maximum, which lets Jet
 * slide a window with one combine and one deduct instead of recombining all 100 panes.
 */
final class JetActivity extends Activity {
    private static final long[] NONE = {};

    private long[] maxima = NONE;
    private int panes;

    void combine(JetActivity pane) {
        merge(pane);
        if (panes == maxima.length) {
            maxima = Arrays.copyOf(maxima, panes + 128);
        }
        maxima[panes++] = pane.maxPrice;
    }

    void deduct(JetActivity pane) {
        count -= pane.count;
        volume -= pane.volume;
        int at = 0;
        while (maxima[at] != pane.maxPrice) {
            at++;
        }
        System.arraycopy(maxima, at + 1, maxima, at, --panes - at);
        if (pane.maxPrice == maxPrice) {
            maxPrice = 0;
            for (int i = 0; i < panes; i++) {
                maxPrice = Math.max(maxPrice, maxima[i]);
            }
        }
    }

    /** Jet drops a key when its accumulator equals a new one. */
    @Override
    public boolean equals(Object o) {
        return o instanceof JetActivity other
                && count == other.count
                && volume == other.volume
                && maxPrice == other.maxPrice;
    }

    @Override
    public int hashCode() {
        return Long.hashCode(volume);
    }
}
