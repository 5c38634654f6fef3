package dev.tailrace.benchmarks;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/** Writes the {@link Tape} as so many messages of JSON, FIX or ITCH. */
final class TapeFiles {
    static final LocalDate DAY = LocalDate.of(2024, 3, 15);

    /** How many orders rest in the ITCH file's books, so that the reader's table of them is not all in the nearest cache. */
    private static final int RESTING_ORDERS = 100_000;

    private static final DateTimeFormatter FIX_TIME =
            DateTimeFormatter.ofPattern("uuuuMMdd-HH:mm:ss.SSSSSS", Locale.ROOT).withZone(ZoneOffset.UTC);

    private TapeFiles() {}

    static void json(Path file, long messages) throws IOException {
        try (Writer out = Files.newBufferedWriter(file)) {
            for (long i = 0; i < messages; i++) {
                out.write("{\"time\":\"" + Tape.isoTime(i) + "\",\"symbol\":\"" + Tape.symbol(i) + "\",\"price\":"
                        + Tape.price(i) + ",\"qty\":" + Tape.qty(i) + "}\n");
            }
        }
    }

    static void fix(Path file, long messages) throws IOException {
        try (Writer out = Files.newBufferedWriter(file)) {
            for (long i = 0; i < messages; i++) {
                String time = FIX_TIME.format(Tape.time(i));
                String body = String.join(
                        "\001",
                        "35=8",
                        "34=" + (i + 1),
                        "49=VENUE",
                        "52=" + time,
                        "56=FIRM",
                        "14=" + Tape.qty(i),
                        "17=" + i,
                        "31=" + Tape.price(i),
                        "32=" + Tape.qty(i),
                        "37=" + i,
                        "39=2",
                        "54=1",
                        "55=" + Tape.symbol(i),
                        "60=" + time,
                        "150=F",
                        "151=0",
                        "");
                String message = "8=FIX.4.4\0019=" + body.length() + "\001" + body;
                String checksum =
                        Integer.toString(1000 + message.chars().sum() % 256).substring(1);
                out.write(message + "10=" + checksum + "\001\n");
            }
        }
    }

    /** Once the books are full, each new order is followed by the end of an old one: one in ten is executed, the rest deleted. */
    static void itch(Path file, long messages) throws IOException {
        Map<String, Integer> locates = new HashMap<>();
        try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file))) {
            long added = 0;
            long ended = 0;
            for (long i = 0; i < messages; i++) {
                boolean adds = added - ended <= RESTING_ORDERS;
                long order = adds ? added++ : ended++;
                String symbol = Tape.symbol(order);
                int locate = locates.computeIfAbsent(symbol, unseen -> locates.size() + 1);
                ByteBuffer message = ByteBuffer.allocate(38)
                        .putShort((short) 0)
                        .put((byte) (adds ? 'A' : order % 10 == 0 ? 'E' : 'D'))
                        .putShort((short) locate)
                        .putLong(Duration.ofHours(4).toNanos()
                                + 1000 * i) // Two bytes of tracking number, and six of time.
                        .putLong(order + 1);
                if (adds) {
                    message.put((byte) (order % 2 == 0 ? 'B' : 'S'))
                            .putInt(Tape.qty(order))
                            .put((symbol + "        ").getBytes(US_ASCII), 0, 8)
                            .putInt(100 * Tape.cents(order));
                } else if (order % 10 == 0) {
                    message.putInt(Tape.qty(order)).putLong(i);
                }
                out.write(message.putShort(0, (short) (message.position() - 2)).array(), 0, message.position());
            }
        }
    }
}
