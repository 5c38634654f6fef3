package dev.tailrace.benchmarks;

import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

/** A seeded day of trades in 100 symbols, a thousand a second, for the benchmarks that read files. */
final class Tape {
    static final Instant OPEN = Instant.parse("2024-03-15T09:30:00Z");

    private static final int SYMBOLS = 100;
    private static final DateTimeFormatter MICROS = DateTimeFormatter.ofPattern(
                    "uuuu-MM-dd'T'HH:mm:ss.SSSSSS'Z'", Locale.ROOT)
            .withZone(ZoneOffset.UTC);

    private Tape() {}

    /** No two trades have the same time, so that the open and close of a bar are beyond dispute. */
    static Instant time(long trade) {
        return OPEN.plusNanos(1000 * (1000 * trade + draw(1, trade, 1000)));
    }

    /** Two to five letters. */
    static String symbol(long trade) {
        int number = draw(2, trade, SYMBOLS);
        return "" + (char) ('A' + number % 26) + (char) ('A' + number / 26) + "XYZ".substring(number % 4);
    }

    static int cents(long trade) {
        return 500 + 400 * draw(2, trade, SYMBOLS) + draw(3, trade, 300);
    }

    static BigDecimal price(long trade) {
        return BigDecimal.valueOf(cents(trade), 2);
    }

    static int qty(long trade) {
        return 1 + draw(4, trade, 1000);
    }

    /** Writes trades until there are this many or the file has this size, and returns their number. */
    static long writeCsv(Path file, long mostTrades, long mostBytes) throws IOException {
        long trade = 0;
        try (Writer out = Files.newBufferedWriter(file)) {
            out.write("time,symbol,price,qty\n");
            for (long bytes = 0; trade < mostTrades && bytes < mostBytes; trade++) {
                String line = isoTime(trade) + "," + symbol(trade) + "," + price(trade) + "," + qty(trade) + "\n";
                out.write(line);
                bytes += line.length();
            }
        }
        return trade;
    }

    static String isoTime(long trade) {
        return MICROS.format(time(trade));
    }

    private static int draw(long seed, long trade, int bound) {
        return (int) Long.remainderUnsigned(SplitMix64.draw(seed, trade), bound);
    }
}
