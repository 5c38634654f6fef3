package dev.tailrace.operators;

import static dev.tailrace.operators.Aggregates.sum;
import static dev.tailrace.operators.Expressions.col;
import static dev.tailrace.operators.test.TestRow.delete;
import static dev.tailrace.operators.test.TestRow.row;
import static dev.tailrace.operators.test.TestRow.updateAfter;
import static java.time.Duration.ofNanos;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tailrace.core.io.OutputMode;
import dev.tailrace.core.job.EventTime;
import dev.tailrace.core.row.Schema;
import dev.tailrace.operators.test.TestJob;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The windows of rows that are updated and deleted. */
class AssignWindowsTest {
    private static final Schema SCHEMA =
            Schema.builder().timestamp("ts").string("k").int64("v").build();
    private static final Windows SLIDING = Windows.sliding(ofNanos(2_000), ofNanos(1_000));

    private final Pipeline pipeline = Pipeline.named("assign");
    private final RowStream in = pipeline.input("in", SCHEMA, EventTime.of("ts"));

    @Test
    void aKeyedRowIsUpdatedInTheWindowsThatItStaysIn() {
        RowStream assigned = in.upsertBy("k").retainForever().assignWindows(SLIDING);
        assigned.output("out");

        assertThat(assigned.key()).contains(List.of("k", "window_start", "window_end"));
        TestJob.of(pipeline)
                .restoringAfterEveryStep()
                .mode("out", OutputMode.UPDATE)
                .publish("in", 1_500, "a", 1)
                .expect("out", row(1_500, "a", 1, 0, 2_000), row(1_500, "a", 1, 1_000, 3_000))
                .watermark(9_000)
                .publish("in", 2_500, "a", 2)
                .expect(
                        "out",
                        delete(1_500, "a", 1, 0, 2_000),
                        updateAfter(2_500, "a", 2, 1_000, 3_000),
                        row(2_500, "a", 2, 2_000, 4_000))
                .delete("in", 0, "a", 0)
                .expect("out", delete(2_500, "a", 2, 1_000, 3_000), delete(2_500, "a", 2, 2_000, 4_000))
                .expectNoState();
    }

    @Test
    void withoutAKeyAnUpdateIsDeletesAndInserts() {
        RowStream assigned = in.asChangelog().assignWindows(SLIDING);
        assigned.where(col("v").gt(0)).select("v", "window_start").output("out");

        assertThat(assigned.key()).isEmpty();
        TestJob.of(pipeline)
                .publish("in", 1_500, "a", 1)
                .expect("out", row(1, 0), row(1, 1_000))
                .update("in", row(1_500, "a", 1), row(2_500, "a", 2))
                .expect("out", delete(1, 0), delete(1, 1_000), row(2, 1_000), row(2, 2_000));
    }

    @Test
    void aRunningTotalLeavesTheWindowOfItsLastChange() {
        in.groupBy()
                .aggregate(sum("v"))
                .assignWindows(Windows.tumbling(ofNanos(10)))
                .output("out");

        TestJob.of(pipeline)
                .restoringAfterEveryStep()
                .mode("out", OutputMode.UPDATE)
                .publish("in", 1, "a", 1)
                .publish("in", 2, "b", 2)
                .expect("out", row(1, 0, 10), updateAfter(3, 0, 10))
                .publish("in", 11, "a", 4)
                .expect("out", delete(3, 0, 10), row(7, 10, 20));
    }

    @Test
    void aWindowJoinStillRefusesUpdates() {
        RowStream latest = in.upsertBy("k").retainForever();

        assertThatThrownBy(() -> in.semiJoin(latest, Join.window(SLIDING, "k"))).hasMessageContaining("append-only");
    }
}
