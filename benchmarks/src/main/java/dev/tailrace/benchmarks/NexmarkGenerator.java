package dev.tailrace.benchmarks;

import dev.tailrace.benchmarks.NexmarkEvent.Kind;
import java.util.stream.IntStream;

/** NEXMark's auction site: of every 50 events, one is a new person, three are auctions and 46 are bids. An event depends only on its number. */
final class NexmarkGenerator {
    private static final long SEED = 4;
    private static final long EPOCH_MS = 1_800_000_000_000L;
    private static final int EVENTS_PER_MS = 10;
    private static final int ROUND = 50;
    private static final int AUCTIONS_PER_ROUND = 3;
    private static final long FIRST_ID = 1_000;
    private static final int FIRST_CATEGORY = 10;
    private static final int CATEGORIES = 5;
    private static final int ACTIVE_PEOPLE = 1_000;
    private static final int OPEN_AUCTIONS = 100;
    /** An event may name one of the next few ids, so a join must also work when its sides come the other way round. */
    private static final int LEAD = 10;
    /** The hot auction, seller and bidder change after this many new ids. */
    private static final int HOT_FOR = 100;
    /** Twice the time in which the open auctions are replaced. */
    private static final int LONGEST_AUCTION_MS = 2 * OPEN_AUCTIONS * ROUND / AUCTIONS_PER_ROUND / EVENTS_PER_MS;

    private static final int PRICE_STEPS = 1024;

    final NexmarkTexts texts = new NexmarkTexts();

    /** From one dollar to a million, evenly in the logarithm. A table, because a power costs more than some queries. */
    private final long[] prices = IntStream.rangeClosed(0, PRICE_STEPS)
            .mapToLong(step -> Math.round(100 * StrictMath.pow(10, 6.0 * step / PRICE_STEPS)))
            .toArray();

    static Kind kindOf(long number) {
        long place = number % ROUND;
        return place == 0 ? Kind.PERSON : place <= AUCTIONS_PER_ROUND ? Kind.AUCTION : Kind.BID;
    }

    /** Sets the fields that the event's kind has, and leaves the others. */
    NexmarkEvent fill(long number, NexmarkEvent event) {
        long a = SplitMix64.draw(SEED, 3 * number);
        long b = SplitMix64.draw(SEED, 3 * number + 1);
        long newestPerson = number / ROUND;
        long newestAuction = newestPerson * AUCTIONS_PER_ROUND + Math.min(number % ROUND, AUCTIONS_PER_ROUND) - 1;
        event.kind = kindOf(number);
        event.time = EPOCH_MS + number / EVENTS_PER_MS;
        if (event.kind == Kind.BID) {
            event.auction = (a & 1) == 0 ? hot(newestAuction) : recent(newestAuction, OPEN_AUCTIONS, a >>> 16);
            event.person = (a & 6) != 0 ? hot(newestPerson) + 1 : recent(newestPerson, ACTIVE_PEOPLE, a >>> 32);
            event.price = price(b);
            event.extra = texts.bidPadding.pick(a >>> 48);
        } else if (event.kind == Kind.AUCTION) {
            long c = SplitMix64.draw(SEED, 3 * number + 2);
            event.auction = FIRST_ID + newestAuction;
            event.person = (a & 6) != 0 ? hot(newestPerson) : recent(newestPerson, ACTIVE_PEOPLE, a >>> 32);
            event.price = price(b);
            event.reserve = event.price + price(b >>> 32);
            event.category = FIRST_CATEGORY + below(CATEGORIES, a >>> 16);
            event.expires = event.time + 1 + below(LONGEST_AUCTION_MS, c);
            event.name = texts.names.pick(c >>> 16);
            event.description = texts.descriptions.pick(c >>> 32);
            event.extra = texts.auctionPadding.pick(a >>> 48);
        } else {
            event.person = FIRST_ID + newestPerson;
            event.name = texts.names.pick(a);
            event.email = texts.emails.pick(a >>> 16);
            event.card = texts.cards.pick(a >>> 32);
            event.city = texts.cities.pick(b);
            event.state = texts.states.pick(b >>> 16);
            event.extra = texts.personPadding.pick(a >>> 48);
        }
        return event;
    }

    private static long hot(long newest) {
        return FIRST_ID + newest / HOT_FOR * HOT_FOR;
    }

    private static long recent(long newest, int among, long bits) {
        long oldest = Math.max(0, newest + 1 - among);
        return FIRST_ID + oldest + below(newest + 1 - oldest + LEAD, bits);
    }

    /** Uses the low 32 bits. */
    private long price(long bits) {
        int step = (int) below(PRICE_STEPS, bits);
        return prices[step] + below(prices[step + 1] - prices[step], bits >>> 16);
    }

    /** Uses the low 16 bits. */
    private static long below(long bound, long bits) {
        return ((bits & 0xFFFF) * bound) >>> 16;
    }
}
