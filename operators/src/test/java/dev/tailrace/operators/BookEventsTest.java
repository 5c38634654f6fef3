package dev.tailrace.operators;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.core.job.Job;
import dev.tailrace.core.job.JobOptions;
import dev.tailrace.core.job.OperatorMetrics;
import dev.tailrace.core.job.Publisher;
import dev.tailrace.core.row.DecimalField;
import dev.tailrace.core.row.Int32Field;
import dev.tailrace.core.row.Int64Field;
import dev.tailrace.core.row.RowBuilder;
import dev.tailrace.core.row.Schema;
import dev.tailrace.operators.test.TestJob;
import dev.tailrace.operators.test.TestRow;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** What a book makes of odd events and odd schemas. */
class BookEventsTest {
    private static final Schema EVENT = Schema.builder()
            .int32("action")
            .nullable()
            .int64("order_id")
            .nullable()
            .int32("side")
            .nullable()
            .decimal("price", 2)
            .nullable()
            .int64("size")
            .nullable()
            .build();
    private static final OrderBook BOOK = OrderBook.top()
            .side("side", "1", "-1")
            .on(OrderBook.Action.ADD, "1")
            .on(OrderBook.Action.CANCEL, "2")
            .on(OrderBook.Action.REPLACE, "3")
            .on(OrderBook.Action.EXECUTE, "4")
            .on(OrderBook.Action.IGNORE, "5");

    private final Pipeline pipeline = Pipeline.named("book");

    @Test
    void aRejectedEventIsCountedAndChangesNothing() {
        OrderBook.Streams book = BOOK.from(pipeline.input("events", EVENT).groupBy());
        book.quotes().select("bid_price", "bid_size", "ask_price", "ask_size").output("quotes");
        book.rejected().select("reason").output("rejected");
        try (TestJob job = TestJob.of(pipeline).restoringAfterEveryStep()) {
            job.publish("events", 1, 1, 1, "9.5", Long.MAX_VALUE)
                    .publish("events", 1, 2, -1, "9.75", 3)
                    .expect(
                            "quotes",
                            TestRow.row("9.5", Long.MAX_VALUE, null, 0),
                            TestRow.row("9.5", Long.MAX_VALUE, "9.75", 3));
            rejects(job, "UNKNOWN_ACTION", null, 3, 1, "9", 1);
            rejects(job, "UNKNOWN_ACTION", 9, 3, 1, "9", 1);
            rejects(job, "NO_ID", 1, null, 1, "9", 1);
            rejects(job, "NO_SIDE", 1, 3, 0, "9", 1);
            rejects(job, "NO_SIDE", 1, 3, null, "9", 1);
            rejects(job, "NO_PRICE", 1, 3, 1, null, 1);
            rejects(job, "BAD_SIZE", 1, 3, 1, "9", null);
            rejects(job, "BAD_SIZE", 2, 2, null, null, 0);
            rejects(job, "BAD_SIZE", 3, 2, null, null, -1);
            rejects(job, "LEVEL_OVERFLOW", 1, 3, 1, "9.5", 1);
            rejects(job, "LEVEL_OVERFLOW", 3, 2, 1, "9.5", null);
            job.publish("events", 5, null, null, null, null)
                    .publish("events", 3, 1, null, null, 0)
                    .publish("events", 2, 2, null, null, null)
                    .expect("quotes", TestRow.row(null, 0, "9.75", 3), TestRow.row(null, 0, null, 0))
                    .expectNoState();
            assertThat(job.metrics().operators().stream()
                            .mapToLong(OperatorMetrics::skippedRows)
                            .sum())
                    .isEqualTo(11);
        }
    }

    @Test
    void integerCodesAllocateNothing() {
        BOOK.from(pipeline.input("events", EVENT).groupBy()).quotes().to(Sinks.changelog((row, context) -> {}));
        Int32Field action = EVENT.int32Field("action");
        Int64Field id = EVENT.int64Field("order_id");
        Int32Field side = EVENT.int32Field("side");
        DecimalField price = EVENT.decimalField("price");
        Int64Field size = EVENT.int64Field("size");
        try (Job job = pipeline.start(JobOptions.builder().inline().build())) {
            Publisher publisher = job.publisher("events");
            RowBuilder row = publisher.newRow();
            BarsTest.assertNoGarbage(i -> publisher.publish(row.set(action, 1 + (int) (i % 2))
                    .set(id, i / 2)
                    .set(side, -1)
                    .set(price, i % 7, 0)
                    .set(size, 2)));
        }
    }

    @Test
    void anEventMayHaveTheNamesThatTheBookAdds() {
        Schema event = Schema.builder()
                .int32("action")
                .int64("order_id")
                .int32("side")
                .int64("price")
                .int64("remaining_size")
                .string("reason")
                .string("book_reason")
                .build();
        OrderBook.Streams book =
                BOOK.size("remaining_size").from(pipeline.input("events", event).groupBy());
        assertThat(book.executions().schema().names()).endsWith("executed_size", "book_remaining_size");
        assertThat(book.rejected().schema().names()).endsWith("book_book_reason");
    }

    private static void rejects(TestJob job, String reason, @Nullable Object... event) {
        job.publish("events", event).expect("rejected", TestRow.row(reason)).expectNothing("quotes");
    }
}
