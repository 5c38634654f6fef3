package dev.tailrace.operators.internal.sketch;

import dev.tailrace.operators.internal.math.Floats;

/**
 * Sums points up in a bounded number of small clusters, as BIRCH and CluStream do. When there is one too many, the two
 * whose union adds least to the squared error are joined, which is Ward's rule. Each cluster remembers its cheapest
 * partner, so a point costs a few passes over the clusters and not one for each pair.
 *
 * <pre>
 * | squared error within the clusters | size | partner | cost of joining it | mean ... | size | partner | ...
 * </pre>
 *
 * The methods on plain words take the {@code end} of the clusters, and name a cluster by where it starts.
 */
record MicroClusters(int most, int dimensions) implements Sketch {
    static final int SPREAD = 0;
    static final int HEADER = 1;
    static final int SIZE = 0;
    static final int MEAN = 3;

    private static final int PARTNER = 1;
    private static final int COST = 2;

    /** No cluster starts at the block's first word. */
    private static final int ALONE = 0;

    int stride() {
        return MEAN + dimensions;
    }

    @Override
    public void add(Block block, long[] item, int bytes) {
        for (int i = 0; i < dimensions; i++) {
            item[i] = Magnitudes.toFloat(item[i]);
            if (!Double.isFinite(Floats.value(item[i]))) {
                return;
            }
        }
        put(block, 1, item, 0);
    }

    @Override
    public void merge(Block block, long[] other, int length) {
        spread(block.edit(), block.at(), Floats.value(other[SPREAD]));
        for (int cluster = HEADER; cluster < length; cluster += stride()) {
            put(block, other[cluster + SIZE], other, cluster + MEAN);
        }
    }

    /** Joins the cheapest pair, of which there is one, and returns the new end. */
    int joinCheapest(long[] words, int at, int end) {
        int one = cheapest(words, at, end);
        int other = at + (int) words[one + PARTNER];
        int kept = Math.min(one, other);
        int gone = Math.max(one, other);
        spread(words, at, Floats.value(words[one + COST]));
        absorb(words, kept, words, gone);

        int last = end - stride();
        System.arraycopy(words, last, words, gone, stride());
        for (int cluster = at + HEADER; cluster < last; cluster += stride()) {
            int partner = at + (int) words[cluster + PARTNER];
            // By Ward's rule a union is no nearer to a third cluster than both its parts were, so the rest stand.
            if (cluster == kept || partner == kept || partner == gone) {
                findPartner(words, at, last, cluster);
            } else if (partner == last) {
                words[cluster + PARTNER] = (long) gone - at;
            }
        }
        return last;
    }

    /** Adds one cluster's size to another's, and moves its mean to match. */
    void absorb(long[] words, int cluster, long[] other, int absorbed) {
        words[cluster + SIZE] += other[absorbed + SIZE];
        double share = (double) other[absorbed + SIZE] / (double) words[cluster + SIZE];
        for (int i = MEAN; i < stride(); i++) {
            double mean = Floats.value(words[cluster + i]);
            double added = Floats.value(other[absorbed + i]);
            // In this form equal points leave the mean as it is, and distant ones do not overflow.
            words[cluster + i] = Floats.word(share == 1 ? added : mean + (added * share - mean * share));
        }
    }

    double squaredDistance(long[] words, int cluster, long[] others, int other) {
        double sum = 0;
        for (int i = MEAN; i < stride(); i++) {
            double apart = Floats.value(words[cluster + i]) - Floats.value(others[other + i]);
            sum += apart * apart;
        }
        return sum;
    }

    /** Whether some pair would join at no cost, as equal points do. */
    private boolean hasTwins(long[] words, int at, int end) {
        return end - at > HEADER + stride() && Floats.value(words[cheapest(words, at, end) + COST]) == 0;
    }

    private void put(Block block, long size, long[] mean, int from) {
        block.resize(Math.max(HEADER, block.length()) + stride());
        long[] words = block.edit();
        int at = block.at();
        int end = at + block.length();
        int added = end - stride();
        words[added + SIZE] = size;
        System.arraycopy(mean, from, words, added + MEAN, dimensions);
        for (int cluster = at + HEADER; cluster < added; cluster += stride()) {
            double cost = cost(words, cluster, words, added);
            offer(words, cluster, added - at, cost);
            offer(words, added, cluster - at, cost);
        }
        if (end - at > HEADER + most * stride() || hasTwins(words, at, end)) {
            block.resize(joinCheapest(words, at, end) - at);
        }
    }

    private int cheapest(long[] words, int at, int end) {
        int best = at + HEADER;
        for (int cluster = best + stride(); cluster < end; cluster += stride()) {
            if (Floats.value(words[cluster + COST]) < Floats.value(words[best + COST])) {
                best = cluster;
            }
        }
        return best;
    }

    private void findPartner(long[] words, int at, int end, int cluster) {
        words[cluster + PARTNER] = ALONE;
        for (int other = at + HEADER; other < end; other += stride()) {
            if (other != cluster) {
                offer(words, cluster, other - at, cost(words, cluster, words, other));
            }
        }
    }

    private static void offer(long[] words, int cluster, int partner, double cost) {
        if (words[cluster + PARTNER] == ALONE || cost < Floats.value(words[cluster + COST])) {
            words[cluster + PARTNER] = partner;
            words[cluster + COST] = Floats.word(cost);
        }
    }

    /** What joining two clusters adds to the squared error. */
    double cost(long[] words, int cluster, long[] others, int other) {
        double size = (double) words[cluster + SIZE];
        double otherSize = (double) others[other + SIZE];
        return size == 0 ? 0 : size * otherSize / (size + otherSize) * squaredDistance(words, cluster, others, other);
    }

    private static void spread(long[] words, int at, double more) {
        words[at + SPREAD] = Floats.word(Floats.value(words[at + SPREAD]) + more);
    }
}
