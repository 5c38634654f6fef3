package dev.tailrace.benchmarks;

import java.util.ArrayList;
import java.util.List;

/** Every string that an event can hold, all ASCII, so that each engine can encode them once and for all. */
final class NexmarkTexts {
    /** A run of texts of one sort. */
    record Range(int first, int size) {
        /** Chooses by the low 16 bits. */
        int pick(long bits) {
            return first + (int) (((bits & 0xFFFF) * size) >>> 16);
        }
    }

    private static final long SEED = 3;
    private static final int EACH = 256;

    private final List<String> all = new ArrayList<>();
    private long draws;

    final Range states = listed("AZ", "CA", "ID", "OR", "WA", "WY");
    final Range cities =
            listed("Tucson", "Sacramento", "Fresno", "Boise", "Salem", "Eugene", "Tacoma", "Spokane", "Laramie");
    final Range names = random(12);
    final Range emails = random(18);
    final Range cards = random(19);
    final Range descriptions = random(50);
    final Range personPadding = random(125);
    final Range auctionPadding = random(390);
    final Range bidPadding = random(68);

    List<String> all() {
        return List.copyOf(all);
    }

    private Range listed(String... texts) {
        all.addAll(List.of(texts));
        return new Range(all.size() - texts.length, texts.length);
    }

    /** Lengths are within a fifth of the mean. */
    private Range random(int meanLength) {
        String[] texts = new String[EACH];
        int spread = meanLength / 5;
        for (int i = 0; i < EACH; i++) {
            char[] letters = new char[meanLength - spread + below(2 * spread + 1)];
            for (int j = 0; j < letters.length; j++) {
                letters[j] = (char) ('a' + below(26));
            }
            texts[i] = new String(letters);
        }
        return listed(texts);
    }

    private int below(int bound) {
        return Math.floorMod(SplitMix64.draw(SEED, draws++), bound);
    }
}
