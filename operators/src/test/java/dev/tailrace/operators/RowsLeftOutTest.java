package dev.tailrace.operators;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.core.job.OperatorMetrics;
import dev.tailrace.core.row.Schema;
import dev.tailrace.operators.test.TestJob;
import dev.tailrace.operators.test.TestRow;
import java.time.Duration;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

/** Rows and keys that the analytics drop or forget. */
class RowsLeftOutTest {
    private static final Duration LIFE = Duration.ofMillis(10);

    @Test
    void duplicatesAreCountedAsSkipped() {
        try (TestJob job = job(in -> in.groupBy("device").deduplicate(Keep.first()))) {
            publishLevels(job, 5, 6, 7).finish().expect("out", TestRow.row(1, "a", 5, ""));
            assertThat(skipped(job)).isEqualTo(2);
        }
    }

    @Test
    void anOlderOrEqualRowDoesNotReplaceTheLastAndIsCounted() {
        try (TestJob job = job(in -> in.groupBy("device").deduplicate(Keep.last()))) {
            publishLevels(job, 5, 5, 6).publish("in", 0, "a", 9, "").expectTable("out", TestRow.row(1, "a", 6, ""));
            assertThat(skipped(job)).isEqualTo(2);
        }
    }

    @Test
    void rowsThatCanNeverReturnToATopAreCounted() {
        try (TestJob job = job(in -> in.groupBy("device").top(TopN.of(2).descending("level")))) {
            publishLevels(job, 5, 6, 1, 7, 2)
                    .expectTable("out", TestRow.row(1, "a", 6, ""), TestRow.row(1, "a", 7, ""));
            assertThat(skipped(job)).isEqualTo(3);
        }
    }

    @Test
    void theTopOfAWindowCountsItsLosersAndDivertsLateRows() {
        try (TestJob job = job(in -> {
            RowStream top = in.groupBy("device")
                    .window(Windows.sliding(Duration.ofNanos(2000), Duration.ofNanos(1000)))
                    .top(TopN.of(1).descending("level"));
            top.lateRows().select("level").output("late");
            return top.select("window_end", "level");
        })) {
            publishLevels(job, 5, 6, 1).watermark(1000).expect("out", TestRow.row(1000, 6));
            publishLevels(job, 8).watermark(2000).expect("out", TestRow.row(2000, 8));
            publishLevels(job, 9)
                    .expect("late", TestRow.row(8), TestRow.row(9))
                    .expectNothing("out")
                    .expectNoState();
            assertThat(skipped(job)).isEqualTo(5);
            assertThat(job.metrics().operators().stream()
                            .mapToLong(OperatorMetrics::lateRows)
                            .sum())
                    .isEqualTo(3);
        }
    }

    @Test
    void withNoEventTimeQuietKeysAreForgottenByTheClock() {
        Pipeline pipeline = Pipeline.named("untimed");
        GroupedStream keys = pipeline.input(
                        "in", Schema.builder().string("key").int64("n").build())
                .groupBy("key");
        keys.deduplicate(Keep.first().timeToLive(LIFE)).named("keep-first").output("first");
        keys.deduplicate(Keep.last().timeToLive(LIFE)).named("keep-last").output("last");
        keys.rolling(
                        Rolling.allRows().timeToLive(LIFE),
                        Aggregates.sum("n").as("sum"),
                        Rolling.lag("n").as("lag"))
                .named("all")
                .select("sum", "lag")
                .output("sums");
        keys.rolling(Rolling.range(LIFE), Aggregates.sum("n").as("sum"))
                .named("recent")
                .select("sum")
                .output("range");
        try (TestJob job = TestJob.of(pipeline).restoringAfterEveryStep()) {
            job.publish("in", "a", 1)
                    .clock(LIFE)
                    .publish("in", "a", 2)
                    .clock(LIFE)
                    .publish("in", "a", 4)
                    .expectTable("last", TestRow.row("a", 4))
                    .clock(LIFE.plusMillis(1))
                    .expectTable("last")
                    .expectNoState()
                    .publish("in", "a", 8)
                    .finish()
                    .expect("first", TestRow.row("a", 1), TestRow.row("a", 8))
                    .expectTable("last", TestRow.row("a", 8))
                    .expect("sums", TestRow.row(1, null), TestRow.row(3, 1), TestRow.row(7, 2), TestRow.row(8, null))
                    .expect("range", TestRow.row(1), TestRow.row(3), TestRow.row(6), TestRow.row(8))
                    .expectNoState();
        }
    }

    private static TestJob job(UnaryOperator<RowStream> steps) {
        return TestJob.of(Readings.pipeline(steps)).restoringAfterEveryStep();
    }

    private static TestJob publishLevels(TestJob job, int... levels) {
        for (int level : levels) {
            job.publish("in", 1, "a", level, "");
        }
        return job;
    }

    private static long skipped(TestJob job) {
        return job.metrics().operators().stream()
                .mapToLong(OperatorMetrics::skippedRows)
                .sum();
    }
}
