package dev.tailrace.feeds;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Writes ITCH messages for stock 1, MILL, and frames them as files and packets. */
final class ItchBytes {
    static final LocalDate DAY = LocalDate.of(2020, 1, 30);
    private static final byte[] STOCK = "MILL    ".getBytes(UTF_8);

    private ItchBytes() {}

    /** The type, the stock locate, a tracking number and 6 bytes of time. */
    static ByteBuffer message(char type, int length) {
        return ByteBuffer.allocate(length).put((byte) type).putShort((short) 1).putLong(34_200_000_000_000L);
    }

    static byte[] directory() {
        return message('R', 39).put(STOCK).array();
    }

    static byte[] add(long id, char side, int shares, int price) {
        return message('A', 36)
                .putLong(id)
                .put((byte) side)
                .putInt(shares)
                .put(STOCK)
                .putInt(price)
                .array();
    }

    static byte[] execute(long id, int shares, long match) {
        return message('E', 31).putLong(id).putInt(shares).putLong(match).array();
    }

    static byte[] executeAt(long id, int shares, long match, char printable, int price) {
        return message('C', 36)
                .putLong(id)
                .putInt(shares)
                .putLong(match)
                .put((byte) printable)
                .putInt(price)
                .array();
    }

    static byte[] cancel(long id, int shares) {
        return message('X', 23).putLong(id).putInt(shares).array();
    }

    static byte[] delete(long id) {
        return message('D', 19).putLong(id).array();
    }

    static byte[] replace(long id, long newId, int shares, int price) {
        return message('U', 35)
                .putLong(id)
                .putLong(newId)
                .putInt(shares)
                .putInt(price)
                .array();
    }

    static byte[] hidden(int shares, int price, long match) {
        return message('P', 44)
                .putLong(0)
                .put((byte) 'B')
                .putInt(shares)
                .put(STOCK)
                .putInt(price)
                .putLong(match)
                .array();
    }

    static byte[] cross(long shares, int price, long match) {
        return message('Q', 40)
                .putLong(shares)
                .put(STOCK)
                .putInt(price)
                .putLong(match)
                .put((byte) 'O')
                .array();
    }

    static byte[] broken(long match) {
        return message('B', 19).putLong(match).array();
    }

    static List<byte[]> oneOfEach() {
        return List.of(
                directory(),
                add(1, 'S', 100, 101_000),
                execute(1, 10, 71),
                executeAt(1, 20, 72, 'Y', 100_500),
                executeAt(1, 5, 73, 'N', 100_000),
                cancel(1, 15),
                replace(1, 2, 40, 102_000),
                execute(2, 1, 74),
                delete(2),
                hidden(7, 99_000, 75),
                cross(5_000_000_000L, 98_000, 76),
                cross(0, 0, 77),
                broken(72));
    }

    /** Orders 1 to n at prices 1 to n, all added before any is executed. */
    static List<byte[]> addsThenExecutions(int orders) {
        List<byte[]> messages = new ArrayList<>(List.of(directory()));
        IntStream.rangeClosed(1, orders).forEach(id -> messages.add(add(id, 'B', 1, id)));
        IntStream.rangeClosed(1, orders).forEach(id -> messages.add(execute(id, 1, id)));
        return messages;
    }

    static byte[] file(List<byte[]> messages) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        for (byte[] message : messages) {
            out.write(message.length >> 8);
            out.write(message.length);
            out.writeBytes(message);
        }
        return out.toByteArray();
    }

    static byte[] packet(long sequence, int count, byte[] blocks) {
        return ByteBuffer.allocate(20 + blocks.length)
                .put("SESSION001".getBytes(UTF_8))
                .putLong(sequence)
                .putShort((short) count)
                .put(blocks)
                .array();
    }

    /** The packet of a session's messages in this range of indexes. */
    static byte[] packet(List<byte[]> session, int from, int to) {
        return packet(from + 1L, to - from, file(session.subList(from, to)));
    }

    static byte[] endOfSession(List<byte[]> session) {
        return packet(session.size() + 1L, 0xFFFF, new byte[0]);
    }
}
