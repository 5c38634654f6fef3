package dev.tailrace.operators.internal.window;

/**
 * How slices lie in entries. Neighbours share one, a block, so a busy key makes few entries and reads them in order.
 *
 * <pre>
 * | a bit for each slice that has rows | accumulators | accumulators | ... |       the sub-key is slice >> shift
 * </pre>
 *
 * @param shift a block has 2^shift slices
 * @param sliceWords the words of one slice's accumulators
 */
public record SliceBlocks(int shift, int sliceWords) {
    /** About the most words that a key with one row pays for. */
    private static final int BLOCK_WORDS = 64;

    static SliceBlocks of(int sliceWords) {
        int slices = Math.max(1, Math.min(16, BLOCK_WORDS / Math.max(1, sliceWords)));
        return new SliceBlocks(31 - Integer.numberOfLeadingZeros(slices), sliceWords);
    }

    int words() {
        return 1 + (sliceWords << shift);
    }

    long blockOf(long slice) {
        return slice >> shift;
    }

    long bit(long slice) {
        return 1L << place(slice);
    }

    /** Where a slice's accumulators start in its block's value. */
    int offset(long slice) {
        return 1 + place(slice) * sliceWords;
    }

    int lastWord(long slice) {
        return offset(slice) + sliceWords - 1;
    }

    /** The first slice among a block's bits. */
    long first(long block, long bits) {
        return (block << shift) + Long.numberOfTrailingZeros(bits);
    }

    private int place(long slice) {
        return (int) slice & ((1 << shift) - 1);
    }
}
