package dev.tailrace.benchmarks;

/** The SplitMix64 sequence, addressable by position. */
final class SplitMix64 {
    static final long GAMMA = 0x9E3779B97F4A7C15L;

    private SplitMix64() {}

    /** Output number {@code n}, counted from 0, of the sequence that starts from {@code seed}. */
    static long draw(long seed, long n) {
        return mix(seed + (n + 1) * GAMMA);
    }

    static long mix(long z) {
        z = (z ^ (z >>> 30)) * 0xBF58476D1CE4E5B9L;
        z = (z ^ (z >>> 27)) * 0x94D049BB133111EBL;
        return z ^ (z >>> 31);
    }
}
