package dev.tailrace.operators.internal.sketch;

import dev.tailrace.core.internal.words.Texts;

/**
 * Misra and Gries's summary of frequent items, merged as Agarwal, Cormode, Huang, Phillips, Wei and Yi show. Each item
 * has a weight, which is what it has to live on: when there are twice {@code counters} items, the same amount is taken
 * from all, so that at most {@code counters} survive. Its count, the rows seen since it was let in, is not reduced, so
 * that an item that was never dropped is counted exactly.
 *
 * <pre>
 * | items | all that was taken | count | weight | place | count | weight | place | ... | the items' words
 * </pre>
 *
 * The slots are sorted by item. A place is an item's length in bytes, and where its words start after the slots.
 */
record FrequentItems(int counters) implements Sketch {
    private static final int ITEMS = 0;
    private static final int TAKEN = 1;
    private static final int HEADER = 2;
    private static final int COUNT = 0;
    private static final int WEIGHT = 1;
    private static final int PLACE = 2;
    private static final int SLOT = 3;

    @Override
    public void add(Block block, long[] item, int bytes) {
        put(block, item, 0, bytes, 1, 1);
    }

    @Override
    public void merge(Block block, long[] other, int length) {
        for (int slot = HEADER; slot < slotsEnd(other, 0); slot += SLOT) {
            int item = itemAt(other, 0, slot);
            put(block, other, item, bytes(other, slot), other[slot + COUNT], other[slot + WEIGHT]);
        }
        block.edit()[block.at() + TAKEN] += other[TAKEN];
    }

    /** The most by which a count falls short, and the most rows that an item with no slot can have. */
    static long error(long[] words, int at) {
        return words[at + TAKEN];
    }

    /** The slot that has {@code rank} others ahead of it, by count and then by the lesser item; -1 if there is none. */
    static int ranked(long[] words, int at, int rank) {
        if (rank >= words[at + ITEMS]) {
            return -1;
        }
        int best = -1;
        long above = Long.MAX_VALUE;
        for (int pass = 0; pass <= rank; pass++) {
            int previous = best;
            long most = 0;
            for (int slot = at + HEADER, end = slotsEnd(words, at); slot < end; slot += SLOT) {
                long count = words[slot + COUNT];
                if (count > most && (count < above || (count == above && slot > previous))) {
                    best = slot;
                    most = count;
                }
            }
            above = most;
        }
        return best;
    }

    static long count(long[] words, int slot) {
        return words[slot + COUNT];
    }

    static int itemAt(long[] words, int at, int slot) {
        return slotsEnd(words, at) + (int) words[slot + PLACE];
    }

    static int bytes(long[] words, int slot) {
        return (int) (words[slot + PLACE] >>> 32);
    }

    private void put(Block block, long[] item, int from, int bytes, long count, long weight) {
        if (block.length() == 0) {
            block.resize(HEADER);
        }
        int slot = find(block.read(), block.at(), item, from, bytes);
        if (slot < 0) {
            slot = ~slot;
            admit(block, slot, item, from, bytes);
        }
        long[] words = block.edit();
        int at = block.at();
        words[at + slot + COUNT] += count;
        words[at + slot + WEIGHT] += weight;
        if (words[at + ITEMS] > 2L * counters) {
            purge(block);
        }
    }

    private static void admit(Block block, int slot, long[] item, int from, int bytes) {
        int length = Texts.wordsFor(bytes);
        block.insert(slot, SLOT);
        int end = block.length();
        block.resize(end + length);
        long[] words = block.edit();
        int at = block.at();
        words[at + ITEMS]++;
        words[at + slot + PLACE] = (long) bytes << 32 | (at + end - slotsEnd(words, at));
        System.arraycopy(item, from, words, at + end, length);
    }

    /** More than {@code counters} items lose the whole amount, which is what bounds the error. */
    private void purge(Block block) {
        long[] old = block.copy();
        long taken = weightAtRank(counters, old);
        long[] words = block.edit();
        int at = block.at();
        words[at + ITEMS] = weighing(taken + 1, old);
        words[at + TAKEN] += taken;
        int items = slotsEnd(words, at);
        int used = 0;
        for (int slot = HEADER, kept = at + HEADER; kept < items; slot += SLOT) {
            if (old[slot + WEIGHT] > taken) {
                int length = Texts.wordsFor(bytes(old, slot));
                words[kept + COUNT] = old[slot + COUNT];
                words[kept + WEIGHT] = old[slot + WEIGHT] - taken;
                words[kept + PLACE] = (long) bytes(old, slot) << 32 | used;
                System.arraycopy(old, itemAt(old, 0, slot), words, items + used, length);
                used += length;
                kept += SLOT;
            }
        }
        block.resize(items + used - at);
    }

    /** Where the item's slot is in the block, or the complement of where it belongs. */
    private static int find(long[] words, int at, long[] item, int from, int bytes) {
        int low = 0;
        int high = (int) words[at + ITEMS];
        while (low < high) {
            int middle = (low + high) >>> 1;
            int slot = at + HEADER + SLOT * middle;
            int order = Coding.compare(words, itemAt(words, at, slot), bytes(words, slot), item, from, bytes);
            if (order == 0) {
                return slot - at;
            } else if (order < 0) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return ~(HEADER + SLOT * low);
    }

    /** The weight that comes at {@code rank} from the top. It is found bit by bit, which needs no sorting. */
    private static long weightAtRank(int rank, long[] words) {
        long any = 0;
        for (int slot = HEADER, end = slotsEnd(words, 0); slot < end; slot += SLOT) {
            any |= words[slot + WEIGHT];
        }
        long found = 0;
        for (long bit = Long.highestOneBit(any); bit != 0; bit >>>= 1) {
            if (weighing(found | bit, words) > rank) {
                found |= bit;
            }
        }
        return found;
    }

    private static int weighing(long least, long[] words) {
        int items = 0;
        for (int slot = HEADER, end = slotsEnd(words, 0); slot < end; slot += SLOT) {
            items += words[slot + WEIGHT] >= least ? 1 : 0;
        }
        return items;
    }

    private static int slotsEnd(long[] words, int at) {
        return at + HEADER + SLOT * (int) words[at + ITEMS];
    }
}
