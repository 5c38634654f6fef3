package dev.tailrace.operators.internal.sketch;

/**
 * Counts numbers in buckets whose width is in proportion to their size, as in DDSketch. A bucket is the leading bits of
 * a number's {@linkplain Magnitudes key}. It starts with all the bits, which is exact, and like UDDSketch gives up one
 * more whenever the buckets grow too many, but never one that the error bound needs.
 *
 * <pre>
 * | bits given up | values | least key | greatest key | bucket | count | bucket | count | ...     sorted by bucket
 * </pre>
 *
 * Unless values are withdrawn, the words depend only on which were added, so neither order nor merging changes a
 * result.
 *
 * @param mostShift the most bits that may be given up
 */
record Histogram(int mostShift) implements Sketch {
    private static final int SHIFT = 0;
    private static final int TOTAL = 1;
    private static final int LEAST = 2;
    private static final int GREATEST = 3;
    private static final int HEADER = 4;
    private static final int ENOUGH_BUCKETS = 1024;
    private static final long BILLION = 1_000_000_000;

    static Histogram within(double relativeError) {
        // The middle of a bucket that keeps m bits after the leading one is within 2^-(m + 1) of all that is in it.
        int kept = 1;
        while (Math.scalb(0.5, -kept) > relativeError) {
            kept++;
        }
        return new Histogram(Magnitudes.FRACTION_BITS - kept);
    }

    @Override
    public void add(Block block, long[] item, int bytes) {
        long key = item[0];
        widen(block, key, key, 1);
        count(block, key, 1);
    }

    /** As in other aggregates, a value that is not there is passed over. The least and greatest keys stay, as bounds. */
    @Override
    public void retract(Block block, long[] item) {
        int length = block.length();
        int place = length == 0 ? -1 : find(block, item[0]);
        if (place < 0) {
            return;
        }
        long[] words = block.edit();
        int at = block.at();
        if (--words[at + TOTAL] == 0) {
            block.resize(0);
        } else if (--words[at + place + 1] == 0) {
            System.arraycopy(words, at + place + 2, words, at + place, length - place - 2);
            block.resize(length - 2);
        }
    }

    @Override
    public void merge(Block block, long[] other, int length) {
        widen(block, other[LEAST], other[GREATEST], other[TOTAL]);
        int shift = (int) other[SHIFT];
        if (shift > shift(block)) {
            coarsen(block, shift);
        }
        for (int i = HEADER; i < length; i += 2) {
            count(block, other[i] << shift, other[i + 1]);
        }
    }

    /** The key of about the least value that this many billionths of the values do not exceed. There is a value. */
    static long quantile(long[] words, int at, long billionths) {
        long total = words[at + TOTAL];
        long rank = total / BILLION * billionths + (total % BILLION * billionths + BILLION - 1) / BILLION;
        int place = at + HEADER;
        for (long seen = words[place + 1]; seen < rank; seen += words[place + 1]) {
            place += 2;
        }
        long middle = Magnitudes.middle(words[place], (int) words[at + SHIFT]);
        return Math.max(words[at + LEAST], Math.min(words[at + GREATEST], middle));
    }

    private static void widen(Block block, long least, long greatest, long values) {
        boolean first = block.length() == 0;
        if (first) {
            block.resize(HEADER);
        }
        long[] words = block.edit();
        int at = block.at();
        words[at + TOTAL] += values;
        words[at + LEAST] = first ? least : Math.min(least, words[at + LEAST]);
        words[at + GREATEST] = first ? greatest : Math.max(greatest, words[at + GREATEST]);
    }

    private void count(Block block, long key, long values) {
        int place = find(block, key);
        if (place >= 0) {
            block.edit()[block.at() + place + 1] += values;
            return;
        }
        block.insert(~place, 2);
        long[] words = block.edit();
        int at = block.at();
        words[at + ~place] = key >> words[at + SHIFT];
        words[at + ~place + 1] = values;
        while (block.length() > HEADER + 2 * ENOUGH_BUCKETS && shift(block) < mostShift) {
            coarsen(block, shift(block) + 1);
        }
    }

    /** Where the key's bucket is in the block, or the complement of where it belongs. */
    private static int find(Block block, long key) {
        long[] words = block.read();
        int at = block.at();
        long bucket = key >> words[at + SHIFT];
        int low = 0;
        int high = (block.length() - HEADER) / 2;
        while (low < high) {
            int middle = (low + high) >>> 1;
            long found = words[at + HEADER + 2 * middle];
            if (found == bucket) {
                return HEADER + 2 * middle;
            } else if (found < bucket) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return ~(HEADER + 2 * low);
    }

    private static int shift(Block block) {
        return (int) block.read()[block.at() + SHIFT];
    }

    private static void coarsen(Block block, int shift) {
        int step = shift - shift(block);
        long[] words = block.edit();
        int at = block.at();
        int end = at + HEADER;
        for (int i = end, last = at + block.length(); i < last; i += 2) {
            long bucket = words[i] >> step;
            if (end > at + HEADER && words[end - 2] == bucket) {
                words[end - 1] += words[i + 1];
            } else {
                words[end++] = bucket;
                words[end++] = words[i + 1];
            }
        }
        words[at + SHIFT] = shift;
        block.resize(end - at);
    }
}
