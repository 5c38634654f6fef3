package dev.tailrace.feeds;

import static dev.tailrace.feeds.BigEndian.i64;
import static dev.tailrace.feeds.BigEndian.u16;
import static dev.tailrace.feeds.BigEndian.u32;
import static dev.tailrace.feeds.BigEndian.u48;

import dev.tailrace.core.io.MalformedException;
import dev.tailrace.core.io.SourceContext;
import dev.tailrace.core.row.BooleanField;
import dev.tailrace.core.row.DecimalField;
import dev.tailrace.core.row.Int64Field;
import dev.tailrace.core.row.RowBuilder;
import dev.tailrace.core.row.StringField;
import dev.tailrace.core.row.Symbol;
import dev.tailrace.core.row.TimestampField;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Turns TotalView-ITCH 5.0 messages into rows of {@link Itch#EVENT}. The offsets are those of the specification's tables. A
 * message that is refused changes no order.
 */
final class ItchDecoder {
    private static final TimestampField TS = Itch.EVENT.timestampField("ts");
    private static final StringField SYMBOL = Itch.EVENT.stringField("symbol");
    private static final StringField ACTION = Itch.EVENT.stringField("action");
    private static final Int64Field ORDER_ID = Itch.EVENT.int64Field("order_id");
    private static final Int64Field NEW_ID = Itch.EVENT.int64Field("new_id");
    private static final StringField SIDE = Itch.EVENT.stringField("side");
    private static final DecimalField PRICE = Itch.EVENT.decimalField("price");
    private static final Int64Field SIZE = Itch.EVENT.int64Field("size");
    private static final Int64Field MATCH = Itch.EVENT.int64Field("match_id");
    private static final BooleanField PRINTED = Itch.EVENT.booleanField("printed");

    private static final Symbol[] LETTERS = IntStream.range(0, 128)
            .mapToObj(c -> Symbol.of(Character.toString(c)))
            .toArray(Symbol[]::new);
    private static final Symbol NO_SIDE = Symbol.of("");
    private static final long DAY_NANOS = 86_400_000_000_000L;
    private static final long MAX_PRICE = 2_000_000_000;

    private final long midnight;
    private final RowBuilder row = Itch.EVENT.newRow();
    private final LiveOrders orders = new LiveOrders();
    private final StockDirectory stocks = new StockDirectory();
    private final AtomicLongArray counts = new AtomicLongArray(128);

    ItchDecoder(LocalDate day) {
        midnight = Math.multiplyExact(
                day.atStartOfDay(ZoneId.of("America/New_York")).toEpochSecond(), 1_000_000_000L);
    }

    static void checkSchema(SourceContext context) {
        if (!context.schema().equals(Itch.EVENT)) {
            throw new IllegalArgumentException(
                    "Input '%s' is %s. Declare it with Itch.EVENT.".formatted(context.input(), context.schema()));
        }
    }

    long messages(char type) {
        return type < counts.length() ? counts.get(type) : 0;
    }

    /** The message's row, which the next call reuses, or null if it is about neither an order nor a trade. */
    @Nullable
    RowBuilder decode(byte[] bytes, int at, int length) throws MalformedException {
        int type = length == 0 ? 0 : bytes[at] & 0xFF;
        if (length == 0 || length != lengthOf(type)) {
            throw misshapen(type, length);
        }
        long time = u48(bytes, at + 5);
        if (time >= DAY_NANOS) {
            throw new MalformedException("The time is %d ns after midnight, which is more than a day.".formatted(time));
        }
        int locate = u16(bytes, at + 1);
        boolean event = apply(type, locate, bytes, at);
        if (event) {
            row.set(TS, midnight + time).set(SYMBOL, stocks.symbol(locate)).set(ACTION, LETTERS[type]);
        }
        counts.setOpaque(type, counts.getPlain(type) + 1);
        return event ? row : null;
    }

    private boolean apply(int type, int locate, byte[] bytes, int at) throws MalformedException {
        switch (type) {
            case 'A', 'F' -> add(locate, bytes, at);
            case 'E', 'C', 'X', 'D', 'U' -> change(type, locate, bytes, at);
            case 'P' -> {
                stocks.confirm(locate, bytes, at + 24);
                trade(price(bytes, at + 32), u32(bytes, at + 20), i64(bytes, at + 36));
            }
            case 'Q' -> {
                stocks.confirm(locate, bytes, at + 19);
                trade(price(bytes, at + 27), i64(bytes, at + 11), i64(bytes, at + 31));
            }
            case 'B' -> trade(0, 0, i64(bytes, at + 11));
            case 'R' -> {
                stocks.define(locate, bytes, at + 11);
                return false;
            }
            default -> {
                return false;
            }
        }
        return true;
    }

    private void add(int locate, byte[] bytes, int at) throws MalformedException {
        long id = i64(bytes, at + 11);
        boolean sell = either(bytes[at + 19], 'S', 'B', "side");
        long shares = shares(bytes, at + 20);
        long price = price(bytes, at + 32);
        stocks.confirm(locate, bytes, at + 24);
        if (!orders.add(id, sell, price, shares)) {
            throw alreadyLive(id);
        }
        fill(id, 0, side(sell), price, shares, 0, false);
    }

    private void change(int type, int locate, byte[] bytes, int at) throws MalformedException {
        long id = i64(bytes, at + 11);
        int slot = orders.find(id);
        if (slot == LiveOrders.ABSENT) {
            throw new MalformedException(
                    "Order %d is not live. Read the feed from the start of its day, with no gaps.".formatted(id));
        }
        stocks.symbol(locate); // Refuses an unknown stock before the order changes.
        if (type == 'U') {
            replace(id, slot, bytes, at);
            return;
        }
        long shares = type == 'D' ? orders.shares(slot) : shares(bytes, at + 19);
        if (shares > orders.shares(slot)) {
            throw new MalformedException(
                    "It takes %d shares from order %d, which has %d.".formatted(shares, id, orders.shares(slot)));
        }
        long price = type == 'C' ? price(bytes, at + 32) : orders.price(slot);
        long match = type == 'E' || type == 'C' ? i64(bytes, at + 23) : 0;
        boolean printed = type == 'E' || (type == 'C' && either(bytes[at + 31], 'Y', 'N', "printable flag"));
        fill(id, 0, side(orders.sell(slot)), price, shares, match, printed);
        orders.reduce(slot, shares);
    }

    private void replace(long id, int slot, byte[] bytes, int at) throws MalformedException {
        long newId = i64(bytes, at + 19);
        long shares = shares(bytes, at + 27);
        long price = price(bytes, at + 31);
        if (orders.find(newId) != LiveOrders.ABSENT) {
            throw alreadyLive(newId);
        }
        boolean sell = orders.sell(slot);
        orders.reduce(slot, orders.shares(slot));
        orders.add(newId, sell, price, shares);
        fill(id, newId, side(sell), price, shares, 0, false);
    }

    /** A cross that matched nothing is still announced, with no shares. */
    private void trade(long price, long shares, long match) throws MalformedException {
        if (shares < 0) {
            throw new MalformedException("A trade of %s shares is too large.".formatted(Long.toUnsignedString(shares)));
        }
        fill(0, 0, NO_SIDE, price, shares, match, shares > 0);
    }

    private void fill(long id, long newId, Symbol side, long price, long shares, long match, boolean printed) {
        row.set(ORDER_ID, id).set(NEW_ID, newId).set(SIDE, side).set(PRICE, price, 4);
        row.set(SIZE, shares).set(MATCH, match).set(PRINTED, printed);
    }

    private static Symbol side(boolean sell) {
        return LETTERS[sell ? 'S' : 'B'];
    }

    private static long shares(byte[] bytes, int at) throws MalformedException {
        long shares = u32(bytes, at);
        if (shares == 0) {
            throw new MalformedException("The message is for 0 shares.");
        }
        return shares;
    }

    private static long price(byte[] bytes, int at) throws MalformedException {
        long price = u32(bytes, at);
        if (price > MAX_PRICE) {
            throw new MalformedException(
                    "The price %s is above ITCH's limit of 200000.".formatted(BigDecimal.valueOf(price, 4)));
        }
        return price;
    }

    private static boolean either(byte value, char yes, char no, String what) throws MalformedException {
        if (value != yes && value != no) {
            throw new MalformedException("The %s is 0x%02X, not %c or %c.".formatted(what, value, yes, no));
        }
        return value == yes;
    }

    private static int lengthOf(int type) {
        return switch (type) {
            case 'S', 'W' -> 12;
            case 'D', 'B' -> 19;
            case 'Y', 'N' -> 20;
            case 'h' -> 21;
            case 'X' -> 23;
            case 'H' -> 25;
            case 'L' -> 26;
            case 'K' -> 28;
            case 'E' -> 31;
            case 'U', 'V', 'J' -> 35;
            case 'A', 'C' -> 36;
            case 'R' -> 39;
            case 'F', 'Q' -> 40;
            case 'P' -> 44;
            case 'O' -> 48;
            case 'I' -> 50;
            default -> 0;
        };
    }

    private static MalformedException alreadyLive(long id) {
        return new MalformedException("Order %d is already live. Read one day of one venue.".formatted(id));
    }

    private static MalformedException misshapen(int type, int length) {
        String fault = lengthOf(type) == 0
                ? "No message has type 0x%02X and %d bytes.".formatted(type, length)
                : "A message of type %c has %d bytes, not %d.".formatted(type, lengthOf(type), length);
        return new MalformedException(fault + " Give TotalView-ITCH 5.0, each message after its two-byte length.");
    }
}
