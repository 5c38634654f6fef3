package dev.tailrace.operators.internal.sketch;

import dev.tailrace.operators.internal.math.Floats;
import java.util.Arrays;

/**
 * Draws k centres from {@link MicroClusters}: Ward's rule joins them down to k, and Lloyd's rounds then move each to
 * the centre nearest to it. Nothing is random. The answer is laid out as the micro-clusters are, with the squared error
 * of all points first, in the block's scratch space.
 */
record Centres(int k, MicroClusters clusters) {
    private static final int MOST_ROUNDS = 8;

    /** The answer, sorted by coordinates. It holds until the block is next used. */
    long[] solve(Block block) {
        int stride = clusters.stride();
        long[] centres = block.copyTo(block.incoming);
        int end = block.length();
        if (end <= MicroClusters.HEADER + k * stride) {
            return sorted(centres, end);
        }
        while (end > MicroClusters.HEADER + k * stride) {
            end = clusters.joinCheapest(centres, 0, end);
        }
        long[] next = block.copy();
        for (int round = 0; round < MOST_ROUNDS && improve(block, centres, next, end); round++) {
            System.arraycopy(next, 0, centres, 0, end);
        }

        return sorted(centres, end);
    }

    /** One round, into {@code next}. It is worth taking if it lowers the error and leaves no centre empty. */
    private boolean improve(Block block, long[] centres, long[] next, int end) {
        int stride = clusters.stride();
        long[] words = block.read();
        int at = block.at();
        Arrays.fill(next, 0, end, 0);
        double error = Floats.value(words[at + MicroClusters.SPREAD]);
        for (int cluster = at + MicroClusters.HEADER; cluster < at + block.length(); cluster += stride) {
            int centre = nearest(centres, end, words, cluster);
            error += clusters.cost(next, centre, words, cluster);
            clusters.absorb(next, centre, words, cluster);
        }
        next[MicroClusters.SPREAD] = Floats.word(error);
        for (int centre = MicroClusters.HEADER; centre < end; centre += stride) {
            if (next[centre + MicroClusters.SIZE] == 0) {
                return false;
            }
        }
        return error < Floats.value(centres[MicroClusters.SPREAD]);
    }

    private int nearest(long[] centres, int end, long[] words, int cluster) {
        int best = MicroClusters.HEADER;
        double least = Double.POSITIVE_INFINITY;
        for (int centre = best; centre < end; centre += clusters.stride()) {
            double distance = clusters.squaredDistance(centres, centre, words, cluster);
            if (distance < least) {
                best = centre;
                least = distance;
            }
        }
        return best;
    }

    private long[] sorted(long[] centres, int end) {
        int stride = clusters.stride();
        for (int next = MicroClusters.HEADER + stride; next < end; next += stride) {
            for (int at = next; at > MicroClusters.HEADER && isBefore(centres, at, at - stride); at -= stride) {
                for (int i = at; i < at + stride; i++) {
                    long word = centres[i];
                    centres[i] = centres[i - stride];
                    centres[i - stride] = word;
                }
            }
        }
        return centres;
    }

    private boolean isBefore(long[] centres, int centre, int other) {
        for (int i = MicroClusters.MEAN; i < clusters.stride(); i++) {
            int order = Floats.compare(centres[centre + i], centres[other + i]);
            if (order != 0) {
                return order < 0;
            }
        }
        return false;
    }
}
