package dev.tailrace.operators;

import static dev.tailrace.operators.Expressions.col;
import static dev.tailrace.operators.Expressions.processingTime;
import static dev.tailrace.operators.Trades.SCHEMA;
import static dev.tailrace.operators.Trades.SECOND;
import static dev.tailrace.operators.Trades.SYMBOL;
import static dev.tailrace.operators.Trades.at;
import static dev.tailrace.operators.Trades.row;
import static dev.tailrace.operators.Trades.show;
import static dev.tailrace.operators.Trades.source;
import static dev.tailrace.operators.Trades.trade;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tailrace.core.io.BadRecord;
import dev.tailrace.core.job.EventTime;
import dev.tailrace.core.job.Job;
import dev.tailrace.core.job.JobOptions;
import dev.tailrace.core.job.Publisher;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JumpLimitTest extends Restarts {
    private static final long TOMORROW = 86_410;
    private static final EventTime TIME = EventTime.of("ts").limitJumps(Duration.ofSeconds(60));

    private final Pipeline pipeline = Pipeline.named("jumps");
    private final MemorySink passed = Sinks.memory();
    private final MemorySink diverted = Sinks.memory();
    private final List<BadRecord> reported = new ArrayList<>();
    private final AtomicLong clock = new AtomicLong();
    private final JobOptions.Builder inline =
            JobOptions.builder().inline().clock(clock::get).divertBadRecords(reported::add);

    @Test
    void oneFarFutureRowIsDivertedAndMakesNothingLate() {
        input(TIME);
        try (Job job = pipeline.start(inline.build())) {
            publish(job, 8, 9, 10, TOMORROW, 11);
            assertThat(times(passed)).isEqualTo("8 9 10 11");
            assertThat(times(diverted)).isEmpty();
            publish(job, 12);
            assertThat(job.metrics().operator("in").watermark()).isEqualTo(12 * SECOND);
            assertThat(job.metrics().operator("in").badRecords()).isEqualTo(1);
        }
        assertThat(times(diverted)).isEqualTo("86410");
        assertThat(reported)
                .singleElement()
                .extracting(BadRecord::reason)
                .asString()
                .contains("1970-01-02T00:00:10Z", "1m ahead");
    }

    @ParameterizedTest
    @CsvSource({
        "10 86410 11 12,                10 11 12,                      86410",
        "86410 10 11 12,                10 11 12,                      86410",
        "1 2 3 86410 86411 4 5,         1 2 3 4 5,                     86410 86411",
        "1 2 3 86411 86410 86412,       1 2 3 86411 86410 86412,       ''",
        "1 2 3 86410 4 86411 86412,     1 2 3 4 86410 86411 86412,     ''",
        "1 2 3 999999 86410 86411 86412, 1 2 3 86410 86411 86412,      999999",
        "1 2 3 63 124,                  1 2 3 63 124,                  ''",
        "1 2 3 86410 4,                 1 2 3 4,                       86410",
        "10,                            10,                            ''"
    })
    void laterRowsOrTheEndOfInputDecide(String given, String accepted, String leftOut) {
        input(TIME);
        try (Job job = pipeline.start(inline.build())) {
            publish(
                    job,
                    Arrays.stream(given.split(" ")).mapToLong(Long::parseLong).toArray());
            job.finish();
        }
        assertThat(times(passed)).isEqualTo(accepted);
        assertThat(times(diverted)).isEqualTo(leftOut);
    }

    @Test
    void aWatermarkThatReachesAHeldRowSendsItFirst() {
        minutes(input(TIME)).to(Sinks.memory());
        try (Job job = pipeline.start(inline.build())) {
            publish(job, 1, 2, 3, TOMORROW);
            job.publisher("in").heartbeat(100 * SECOND);
            assertThat(times(passed)).isEqualTo("1 2 3");
            job.publisher("in").watermark(2 * TOMORROW * SECOND);
            assertThat(times(passed)).isEqualTo("1 2 3 86410");
            assertThat(job.metrics().operator("minutes").rowsOut()).isEqualTo(2);
        }
    }

    @Test
    void theClockVouchesForALoneFirstRow() {
        minutes(input(TIME.followClock(Duration.ofSeconds(2)))).to(Sinks.memory());
        clock.set(1_018 * SECOND);
        try (Job job = pipeline.start(inline.build())) {
            publish(job, 1_018);
            job.poll();
            assertThat(times(passed)).isEqualTo("1018");
            clock.set(1_022 * SECOND);
            job.poll();
            assertThat(job.metrics().operator("minutes").rowsOut()).isEqualTo(1);
        }
    }

    @Test
    void publishersAreJudgedApartAndTimeNeverPassesAnIdleOnesHeldRow() {
        minutes(input(TIME)).to(Sinks.memory());
        try (Job job = pipeline.start(inline.publishers("in", "a", "b").build())) {
            Publisher a = job.publisher("in", "a");
            Publisher b = job.publisher("in", "b");
            Stream.of(1, 2, 3).forEach(second -> a.publish(at(second)));
            b.publish(at(4));
            b.publish(at(TOMORROW));
            Stream.of(5, 6).forEach(second -> a.publish(at(second)));
            b.idle();
            assertThat(times(passed)).isEqualTo("1 2 3 4 5 6");
            Stream.of(90_000, 90_001, 90_002).forEach(second -> a.publish(at(second)));
            assertThat(times(passed)).isEqualTo("1 2 3 4 5 6 90000 86410 90001 90002");
            assertThat(job.metrics().operator("minutes").lateRows()).isZero();
        }
    }

    @Test
    void aDeleteNeverOvertakesItsHeldRowAndIsNotKeptBehindAWatermark() {
        List<String> changes = new ArrayList<>();
        input(TIME)
                .upsertBy("symbol")
                .retainForever()
                .select("ts")
                .to(Sinks.changelog((row, context) -> changes.add(show(row))));
        try (Job job = pipeline.start(inline.build())) {
            Publisher in = job.publisher("in");
            in.heartbeat(0);
            in.publish(trade(TOMORROW, "X", 1, 1));
            in.delete(in.newRow().set(SYMBOL, "X"));
            in.publish(trade(TOMORROW + 1, "Y", 1, 1));
            in.publish(trade(TOMORROW + 2, "Z", 1, 1));
            in.publish(trade(9 * TOMORROW, "bad", 1, 1));
            in.delete(in.newRow().set(SYMBOL, "Y"));
            in.heartbeat((TOMORROW + 3) * SECOND);
        }
        assertThat(changes).containsExactly("86410", "DELETE 86410", "86411", "86412", "DELETE 86411");
        assertThat(show(diverted, "symbol")).containsExactly("bad");
    }

    @Test
    void aJumpDoesNotMoveABacktestsClock() {
        MemorySink clocks = Sinks.memory();
        input(TIME).select(col("ts"), processingTime().as("now")).to(clocks);
        List<Trades.Trade> trades =
                Stream.of(1L, 2L, 3L, TOMORROW, 4L, 5L).map(Trades::at).toList();
        pipeline.run(inline.source("in", source(trades, false)).build());
        assertThat(show(clocks, "ts", "now")).endsWith("4 4", "5 5");
        assertThat(times(diverted)).isEqualTo("86410");
    }

    @Test
    void stopsAndCrashesChangeNoDecisionAndLoseNoRow() {
        RowStream in = input(TIME);
        in.output("out");
        in.divertedJumps().output("diverted");
        Supplier<JobOptions> options = () -> options(settings -> {})
                .sink("diverted", disk.sink((row, context) -> show(row)))
                .inline()
                .build();
        Random random = new Random(5);
        List<String> good = new ArrayList<>();
        List<String> bad = new ArrayList<>();
        Job job = pipeline.start(options.get());
        long now = 0;
        for (int i = 0; i < 120; i++) {
            boolean isBad = i % 6 == 0 && random.nextBoolean();
            now += i % 6 == 3 && random.nextBoolean() ? TOMORROW : random.nextInt(30);
            Trades.Trade trade = trade(isBad ? now + 100 * TOMORROW : now, "s".repeat(1 + random.nextInt(20)), 1, i);
            (isBad ? bad : good).add("%d %s 1 %d".formatted(trade.ts() / SECOND, trade.symbol(), i));
            job.publisher("in").publish(trade);
            if (random.nextInt(3) == 0) {
                if (random.nextBoolean()) {
                    kill(job);
                } else {
                    job.close();
                }
                job = pipeline.start(options.get());
            }
        }
        job.finish();
        job.close();
        assertThat(out()).isEqualTo(good);
        assertThat(disk.texts("diverted")).isNotEmpty().isEqualTo(bad);
        assertThat(job.metrics().operator("in").badRecords()).isEqualTo(bad.size());
    }

    @Test
    void aRowThatIsHeldWhenTheLimitIsDroppedGoesWithTheNext() {
        input(TIME);
        try (Job job = pipeline.start(
                inline.checkpoints(disk.checkpoints(settings -> {})).build())) {
            publish(job, 1);
        }
        Pipeline unlimited = Pipeline.named("jumps");
        unlimited.input("in", SCHEMA, EventTime.of("ts")).to(passed);
        try (Job job = unlimited.start(inline.build())) {
            publish(job, 2);
        }
        assertThat(times(passed)).isEqualTo("1 2");
    }

    @Test
    void whatCouldGiveAWrongAnswerIsRefused() {
        RowStream in = pipeline.input("in", SCHEMA, TIME);
        assertThatThrownBy(in::asChangelog).hasMessageContaining("limitJumps");
        assertThatThrownBy(() -> TIME.limitJumps(Duration.ZERO)).hasMessageContaining("limit on jumps");
        assertThatThrownBy(() -> TIME.limitJumps(Duration.ofDays(1), 0)).hasMessageContaining("1 to 100");
        in.to(Sinks.reply());
        try (Job job = pipeline.start(inline.build())) {
            assertThatThrownBy(() -> job.publisher("in").call(row(1))).hasMessageContaining("limitJumps");
        }
    }

    private RowStream input(EventTime time) {
        RowStream in = pipeline.input("in", SCHEMA, time);
        in.to(passed);
        in.divertedJumps().to(diverted);
        return in;
    }

    private static String times(MemorySink sink) {
        return String.join(" ", show(sink, "ts"));
    }
}
