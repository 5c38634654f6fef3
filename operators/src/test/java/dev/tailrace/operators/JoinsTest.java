package dev.tailrace.operators;

import static dev.tailrace.operators.Aggregates.sum;
import static dev.tailrace.operators.Expressions.col;
import static dev.tailrace.operators.test.TestRow.delete;
import static dev.tailrace.operators.test.TestRow.row;
import static dev.tailrace.operators.test.TestRow.updateAfter;
import static dev.tailrace.operators.test.TestRow.updateBefore;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofNanos;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.management.ThreadMXBean;
import dev.tailrace.core.io.Sink;
import dev.tailrace.core.job.EventTime;
import dev.tailrace.core.job.Job;
import dev.tailrace.core.job.JobOptions;
import dev.tailrace.core.job.Publisher;
import dev.tailrace.core.row.DataType;
import dev.tailrace.core.row.Int64Field;
import dev.tailrace.core.row.RowBuilder;
import dev.tailrace.core.row.Schema;
import dev.tailrace.core.row.StringField;
import dev.tailrace.core.row.TimestampField;
import dev.tailrace.operators.test.TestJob;
import dev.tailrace.operators.test.TestRow;
import java.lang.management.ManagementFactory;
import org.junit.jupiter.api.Test;

class JoinsTest {
    private static final Schema SCHEMA =
            Schema.builder().timestamp("ts").string("k").int64("v").build();
    private static final TimestampField TS = SCHEMA.timestampField("ts");
    private static final StringField K = SCHEMA.stringField("k");
    private static final Int64Field V = SCHEMA.int64Field("v");

    private final Pipeline pipeline = Pipeline.named("joins");
    private final RowStream left = pipeline.input("left", SCHEMA, EventTime.of("ts"));
    private final RowStream right = pipeline.input("right", SCHEMA, EventTime.of("ts"));
    private long results;

    @Test
    void columnsAreTheKeysThenTheLeftThenTheRight() {
        assertThat(left.leftJoin(right, Join.on("k").prefix("r_")).schema().toString())
                .isEqualTo(Schema.builder()
                        .string("k")
                        .timestamp("ts")
                        .int64("v")
                        .column("r_ts", DataType.TIMESTAMP.nullable())
                        .column("r_v", DataType.INT64.nullable())
                        .build()
                        .toString());
        assertThat(left.join(right, Join.on("k").prefix("r_").keepBothKeys())
                        .schema()
                        .names())
                .containsExactly("ts", "k", "v", "r_ts", "r_k", "r_v");
        assertThat(left.antiJoin(right, Join.on("k")).schema()).isEqualTo(SCHEMA);
    }

    @Test
    void mistakesFailTheBuild() {
        assertThatThrownBy(() -> left.join(right, Join.on("k"))).hasMessageContainingAll("[ts, v]", "prefix");
        assertThatThrownBy(() -> left.join(right, Join.on().key("k", "v")))
                .hasMessageContainingAll("string", "int64", "Cast");
        assertThatThrownBy(() -> left.semiJoin(right, Join.interval(ofNanos(2), ofNanos(1))))
                .hasMessageContaining("can match nothing");
        assertThatThrownBy(() -> left.semiJoin(right, Join.window(Windows.sessions(ofNanos(5)))))
                .hasMessageContaining("Use tumbling");
        assertThatThrownBy(() -> left.semiJoin(right, Join.windowed("ts", "k")))
                .hasMessageContaining("one of the join's keys");
        assertThatThrownBy(
                        () -> left.semiJoin(right.upsertBy("k").retainForever(), Join.interval(ofNanos(0), ofNanos(1))))
                .hasMessageContaining("append-only");
        assertThatThrownBy(() ->
                        left.semiJoin(pipeline.input("plain", SCHEMA), Join.on().timeToLive(ofNanos(1))))
                .hasMessageContaining("needs event time");
    }

    @Test
    void aNullableKeyMeetsOneThatIsNotInAnyStage() {
        Schema other =
                Schema.builder().column("code", DataType.INT64.nullable()).build();
        left.join(pipeline.input("codes", other), Join.on().key("v", "code"))
                .to(Sinks.changelog((row, context) -> results++));
        try (Job job = pipeline.start(JobOptions.builder().parallelism(4).build())) {
            job.publisher("codes").publish(other.newRow().setObject("code", null));
            for (long v = 0; v < 50; v++) {
                job.publisher("left").publish(fill(SCHEMA.newRow(), 0, "a", v));
                job.publisher("codes").publish(other.newRow().setObject("code", v));
            }
            job.finish();
        }
        assertThat(results).isEqualTo(50);
        assertThat(pipeline.explain()).contains("its state has no bound");
    }

    @Test
    void anOuterJoinRetractsTheMissBeforeTheMatch() {
        left.leftJoin(right, Join.on("k").prefix("r_")).select("v", "r_v").output("out");
        TestJob.of(pipeline)
                .restoringAfterEveryStep()
                .publish("left", 1, "a", 7)
                .expect("out", row(7, null))
                .publish("right", 3, "a", 8)
                .expect("out", delete(7, null), row(7, 8));
    }

    @Test
    void anIntervalJoinGivesAMissOnlyOnceTheWatermarkIsPastItsRange() {
        RowStream joined = left.leftJoin(
                        right, Join.interval(ofNanos(0), ofNanos(10), "k").prefix("r_"))
                .named("join");
        joined.select("v", "r_v").output("out");
        joined.lateRows().output("lateLeft");
        joined.lateRightRows().output("lateRight");
        TestJob job = TestJob.of(pipeline)
                .restoringAfterEveryStep()
                .publish("left", 1, "a", 7)
                .publish("left", 1, "b", 9)
                .publish("right", 3, "a", 8)
                .expect("out", row(7, 8))
                .watermark(11)
                .expectNothing("out")
                .watermark(12)
                .expect("out", row(9, null))
                .expectNoState()
                .publish("left", 11, "a", 1)
                .expect("lateLeft", row(11, "a", 1))
                .publish("right", 10, "a", 2)
                .expect("lateRight", row(10, "a", 2))
                .expectNothing("out");
        assertThat(job.metrics().operator("join").lateRows()).isEqualTo(2);
    }

    @Test
    void aRowThatMovesBetweenKeysIsOneUpdateAndTotalsDoNotFlicker() {
        RowStream joined = left.asChangelog("v")
                .leftJoin(right.asChangelog("k"), Join.on("k").prefix("r_"));
        joined.select("v", "r_v").output("out");
        joined.groupBy().aggregate(sum("v").as("total")).output("total");
        TestJob.of(pipeline)
                .restoringAfterEveryStep()
                .publish("right", 1, "A", 1)
                .publish("right", 1, "B", 2)
                .publish("left", 2, "A", 7)
                .expect("out", row(7, 1))
                .expect("total", row(7))
                .update("left", row(2, "A", 7), row(2, "B", 7))
                .expect("out", updateBefore(7, 1), updateAfter(7, 2))
                .update("right", row(1, "B", 2), row(1, "B", 3))
                .expect("out", updateBefore(7, 2), updateAfter(7, 3))
                .expectNothing("total");
    }

    @Test
    void rowsAreForgottenAfterTheirTimeToLive() {
        left.asChangelog()
                .join(right, Join.on("k").prefix("r_").timeToLive(ofNanos(10)))
                .named("join")
                .select("v", "r_v")
                .output("out");
        TestJob job = TestJob.of(pipeline)
                .restoringAfterEveryStep()
                .publish("left", 1, "a", 7)
                .publish("left", 1, "a", 7)
                .watermark(10)
                .publish("right", 10, "a", 8)
                .expect("out", row(7, 8), row(7, 8))
                .watermark(11)
                .publish("right", 11, "a", 9)
                .delete("left", 1, "a", 7)
                .expectNothing("out")
                .watermark(21)
                .expectNoState();
        assertThat(job.metrics().operator("join").skippedRows()).isEqualTo(1);
    }

    @Test
    void theResultsOfWindowsJoinOnTheirBoundsAndAreFreed() {
        Windows windows = Windows.tumbling(ofNanos(10));
        left.groupBy("k")
                .window(windows)
                .aggregate(sum("v").as("bought"))
                .fullJoin(
                        right.groupBy("k").window(windows).aggregate(sum("v").as("sold")),
                        Join.windowed("window_end", "k", "window_start", "window_end"))
                .output("out");
        TestJob.of(pipeline)
                .restoringAfterEveryStep()
                .publish("left", 1, "a", 1)
                .publish("left", 15, "a", 2)
                .publish("right", 9, "a", 3)
                .watermark(19)
                .expect("out", row("a", 0, 10, 1, 3))
                .watermark(20)
                .expect("out", row("a", 10, 20, 2, null))
                .expectNoState();
    }

    @Test
    void oneFeedKeepsItsOrderThroughSeparateBranches() {
        RowStream bids = left.where(col("v").gt(0)).upsertBy("k").retainForever();
        left.where(col("v").eq(0))
                .join(bids, Join.on("k").prefix("bid_"))
                .select("bid_v")
                .output("out");
        TestJob.of(pipeline)
                .publish("left", 1, "a", 100)
                .publish("left", 1, "a", 0)
                .expect("out", row(100))
                .publish("left", 1, "a", 99)
                .expect("out", delete(100), row(99));
    }

    @Test
    void noJoinAllocatesOnceWarm() {
        Sink counted = Sinks.changelog((row, context) -> results++);
        RowStream latest = right.upsertBy("k").retainForever();
        left.upsertBy("k")
                .retainForever()
                .fullJoin(latest, Join.on("k").prefix("a_"))
                .to(counted);
        left.fullJoin(right, Join.on("k").prefix("b_").timeToLive(ofNanos(9_000)))
                .to(counted);
        left.fullJoin(
                        right,
                        Join.interval(ofNanos(-5_000), ofNanos(5_000), "k")
                                .prefix("c_")
                                .where(col("c_v").gt(1)))
                .to(counted);
        left.fullJoin(
                        right,
                        Join.window(Windows.sliding(ofNanos(8_000), ofNanos(4_000)), "k")
                                .prefix("d_"))
                .to(counted);
        latest.assignWindows(Windows.sliding(ofNanos(16_000), ofNanos(4_000))).to(counted);
        left.leftJoin(pipeline.table("table", SCHEMA), Join.on("k").prefix("e_"))
                .to(counted);
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        String[] keys = {"a", "b", "a key of several words"};
        try (Job job = pipeline.start(JobOptions.builder().inline().build())) {
            RowBuilder row = SCHEMA.newRow();
            job.publisher("table").publish(fill(row, 0, keys[2], 1));
            job.publisher("table").end();
            Publisher[] sides = {job.publisher("left"), job.publisher("right")};
            int cleanRounds = 0;
            long now = 0;
            for (int round = 0; round < 300 && cleanRounds < 3; round++) {
                long before = threads.getCurrentThreadAllocatedBytes();
                for (int i = 0; i < 2_000; i++) {
                    sides[i % 2].publish(fill(row, 1_000 * now++, keys[i % 3], i % 5));
                }
                cleanRounds = threads.getCurrentThreadAllocatedBytes() == before ? cleanRounds + 1 : 0;
            }
            assertThat(cleanRounds).as("rounds in a row with 0 bytes").isEqualTo(3);
            assertThat(results).isGreaterThan(3 * now);
        }
    }

    private static RowBuilder fill(RowBuilder row, long ts, String k, long v) {
        return row.set(TS, ts).set(K, k).set(V, v);
    }

    @Test
    void aWatermarkInsideTheLastMillisecondOfAWindowMakesNoPairLate() {
        Schema tick = Schema.builder().timestamp("ts", 3).int64("id").build();
        Pipeline coarse = Pipeline.named("coarse");
        coarse.input("a", tick, EventTime.of("ts"))
                .join(
                        coarse.input("b", tick, EventTime.of("ts")),
                        Join.window(Windows.tumbling(ofMillis(10)), "id").prefix("b_"))
                .groupBy()
                .inEventTimeOrder()
                .select("id")
                .output("out");
        TestJob.of(coarse)
                .watermark(9_500_000)
                .publish("a", 9_000_000, 7)
                .publish("b", 9_000_000, 7)
                .finish()
                .expect("out", TestRow.row(7));
    }
}
