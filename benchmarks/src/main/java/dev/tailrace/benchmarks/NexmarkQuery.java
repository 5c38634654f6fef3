package dev.tailrace.benchmarks;

import static dev.tailrace.benchmarks.NexmarkEvent.Kind.AUCTION;
import static dev.tailrace.benchmarks.NexmarkEvent.Kind.BID;
import static dev.tailrace.benchmarks.NexmarkEvent.Kind.PERSON;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.tailrace.benchmarks.NexmarkEvent.Kind;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Locale;

/** NEXMark's queries. Both engines are given the same text, from {@code nexmark/qN.sql} among the resources. */
enum NexmarkQuery {
    Q0(16_000_000, BID),
    Q1(16_000_000, BID),
    Q2(30_000_000, BID),
    Q3(30_000_000, PERSON, AUCTION),
    Q4(3_000_000, AUCTION, BID),
    Q5(6_000_000, BID),
    Q6(2_000_000, AUCTION, BID),
    Q7(2_000_000, BID),
    Q8(30_000_000, PERSON, AUCTION),
    Q11(4_000_000, BID),
    Q12(10_000_000, BID);

    static final String PREFIX = "nexmark-";

    final long defaultRows;
    /** A bit for each kind. */
    private final int tables;

    NexmarkQuery(long defaultRows, Kind... read) {
        this.defaultRows = defaultRows;
        this.tables = Arrays.stream(read).mapToInt(NexmarkQuery::bit).sum();
    }

    static NexmarkQuery named(String label) {
        return Arrays.stream(values())
                .filter(query -> query.label().equals(label))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("There is no workload '%s'. NEXMark's are %s."
                        .formatted(
                                label,
                                Arrays.stream(values()).map(NexmarkQuery::label).toList())));
    }

    String label() {
        return PREFIX + name().toLowerCase(Locale.ROOT);
    }

    boolean reads(Kind kind) {
        return (tables & bit(kind)) != 0;
    }

    boolean dependsOnTheClock() {
        return this == Q12;
    }

    String sql() {
        return resource(name().toLowerCase(Locale.ROOT));
    }

    static String resource(String name) {
        try (InputStream text = requireNonNull(NexmarkQuery.class.getResourceAsStream("/nexmark/" + name + ".sql"))) {
            return new String(text.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static int bit(Kind kind) {
        return switch (kind) {
            case PERSON -> 1;
            case AUCTION -> 2;
            case BID -> 4;
        };
    }
}
