package dev.tailrace.feeds;

import static java.util.Objects.requireNonNull;

import dev.tailrace.core.row.Schema;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.LocalDate;

/**
 * Reads NASDAQ TotalView-ITCH 5.0, by the rules in {@code docs/itch.md}. Messages carry only the time since midnight in New
 * York, so each reader is told the day.
 *
 * <p>Any thread may call these. Each source serves one job.
 */
public final class Itch {
    /**
     * One row for each message about an order or a trade. {@code action} is the message's type, and the rows that are
     * {@code printed} are the trades that count towards volume. A column that does not apply is 0 or empty.
     */
    public static final Schema EVENT = Schema.builder()
            .timestamp("ts")
            .string("symbol")
            .string("action")
            .int64("order_id")
            .int64("new_id")
            .string("side")
            .decimal("price", 4)
            .int64("size")
            .int64("match_id")
            .bool("printed")
            .build();

    private Itch() {}

    /** Reads a file, gzipped or not, in which each message follows its two-byte length. */
    public static ItchSource source(Path file, LocalDate day) {
        return new ItchSource(requireNonNull(file), day);
    }

    /** Listens for MoldUDP64 packets at a local address, or in a multicast group. */
    public static MoldUdpSource.Builder udpSourceBuilder(InetSocketAddress address, LocalDate day) {
        return new MoldUdpSource.Builder(requireNonNull(address), requireNonNull(day));
    }

    /** Decodes MoldUDP64 packets that you receive yourself. */
    public static MoldDecoder packetDecoder(LocalDate day, MoldDecoder.Handler handler) {
        return new MoldDecoder(day, requireNonNull(handler));
    }
}
