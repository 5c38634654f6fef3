package dev.tailrace.operators;

import static dev.tailrace.operators.Aggregates.count;
import static dev.tailrace.operators.Aggregates.last;
import static dev.tailrace.operators.Aggregates.max;
import static dev.tailrace.operators.Aggregates.sum;
import static dev.tailrace.operators.Expressions.col;
import static dev.tailrace.operators.Expressions.processingTime;
import static dev.tailrace.operators.Trades.SCHEMA;
import static dev.tailrace.operators.Trades.SECOND;
import static dev.tailrace.operators.Trades.at;
import static dev.tailrace.operators.Trades.trade;
import static java.time.Duration.ofDays;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofNanos;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tailrace.core.job.EventTime;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.Schema;
import dev.tailrace.operators.test.TestJob;
import dev.tailrace.operators.test.TestRow;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Worked cases of windows, the ends of time, and what is refused. */
class WindowsTest {
    private static final ZoneId NEW_YORK = ZoneId.of("America/New_York");
    private static final Windows MINUTES = Windows.tumbling(ofMinutes(1));

    private final Pipeline pipeline = Pipeline.named("windows");
    private final RowStream trades = pipeline.input("in", SCHEMA, EventTime.of("ts"));

    @ParameterizedTest
    @org.junit.jupiter.params.provider.CsvSource({
        "2026-03-08T12:00:00Z, 00:00, 2026-03-08T05:00:00Z, 23",
        "2026-11-01T12:00:00Z, 00:00, 2026-11-01T04:00:00Z, 25",
        "2026-03-08T20:59:59Z, 17:00, 2026-03-07T22:00:00Z, 23",
        "2026-03-08T21:00:00Z, 17:00, 2026-03-08T21:00:00Z, 24",
        "2026-03-08T12:00:00Z, 02:30, 2026-03-08T07:30:00Z, 23"
    })
    void daysFollowTheirZone(Instant time, LocalTime from, Instant start, long hours) {
        counting(Windows.days(NEW_YORK, from))
                .publish("in", at(time.getEpochSecond()))
                .finish()
                .expect("out", TestRow.row(start, start.plus(ofHours(hours)), 1L));
    }

    @Test
    void theManualsWorkedCaseHolds() {
        Trigger trigger = Trigger.atWatermark().early(Firing.every(ofMinutes(1)));
        RowStream points = pipeline.input("points", SCHEMA, EventTime.of("ts").unordered());
        for (Accumulation how : Accumulation.values()) {
            points.groupBy()
                    .window(Windows.tumbling(ofMinutes(2))
                            .trigger(trigger)
                            .allowLateness(ofMinutes(1))
                            .accumulation(how))
                    .aggregate(sum("qty"))
                    .named("sum " + how)
                    .select("sum_qty")
                    .output(how.name());
        }
        TestJob job = TestJob.of(pipeline);
        job.clock(66 * SECOND)
                .publish("points", trade(24, "A", 1, 5))
                .clock(90 * SECOND)
                .publish("points", trade(72, "A", 1, 7));
        job.clock(150 * SECOND)
                .publish("points", trade(102, "A", 1, 3))
                .clock(175 * SECOND)
                .watermark(120 * SECOND);
        job.clock(240 * SECOND)
                .publish("points", trade(42, "A", 1, 4))
                .watermark(180 * SECOND)
                .publish("points", trade(84, "A", 1, 9));
        assertThat(shown(job, "DISCARDING")).containsExactly("12", "3", "4");
        assertThat(shown(job, "ACCUMULATING")).containsExactly("12", "15", "19");
        assertThat(shown(job, "RETRACTING"))
                .containsExactly("12", "UPDATE_BEFORE 12", "UPDATE_AFTER 15", "UPDATE_BEFORE 15", "UPDATE_AFTER 19");
    }

    @Test
    void aLateRowThatBridgesTwoSessionsWithdrawsBoth() {
        TestJob job = counting(Windows.sessions(ofSeconds(5)).allowLateness(ofSeconds(10)));
        job.publish("in", at(0)).publish("in", at(8)).watermark(13 * SECOND).publish("in", at(4));
        assertThat(shown(job, "out")).containsExactly("0 5 1", "8 13 1", "DELETE 0 5 1", "DELETE 8 13 1", "0 13 3");
    }

    @Test
    void aRowThatWouldOverlapAnExpiredSessionIsDiverted() {
        TestJob job = counting(Windows.sessions(ofSeconds(5)));
        job.publish("in", at(0))
                .publish("in", at(8))
                .publish("in", at(4))
                .watermark(12 * SECOND)
                .publish("in", at(4));
        job.expect("late", at(4), at(4)).watermark(18 * SECOND).expectNoState();
        assertThat(shown(job, "out")).containsExactly("0 5 1", "8 13 1");
    }

    @Test
    void sessionsThatOnlyTouchStayApart() {
        TestJob job = counting(Windows.sessions(ofSeconds(5)))
                .publish("in", at(0))
                .publish("in", at(5))
                .finish();
        assertThat(shown(job, "out")).containsExactly("0 5 1", "5 10 1");
    }

    @Test
    void aGapOverTheStatedLongestFailsItsRow() {
        TestJob job = counting(Windows.sessions(col("qty"), ofNanos(5)));
        assertThatThrownBy(() -> job.publish("in", trade(0, "A", 1, 6)))
                .hasMessageContaining("Its gap, qty, is 6 ns")
                .hasMessageContaining("up to 5ns");
    }

    @Test
    void aCancelledTradeRevisesItsBarUntilTheBarExpires() {
        RowStream bars = trades.upsertBy("qty")
                .retain(ofHours(1))
                .groupBy()
                .window(MINUTES.allowLateness(ofMinutes(15)).withPaneColumns())
                .aggregate(max("price"), last("price"));
        bars.output("out");
        bars.lateRows().output("late");
        TestJob job = TestJob.of(pipeline).restoringAfterEveryStep();
        job.publish("in", trade(1, "A", 101, 1))
                .publish("in", trade(2, "A", 105, 2))
                .watermark(660 * SECOND);
        job.step("in", in -> in.delete(in.newRow().set(Trades.QTY, 2)));
        job.watermark(960 * SECOND).step("in", in -> in.delete(in.newRow().set(Trades.QTY, 1)));
        assertThat(shown(job, "out"))
                .containsExactly(
                        "0 60 ON_TIME 0 105 105",
                        "UPDATE_BEFORE 0 60 ON_TIME 0 105 105",
                        "UPDATE_AFTER 0 60 LATE 1 101 101");
        assertThat(shown(job, "late")).containsExactly("DELETE 1 A 101 1");
    }

    @Test
    void aSlidingSumForgetsNanAndRounding() {
        Schema reading = Schema.builder().timestamp("ts").float64("x").build();
        pipeline.input("readings", reading, EventTime.of("ts"))
                .groupBy()
                .window(Windows.sliding(ofSeconds(2), ofSeconds(1)))
                .aggregate(sum("x"))
                .select("sum_x")
                .output("out");
        TestJob job = TestJob.of(pipeline);
        double[] values = {1, Double.NaN, 3, 5, 1e17, 1, 1};
        for (int i = 0; i < values.length; i++) {
            job.publish("readings", i * SECOND, values[i]);
        }
        assertThat(shown(job.finish(), "out"))
                .containsExactly("1.0", "NaN", "NaN", "8.0", "1.0E17", "1.0E17", "2.0", "1.0");
    }

    @Test
    void firstAndLastGoByArrivalAcrossTheSlicesOfProcessingTime() {
        pipeline.input("plain", SCHEMA)
                .groupBy()
                .window(Windows.sliding(ofSeconds(3), ofSeconds(2))
                        .inProcessingTime()
                        .trigger(Trigger.atWatermark().early(Firing.every(ofMinutes(1)))))
                .aggregate(Aggregates.first("qty").filter(col("qty").gt(1)), last("qty"))
                .output("out");
        TestJob job = TestJob.of(pipeline).restoringAfterEveryStep().startingAt(SECOND);
        job.publish("plain", trade(0, "A", 1, 1)).publish("plain", trade(0, "A", 1, 2));
        // A window starts here and none ends, so no pane comes between the two slices.
        job.clock(2 * SECOND).publish("plain", trade(0, "A", 1, 3)).finish();
        assertThat(shown(job, "out")).containsExactly("0 3 2 3", "2 5 3 3");
    }

    @Test
    void thePlanSaysThatCountWindowsKeepQuietKeys() {
        counting(trades, Windows.count(3)).output("out");
        assertThat(pipeline.explain()).contains("a key's unfinished run is never freed");
    }

    @Test
    void countWindowsCloseOnTheirLastRowOrAtTheEnd() {
        RowStream runs = trades.groupBy("symbol")
                .window(Windows.count(2))
                .aggregate(sum("qty").as("qty"));
        runs.output("out");
        runs.groupBy().window(MINUTES).aggregate(sum("qty")).output("next");
        TestJob job = TestJob.of(pipeline).restoringAfterEveryStep();
        job.publish("in", trade(3, "A", 1, 1))
                .publish("in", trade(4, "B", 1, 2))
                .expectNothing("out");
        job.publish("in", trade(1, "A", 1, 4)).expect("out", TestRow.row("A", SECOND, 3 * SECOND + 1, 5L));
        job.watermark(70 * SECOND)
                .finish()
                .expect("out", TestRow.row("B", 4 * SECOND, 4 * SECOND + 1, 2L))
                .expectNoState();
        assertThat(shown(job, "next")).containsExactly("0 60 5", "60 120 2");
    }

    @Test
    void globalAndCountWindowsNeedNoEventTime() {
        RowStream plain = pipeline.input("plain", SCHEMA);
        plain.groupBy().window(Windows.global()).aggregate(count()).output("all");
        plain.groupBy().window(Windows.count(2)).aggregate(sum("qty")).output("pairs");
        TestJob job = TestJob.of(pipeline).restoringAfterEveryStep();
        job.publish("plain", at(1))
                .publish("plain", at(2))
                .publish("plain", at(3))
                .expectNothing("all")
                .finish();
        job.expect("all", TestRow.row(3L))
                .expect("pairs", TestRow.row(2L), TestRow.row(1L))
                .expectNoState();
    }

    @Test
    void staggeredWindowsKeepTheirSizeAndSpreadTheirEnds() {
        trades.groupBy("qty")
                .window(MINUTES.staggered())
                .aggregate(count().as("rows"))
                .output("out");
        TestJob job = TestJob.of(pipeline);
        for (int second = 0; second < 120; second += 10) {
            for (int key = 0; key < 200; key++) {
                job.publish("in", trade(second, "A", 1, key));
            }
        }
        Set<Long> phases = new HashSet<>();
        for (Row result : job.finish().take("out")) {
            long start = result.get(result.schema().timestampField("window_start"));
            assertThat(result.get(result.schema().timestampField("window_end"))).isEqualTo(start + 60 * SECOND);
            assertThat(result.getObject("rows"))
                    .isEqualTo(LongStream.range(0, 12)
                            .map(i -> i * 10 * SECOND - start)
                            .filter(into -> into >= 0 && into < 60 * SECOND)
                            .count());
            phases.add(Math.floorMod(start, 60 * SECOND) / (6 * SECOND));
        }
        assertThat(phases).hasSize(10);
    }

    static Stream<Windows> everyKind() {
        return Stream.of(
                        Windows.tumbling(ofNanos(1)),
                        MINUTES.offset(ofSeconds(59)),
                        MINUTES.staggered(),
                        Windows.sliding(ofSeconds(7), ofSeconds(2)).offset(ofSeconds(1)),
                        Windows.sliding(ofDays(36_000), ofDays(9_000)),
                        Windows.cumulating(ofMinutes(1), ofSeconds(20)),
                        Windows.days(NEW_YORK, LocalTime.of(17, 0)),
                        Windows.sessions(ofMinutes(1)))
                .flatMap(windows -> Stream.of(windows, windows.allowLateness(ofDays(1))));
    }

    /** Stepping through the empty windows between these rows would take years. */
    @ParameterizedTest
    @MethodSource("everyKind")
    void boundsStopAtTheEndsOfTimeAndEmptyWindowsCostNothing(Windows windows) {
        TestJob job = counting(windows);
        long[] times = {Long.MIN_VALUE, Long.MIN_VALUE + 1, 0, Long.MAX_VALUE - 1, Long.MAX_VALUE};
        for (long time : times) {
            job.publish("in", Trades.row(0).set(Trades.TS, time));
        }
        List<Row> results = job.finish().expectNothing("late").expectNoState().take("out");
        for (Row result : results) {
            long start = result.get(result.schema().timestampField("window_start"));
            long end = result.get(result.schema().timestampField("window_end"));
            assertThat(Arrays.stream(times))
                    .as("%s", result)
                    .anyMatch(time -> start <= time && (time < end || end == Long.MAX_VALUE));
        }
        assertThat(results.stream()
                        .mapToLong(result -> (Long) result.getObject("count"))
                        .sum())
                .isGreaterThanOrEqualTo(5);
    }

    @Test
    void meaninglessWindowsAreRefusedWithTheCure() {
        RowStream totals = trades.groupBy("symbol").aggregate(sum("qty").as("qty"));
        Trigger early = Trigger.atWatermark().early(Firing.everyRow());
        refused(() -> Windows.sliding(ofSeconds(1), Duration.ZERO), "from 1 ns");
        refused(() -> Windows.sliding(ofDays(2), ofSeconds(1)), "172,800 windows, and the limit is 100,000");
        refused(() -> Windows.sliding(ofNanos(20), ofNanos(10)), "at least 1 us");
        refused(() -> Windows.cumulating(ofSeconds(10), ofSeconds(3)), "a multiple of the step");
        refused(() -> Windows.count(0), "1 or more");
        refused(() -> Windows.count(2).trigger(early), "Windows.global()");
        refused(() -> Windows.sessions(ofSeconds(1)).offset(ofSeconds(1)), "tumbling, sliding and cumulating");
        refused(() -> MINUTES.allowLateness(ofSeconds(1)).inProcessingTime(), "No row is late");
        refused(() -> Trigger.repeatedly(Firing.everyRow()).late(Firing.everyRow()), "Trigger.atWatermark()");
        refused(
                () -> counting(trades, MINUTES.trigger(Trigger.atWatermark().late(Firing.everyRows(2)))),
                "allowLateness");
        Trigger late = Trigger.atWatermark().late(Firing.everyRows(2));
        refused(() -> counting(trades, MINUTES.inProcessingTime().trigger(late)), "Drop late(...)");
        refused(() -> counting(trades, Windows.global().trigger(late)), "Drop late(...)");
        refused(() -> counting(trades, MINUTES.trigger(late.early(Firing.everyRow()))), "allowLateness");
        refused(() -> counting(trades, Windows.sessions(col("symbol"), ofSeconds(1))), "nanoseconds");
        refused(() -> counting(trades, MINUTES.trigger(early)).to(Sinks.forEach(row -> {})), "can only append");
        refused(() -> counting(totals, Windows.sessions(ofSeconds(1))), "Use tumbling");
        refused(() -> counting(totals, MINUTES.trigger(early).accumulation(Accumulation.DISCARDING)), "RETRACTING");
        refused(() -> totals.groupBy().aggregate(max(processingTime())), "Read the clock into a column");
    }

    private TestJob counting(Windows windows) {
        RowStream counts = counting(trades, windows);
        counts.output("out");
        counts.lateRows().output("late");
        return TestJob.of(pipeline).restoringAfterEveryStep();
    }

    private static RowStream counting(RowStream rows, Windows windows) {
        return rows.groupBy().window(windows).aggregate(count());
    }

    private static List<String> shown(TestJob job, String output) {
        return job.take(output).stream().map(Trades::show).toList();
    }

    private static void refused(ThrowingCallable mistake, String cure) {
        assertThatIllegalArgumentException().isThrownBy(mistake).withMessageContaining(cure);
    }
}
