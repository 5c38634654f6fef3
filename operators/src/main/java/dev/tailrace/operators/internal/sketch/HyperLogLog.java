package dev.tailrace.operators.internal.sketch;

import dev.tailrace.core.internal.words.Hashes;
import dev.tailrace.core.internal.words.Texts;
import java.util.Arrays;

/**
 * Counts distinct hashes: exactly while they are few, then by the registers of Flajolet, Fusy, Gandouet and Meunier's
 * HyperLogLog. Ertl's estimator needs no table of corrections, and only how many registers hold each rank.
 *
 * <pre>
 * few:   | hash | hash | ...                                           sorted
 * many:  | registers at rank 0 | at rank 1 | ... | 8 registers | ...   longer than any list of few
 * </pre>
 *
 * The words depend only on the set of hashes, so neither order nor merging changes a result.
 *
 * @param bits there are two to this power registers
 */
record HyperLogLog(int bits) implements Sketch {
    private static final int RANKS = 64;
    private static final int FEWEST_BITS = 7;
    private static final double ALPHA = 0.5 / StrictMath.log(2);

    static HyperLogLog within(double standardError) {
        int bits = FEWEST_BITS;
        while (1.04 / Math.sqrt(1 << bits) > standardError) {
            bits++;
        }
        return new HyperLogLog(bits);
    }

    @Override
    public void add(Block block, long[] item, int bytes) {
        long hash = Hashes.mix(bytes);
        for (int i = 0; i < Texts.wordsFor(bytes); i++) {
            hash = Hashes.mix(hash ^ item[i]);
        }
        addHash(block, Hashes.mix(hash));
    }

    @Override
    public void merge(Block block, long[] other, int length) {
        if (length <= mostListed()) {
            for (int i = 0; i < length; i++) {
                addHash(block, other[i]);
            }
            return;
        }
        if (block.length() <= mostListed()) {
            toRegisters(block);
        }
        long[] words = block.edit();
        int at = block.at();
        for (int register = 0; register < 1 << bits; register++) {
            raise(words, at, register, rank(other, 0, register));
        }
    }

    long estimate(Block block) {
        if (block.length() <= mostListed()) {
            return block.length();
        }
        long[] words = block.read();
        int at = block.at();
        double registers = 1 << bits;
        double sum = 0;
        for (int rank = RANKS - 1; rank > 0; rank--) {
            sum = (sum + (double) words[at + rank]) / 2;
        }
        sum += registers * sigma((double) words[at] / registers);
        return Math.round(ALPHA * registers * registers / sum);
    }

    private int mostListed() {
        return 1 << (bits - 4);
    }

    private void addHash(Block block, long hash) {
        int length = block.length();
        if (length <= mostListed()) {
            int at = block.at();
            int found = Arrays.binarySearch(block.read(), at, at + length, hash);
            if (found >= 0) {
                return;
            }
            if (length < mostListed()) {
                int place = ~found - at;
                block.insert(place, 1);
                block.edit()[block.at() + place] = hash;
                return;
            }
            toRegisters(block);
        }
        observe(block.edit(), block.at(), hash);
    }

    private void toRegisters(Block block) {
        int listed = block.length();
        long[] hashes = block.copy();
        block.resize(0);
        block.resize(RANKS + (1 << bits) / Long.BYTES);
        long[] words = block.edit();
        int at = block.at();
        words[at] = 1L << bits;
        for (int i = 0; i < listed; i++) {
            observe(words, at, hashes[i]);
        }
    }

    private void observe(long[] words, int at, long hash) {
        int zeros = Math.min(Long.numberOfLeadingZeros(hash << bits), Long.SIZE - bits);
        raise(words, at, (int) (hash >>> -bits), zeros + 1);
    }

    private static void raise(long[] words, int at, int register, int rank) {
        int old = rank(words, at, register);
        if (rank > old) {
            words[at + RANKS + (register >>> 3)] += (long) (rank - old) << ((register & 7) << 3);
            words[at + old]--;
            words[at + rank]++;
        }
    }

    private static int rank(long[] words, int at, int register) {
        return (int) (words[at + RANKS + (register >>> 3)] >>> ((register & 7) << 3)) & 0xFF;
    }

    /** What the empty registers add to the sum, as a series in their share, which is below one. */
    private static double sigma(double share) {
        double sum = share;
        double power = share;
        double before = -1;
        for (double weight = 1; sum != before; weight *= 2) {
            before = sum;
            power *= power;
            sum += power * weight;
        }
        return sum;
    }
}
