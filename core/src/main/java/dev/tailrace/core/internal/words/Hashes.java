package dev.tailrace.core.internal.words;

/** The hash functions that stored data depends on. Changing one would strand every checkpoint. */
public final class Hashes {
    /** Keys fall into this many groups, the unit in which state moves between stages. */
    public static final int KEY_GROUPS = 128;

    private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

    private Hashes() {}

    /** One step of SplitMix64. */
    public static long mix(long value) {
        long z = value + GOLDEN_RATIO;
        z = (z ^ (z >>> 30)) * 0xBF58476D1CE4E5B9L;
        z = (z ^ (z >>> 27)) * 0x94D049BB133111EBL;
        return z ^ (z >>> 31);
    }

    public static long of(long[] words, int at, int length) {
        long hash = length;
        for (int i = 0; i < length; i++) {
            hash = mix(hash ^ words[at + i]);
        }
        return hash;
    }

    public static int keyGroup(long[] key, int at, int length) {
        return keyGroup(of(key, at, length));
    }

    public static int keyGroup(long keyHash) {
        return (int) (keyHash >>> 57);
    }

    /** Which of {@code stages} parallel stages owns a key group. Each owns one range. */
    public static int owner(int keyGroup, int stages) {
        return keyGroup * stages / KEY_GROUPS;
    }
}
