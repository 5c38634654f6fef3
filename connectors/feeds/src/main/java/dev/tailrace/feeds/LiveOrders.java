package dev.tailrace.feeds;

/** The side, price and open shares of each order, in one array with linear probing. A slot is an index into it. */
final class LiveOrders {
    static final int ABSENT = -1;
    private static final int MAX_ORDERS = 1 << 26;

    /** Pairs of an id and (sell, 31 bits of price, 32 of shares). No order has 0 shares, so 0 marks a free slot. */
    private long[] words = new long[1 << 12];

    private int size;

    int find(long id) {
        int slot = probe(id);
        return words[slot + 1] == 0 ? ABSENT : slot;
    }

    /** Returns false, and changes nothing, if the id is live. Slots do not survive it. */
    boolean add(long id, boolean sell, long price, long shares) {
        if (size == words.length / 4) {
            grow();
        }
        int slot = probe(id);
        if (words[slot + 1] != 0) {
            return false;
        }
        words[slot] = id;
        words[slot + 1] = (sell ? Long.MIN_VALUE : 0) | price << 32 | shares;
        size++;
        return true;
    }

    boolean sell(int slot) {
        return words[slot + 1] < 0;
    }

    long price(int slot) {
        return words[slot + 1] >>> 32 & Integer.MAX_VALUE;
    }

    long shares(int slot) {
        return words[slot + 1] & 0xFFFF_FFFFL;
    }

    /** Takes shares off, and forgets an order that has none left. Slots do not survive it. */
    void reduce(int slot, long shares) {
        if (shares < shares(slot)) {
            words[slot + 1] -= shares;
            return;
        }
        // Later entries move back into the hole, so that a day of deletes leaves no tombstones.
        int mask = words.length - 1;
        int hole = slot;
        for (int next = (hole + 2) & mask; words[next + 1] != 0; next = (next + 2) & mask) {
            if (((next - home(words[next])) & mask) >= ((next - hole) & mask)) {
                words[hole] = words[next];
                words[hole + 1] = words[next + 1];
                hole = next;
            }
        }
        words[hole + 1] = 0;
        size--;
    }

    private int probe(long id) {
        int slot = home(id);
        while (words[slot + 1] != 0 && words[slot] != id) {
            slot = (slot + 2) & (words.length - 1);
        }
        return slot;
    }

    /** A venue counts its ids up, so neighbours share a cache line. Fetching one is most of the time that a message takes. */
    private int home(long id) {
        int line = (int) (((id >>> 2) * 0x9E37_79B9_7F4A_7C15L) >>> Long.numberOfLeadingZeros(words.length - 1L));
        return (line ^ (int) (id & 3) << 1) & ~1;
    }

    private void grow() {
        if (size == MAX_ORDERS) {
            throw new IllegalStateException(
                    "The feed has more than %d live orders. Split it by stock.".formatted(MAX_ORDERS));
        }
        long[] old = words;
        words = new long[2 * old.length];
        for (int i = 0; i < old.length; i += 2) {
            if (old[i + 1] != 0) {
                System.arraycopy(old, i, words, probe(old[i]), 2);
            }
        }
    }
}
