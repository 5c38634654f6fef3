package dev.tailrace.stress.soak;

import dev.tailrace.core.job.Job;
import dev.tailrace.core.job.Publisher;
import dev.tailrace.core.row.Int64Field;
import dev.tailrace.core.row.RowBuilder;
import dev.tailrace.core.row.Schema;
import dev.tailrace.core.row.StringField;
import dev.tailrace.core.row.TimestampField;

/** The feed. Order {@code n} has an id never seen before, one to four fills, and for two in three an acknowledgement. */
final class Orders {
    static final int PER_SECOND = 500;
    static final Schema SCHEMA =
            Schema.builder().timestamp("ts").string("id").int64("qty").build();
    static final TimestampField TS = SCHEMA.timestampField("ts");
    static final StringField ID = SCHEMA.stringField("id");
    static final Int64Field QTY = SCHEMA.int64Field("qty");

    private final Publisher fills;
    private final Publisher acks;
    private final RowBuilder fill;
    private final RowBuilder ack;

    Orders(Job job) {
        fills = job.publisher("fills");
        acks = job.publisher("acks");
        fill = fills.newRow();
        ack = acks.newRow();
    }

    /** Ids of several lengths, so that state has entries of several sizes. */
    static String id(long n) {
        return "order-".repeat((int) (n % 5)) + Long.toString(n, 36);
    }

    /** Their quantities are 1, 2 and so on. */
    static long fills(long n) {
        return 1 + n % 4;
    }

    static boolean acknowledged(long n) {
        return n % 3 != 0;
    }

    /** An order's rows lie within a few nanoseconds, so no window's edge falls among them. */
    void publish(long n) {
        long start = n * (1_000_000_000 / PER_SECOND);
        String id = id(n);
        if (acknowledged(n)) {
            acks.publish(ack.set(TS, start).set(ID, id).set(QTY, n));
        }
        for (long qty = 1; qty <= fills(n); qty++) {
            fills.publish(fill.set(TS, start + qty).set(ID, id).set(QTY, qty));
        }
    }

    long rows() {
        return fills.sequenced() + acks.sequenced();
    }
}
