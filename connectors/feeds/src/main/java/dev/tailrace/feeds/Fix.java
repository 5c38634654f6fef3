package dev.tailrace.feeds;

import static java.util.Objects.requireNonNull;

import dev.tailrace.core.row.Schema;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * Reads FIX 4.x and 5 messages in the tag=value encoding, by the rules in {@code docs/fix.md}. It keeps no session.
 *
 * <p>Any thread may call these. Each source serves one job.
 */
public final class Fix {
    /** The columns that {@link #executionReports()} knows. An input may have fewer, or other types. */
    public static final Schema EXECUTION = Schema.builder()
            .timestamp("ts")
            .string("symbol")
            .string("side")
            .string("order_id")
            .string("client_order_id")
            .nullable()
            .string("exec_id")
            .string("exec_ref_id")
            .nullable()
            .string("exec_trans_type")
            .nullable()
            .string("exec_type")
            .nullable()
            .string("status")
            .string("account")
            .nullable()
            .decimal("last_price", 8)
            .nullable()
            .decimal("last_qty", 8)
            .nullable()
            .decimal("cum_qty", 8)
            .decimal("leaves_qty", 8)
            .nullable()
            .bool("poss_dup")
            .nullable()
            .build();

    /** The columns that {@link #marketData()} knows. An input may have fewer, or other types. */
    public static final Schema MARKET_DATA = Schema.builder()
            .timestamp("ts")
            .string("msg_type")
            .int64("seq")
            .nullable()
            .string("symbol")
            .nullable()
            .string("security_id")
            .nullable()
            .string("action")
            .nullable()
            .string("entry_type")
            .nullable()
            .string("entry_id")
            .nullable()
            .decimal("price", 8)
            .nullable()
            .decimal("size", 8)
            .nullable()
            .build();

    private Fix() {}

    /** A row for each execution report. Its time is TransactTime, or else SendingTime. */
    public static FixFormat executionReports() {
        return messages("8")
                .column("ts", 60, 52)
                .column("symbol", 55)
                .column("side", 54)
                .column("order_id", 37)
                .column("client_order_id", 11)
                .column("exec_id", 17)
                .column("exec_ref_id", 19)
                .column("exec_trans_type", 20)
                .column("exec_type", 150)
                .column("status", 39)
                .column("account", 1)
                .column("last_price", 31)
                .column("last_qty", 32)
                .column("cum_qty", 14)
                .column("leaves_qty", 151)
                .column("poss_dup", 43);
    }

    /** A row for each entry of a snapshot or an incremental refresh. Its time is SendingTime. */
    public static FixFormat marketData() {
        return messages("W", "X")
                .group(268)
                .column("symbol", 55)
                .column("security_id", 48)
                .column("action", 279)
                .column("entry_type", 269)
                .column("entry_id", 278)
                .column("price", 270)
                .column("size", 271);
    }

    /** A row for each message of these types, or of all if none is given. It knows {@code ts}, {@code msg_type} and {@code seq}. */
    public static FixFormat messages(String... types) {
        return new FixFormat(List.of(types), Map.of(), 0, FixFields.STANDARD_DATA)
                .column("ts", 52)
                .column("msg_type", 35)
                .column("seq", 34);
    }

    /** Reads a log or a capture, gzipped or not. */
    public static FixSource source(Path file, FixFormat format) {
        return new FixSource(file, null, file.toString(), requireNonNull(format));
    }

    /**
     * Reads a stream, passing each message on as it arrives, and closes it at the end. A job that is stopped interrupts the
     * reading thread, so a stream that can wait should heed that, as one from a channel does.
     *
     * @param name what messages call the stream
     */
    public static FixSource source(InputStream stream, String name, FixFormat format) {
        return new FixSource(null, requireNonNull(stream), requireNonNull(name), requireNonNull(format));
    }
}
