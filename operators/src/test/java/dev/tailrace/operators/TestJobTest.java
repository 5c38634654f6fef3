package dev.tailrace.operators;

import static dev.tailrace.operators.Aggregates.sum;
import static dev.tailrace.operators.test.TestRow.row;
import static dev.tailrace.operators.test.TestRow.updateAfter;
import static dev.tailrace.operators.test.TestRow.updateBefore;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tailrace.core.io.OutputMode;
import dev.tailrace.core.io.Sink;
import dev.tailrace.core.io.SinkContext;
import dev.tailrace.core.job.EventTime;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.Schema;
import dev.tailrace.operators.test.TestJob;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TestJobTest {
    record Fill(Instant ts, String book, long qty) {}

    record Total(String book, long total) {}

    private static final Schema FILL =
            Schema.builder().timestamp("ts").string("book").int64("qty").build();
    private static final EventTime TIME = EventTime.of("ts");

    private static Pipeline pipeline(EventTime time, UnaryOperator<RowStream> steps, String... inputs) {
        Pipeline pipeline = Pipeline.named("kit");
        RowStream all = pipeline.input("in", FILL, time);
        for (String input : inputs) {
            all = all.union(pipeline.input(input, FILL, time));
        }
        steps.apply(all).output("out");
        return pipeline;
    }

    private static RowStream windows(RowStream fills) {
        return fills.groupBy("book")
                .window(Windows.tumbling(Duration.ofNanos(10)))
                .aggregate(sum("qty").as("total"))
                .named("windows")
                .select("book", "total");
    }

    private static RowStream totals(RowStream fills) {
        return fills.groupBy("book").aggregate(sum("qty").as("total"));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void takesRowsInEveryFormAndMovesTheWatermark(boolean restoring) {
        TestJob job = TestJob.of(pipeline(TIME, TestJobTest::windows)).restoringAfterEveryStep(restoring);
        job.publish("in", new Fill(Instant.EPOCH, "a", 1))
                .publish("in", 1, "a", 2)
                .publish(
                        "in",
                        job.newRow("in")
                                .setObject("ts", 2L)
                                .setObject("book", "b")
                                .setObject("qty", 4))
                .watermark(9)
                .expectNothing("out");
        assertThatThrownBy(job::expectNoState)
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining("2 in 'windows'");
        job.watermark(10)
                .expectInAnyOrder("out", new Total("a", 3), row("b", 4))
                .publish("in", 3, "a", 8)
                .expectNoState()
                .publish("in", 15, "a", 16)
                .finish()
                .expect("out", row("a", 16));
        assertThat(job.metrics().operator("windows").rowsIn()).isEqualTo(5);
        assertThat(job.metrics().operator("windows").lateRows()).isEqualTo(1);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anInputHoldsTimeBackUntilItIsIdleOrEnds(boolean restoring) {
        TestJob.of(pipeline(TIME, TestJobTest::windows, "slow"))
                .restoringAfterEveryStep(restoring)
                .publish("in", 1, "a", 1)
                .watermark("in", 10)
                .expectNothing("out")
                .idle("slow")
                .expect("out", row("a", 1))
                .publish("slow", 11, "a", 2)
                .end("in")
                .expectNothing("out")
                .watermark(20)
                .expect("out", row("a", 2))
                .publish("slow", 21, "a", 3)
                .end("slow")
                .expect("out", row("a", 3));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theClockRunsAnIdleTimeout(boolean restoring) {
        TestJob.of(pipeline(TIME.idleAfter(Duration.ofSeconds(5)), TestJobTest::windows, "slow"))
                .restoringAfterEveryStep(restoring)
                .startingAt(1_000_000_000)
                .publish("in", 1, "a", 1)
                .clock(Duration.ofSeconds(4))
                .publish("in", 10, "a", 2)
                .clock(5_999_999_999L)
                .expectNothing("out")
                .clock(6_000_000_000L)
                .expect("out", row("a", 1));
    }

    @Test
    void showsChangeKindsAndTheTableInEachMode() {
        Pipeline pipeline = pipeline(TIME, TestJobTest::totals);
        TestJob.of(pipeline)
                .publish("in", 1, "a", 1)
                .publish("in", 2, "a", 2)
                .expect("out", row("a", 1), updateBefore("a", 1), updateAfter(new Total("a", 3)))
                .expectTable("out", row("a", 3));
        TestJob.of(pipeline)
                .mode("out", OutputMode.UPDATE)
                .publish("in", 1, "a", 1)
                .publish("in", 2, "a", 2)
                .expect("out", row("a", 1), updateAfter("a", 3))
                .expectTable("out", row("a", 3));
    }

    @Test
    void aFailurePrintsBothTables() {
        TestJob job = TestJob.of(pipeline(TIME, TestJobTest::totals))
                .publish("in", 1, "a", 1)
                .publish("in", 1, "b", 2);
        assertThatThrownBy(() -> job.expect("out", row("a", 1), updateAfter("b", 2)))
                .isInstanceOf(AssertionError.class)
                .hasMessage("""
                        Output 'out' is not as expected. Rows that differ are marked >.
                        Expected:
                          kind         | book | total
                          INSERT       | a    | 1
                        > UPDATE_AFTER | b    | 2
                        Actual:
                          kind   | book | total
                          INSERT | a    | 1
                        > INSERT | b    | 2
                        """);
        assertThatThrownBy(() -> job.expectTable("out", row("b", 2), row("a", 1), row("a", 1)))
                .isInstanceOf(AssertionError.class);
        assertThatThrownBy(() -> job.publish("in", 1, "c", 1).expectNothing("out"))
                .hasMessageContaining("(no rows)");
    }

    @Test
    void aStaleRowFails() {
        List<Row> kept = new ArrayList<>();
        TestJob.of(pipeline(TIME, fills -> fills))
                .sink("out", Sinks.forEach(kept::add))
                .publish("in", 1, "a", 1);
        assertThatThrownBy(() -> kept.get(0).getObject("qty")).hasMessageContaining("row.copy()");
    }

    @Test
    void aSinkIsOpenedAgainByEachRestoreAndItsNumbersGoOn() {
        List<String> calls = new ArrayList<>();
        Sink sink = new Sink() {
            @Override
            public void open(SinkContext context) {
                calls.add(context.resumed() ? "resume" : "open");
            }

            @Override
            public void write(Row row, SinkContext context) {
                calls.add("#" + context.sequence());
            }
        };
        TestJob.of(pipeline(TIME, fills -> fills))
                .options(options -> options.threadFactory(task -> {
                    throw new AssertionError("a thread");
                }))
                .sink("out", sink)
                .restoringAfterEveryStep()
                .publish("in", 1, "a", 1)
                .publish("in", 2, "a", 1)
                .close();
        assertThat(calls).containsExactly("open", "#1", "resume", "#2", "resume");
    }

    @Test
    void mistakesAreExplained() {
        TestJob job = TestJob.of(pipeline(TIME, fills -> fills)).clock(5);
        assertThatThrownBy(() -> job.publish("in", 1, "a")).hasMessageContaining("[ts, book, qty]");
        assertThatThrownBy(() -> job.take("ou")).hasMessageContaining("[out]");
        assertThatThrownBy(() -> job.expect("out", 1, "a", 1)).hasMessageContaining("TestRow.row");
        assertThatThrownBy(() -> job.clock(4)).hasMessageContaining("cannot go back");
        assertThatThrownBy(job::restoringAfterEveryStep).hasMessageContaining("before the first step");
    }

    @Test
    void thousandsOfRestoresKeepTheTotals() {
        TestJob job = TestJob.of(pipeline(TIME, TestJobTest::totals)).restoringAfterEveryStep();
        Random random = new Random(1);
        Map<String, Long> totals = new HashMap<>();
        for (int i = 0; i < 2_000; i++) {
            String book = "book number " + random.nextInt(50);
            long qty = random.nextInt(100);
            totals.merge(book, qty, Long::sum);
            job.publish("in", i, book, qty);
        }
        job.expectTable(
                "out",
                totals.keySet().stream()
                        .map(book -> row(book, totals.get(book)))
                        .toList());
    }
}
