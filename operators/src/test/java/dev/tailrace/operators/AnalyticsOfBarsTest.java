package dev.tailrace.operators;

import dev.tailrace.core.job.EventTime;
import dev.tailrace.core.row.Schema;
import dev.tailrace.operators.test.TestJob;
import dev.tailrace.operators.test.TestRow;
import java.time.Duration;
import org.junit.jupiter.api.Test;

/** No bar is late for a step that follows it, however coarse its timestamps are. */
class AnalyticsOfBarsTest {
    private static final long MS = 1_000_000;
    private static final Schema TRADE = Schema.builder()
            .timestamp("ts", 3)
            .string("symbol")
            .int64("price")
            .int64("qty")
            .build();

    @Test
    void aWatermarkInsideTheLastMillisecondOfABarLosesNothing() {
        Pipeline pipeline = Pipeline.named("trend");
        RowStream trades = pipeline.input("trades", TRADE, EventTime.of("ts").delay(Duration.ofNanos(MS / 2)));
        Bars.every(Duration.ofMillis(10))
                .fillGaps(Duration.ofMillis(10))
                .from(trades.groupBy("symbol"))
                .groupBy("symbol")
                .rolling(Rolling.lastRows(2), Aggregates.sum("volume").as("recent"))
                .select("window_start", "recent")
                .output("out");
        try (TestJob job = TestJob.of(pipeline).restoringAfterEveryStep()) {
            job.publish("trades", MS, "A", 5, 1)
                    .publish("trades", 10 * MS, "A", 5, 2)
                    .watermark(20 * MS - 1)
                    .heartbeat("trades", 30 * MS + 1)
                    .watermark(100 * MS)
                    .expect("out", TestRow.row(0, 1), TestRow.row(10 * MS, 3), TestRow.row(20 * MS, 2))
                    .expectNothing("out");
        }
    }

    @Test
    void norIsTheTopOfAWindowLate() {
        Pipeline pipeline = Pipeline.named("largest");
        pipeline.input("trades", TRADE, EventTime.of("ts"))
                .groupBy()
                .window(Windows.tumbling(Duration.ofMillis(10)))
                .top(TopN.of(1).descending("qty"))
                .groupBy()
                .inEventTimeOrder()
                .select("qty")
                .output("out");
        try (TestJob job = TestJob.of(pipeline).restoringAfterEveryStep()) {
            job.publish("trades", MS, "A", 5, 7)
                    .watermark(10 * MS - 1)
                    .watermark(10 * MS)
                    .expect("out", TestRow.row(7));
        }
    }
}
