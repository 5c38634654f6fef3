package dev.tailrace.benchmarks;

import java.util.Locale;

/** One person, auction or bid. Reused for every event. Times are epoch milliseconds, and a text is its place in {@link NexmarkTexts}. */
final class NexmarkEvent {
    enum Kind {
        PERSON,
        AUCTION,
        BID;

        String table() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    Kind kind = Kind.PERSON;
    long time;
    /** The new person, the seller or the bidder. */
    long person;
    /** The new auction, or the one that is bid for. */
    long auction;
    /** A bid, or the least that an auction takes, in cents. */
    long price;
    /** Pads the event to the benchmark's usual size. */
    int extra;

    /** Of a person, or of an auction's item. */
    int name;

    int email;
    int card;
    int city;
    int state;

    int description;
    long reserve;
    long expires;
    long category;
}
