package dev.tailrace.benchmarks;

/** Numbers symbols densely in order of first sight: open addressing, sparse enough that few look-ups probe twice. */
final class SymbolTable {
    private final String[] keys;
    private final int[] hashes;
    private final int[] ids;
    private final String[] names;
    private final int shift;
    private int size;

    SymbolTable(int capacity) {
        int slots = Math.max(1 << 14, Integer.highestOneBit(capacity - 1) << 3);
        keys = new String[slots];
        hashes = new int[slots];
        ids = new int[slots];
        names = new String[capacity];
        shift = Integer.numberOfLeadingZeros(slots) + 1;
    }

    @SuppressWarnings("ReferenceEquality") // The same object needs no look at its hash.
    int idOf(String symbol) {
        int hash = symbol.hashCode();
        for (int slot = (hash * 0x9E3779B9) >>> shift; ; slot = (slot + 1) & (keys.length - 1)) {
            String key = keys[slot];
            if (key == null) {
                keys[slot] = symbol;
                hashes[slot] = hash;
                ids[slot] = size;
                names[size] = symbol;
                return size++;
            }
            if (key == symbol || (hashes[slot] == hash && key.equals(symbol))) {
                return ids[slot];
            }
        }
    }

    String name(int id) {
        return names[id];
    }

    int size() {
        return size;
    }
}
