package dev.tailrace.operators;

import static dev.tailrace.operators.Aggregates.*;
import static dev.tailrace.operators.Aggregates.avg;
import static dev.tailrace.operators.Aggregates.count;
import static dev.tailrace.operators.Aggregates.countDistinct;
import static dev.tailrace.operators.Aggregates.first;
import static dev.tailrace.operators.Aggregates.last;
import static dev.tailrace.operators.Aggregates.max;
import static dev.tailrace.operators.Aggregates.min;
import static dev.tailrace.operators.Aggregates.stddev;
import static dev.tailrace.operators.Aggregates.sum;
import static dev.tailrace.operators.Expressions.*;
import static dev.tailrace.operators.Expressions.col;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.Schema;
import dev.tailrace.operators.Readings.Reading;
import dev.tailrace.operators.test.TestJob;
import dev.tailrace.operators.test.TestRow;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.assertj.core.data.Offset;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class RollingTest {
    private static final long NEVER = 1_000_000;

    @Property(tries = 120, seed = "1")
    void everyFrameEqualsBruteForce(@ForAll long seed) {
        Random random = new Random(seed);
        List<Reading> input = Readings.random(random);
        int form = random.nextInt(4);
        int size = 1 + random.nextInt(6);
        boolean byArrival = random.nextInt(3) == 0;
        boolean merges = random.nextBoolean();
        boolean lags = random.nextBoolean();
        int lag = random.nextInt(4);
        long life = random.nextBoolean() ? NEVER : 1L + random.nextInt(12);
        Rolling plain = List.of(
                        Rolling.lastRows(size),
                        Rolling.range(Duration.ofNanos(size - 1L)),
                        Rolling.allRows(),
                        Rolling.allTime())
                .get(form);
        Rolling paced = byArrival ? plain.byArrival() : plain;
        Rolling frame = life == NEVER ? paced : paced.timeToLive(Duration.ofNanos(life));
        List<Aggregate> columns = new ArrayList<>(List.of(
                count(), sum("level"), min("level"), max("note"), first("note"), last("level"), countDistinct("note")));
        if (lags) {
            columns.add(0, Rolling.lag(col("note"), lag, col("device")));
            columns.add(Rolling.lag("level"));
        }
        if (merges) {
            columns.add(UserAggregates.ends().of("note"));
        }

        List<Reading> rows = byArrival ? input : Readings.onTimeInOrder(input);
        long[] marks = Readings.watermarks(input);
        long[] times = new long[rows.size()];
        Map<String, List<Integer>> lives = new HashMap<>();
        List<List<@Nullable Object>> expected = new ArrayList<>();
        for (int i = 0; i < rows.size(); i++) {
            Reading row = rows.get(i);
            List<Integer> past = lives.computeIfAbsent(row.device(), unused -> new ArrayList<>());
            long latest = past.isEmpty() ? -NEVER / 2 : times[past.get(past.size() - 1)];
            long time = byArrival ? Math.max(Math.max(row.ts(), marks[i]), latest) : row.ts();
            times[i] = time;
            if (time > latest + life) {
                past.clear();
            }
            past.add(i);
            List<Reading> seen = new ArrayList<>(past.stream()
                    .skip(form == 0 ? Math.max(0, past.size() - size) : 0)
                    .filter(j -> form != 1 || times[j] > time - size)
                    .map(rows::get)
                    .toList());
            if (form % 2 == 1 && !byArrival) {
                rows.stream()
                        .skip(i + 1L)
                        .filter(peer -> peer.ts() == time && peer.device().equals(row.device()))
                        .forEach(seen::add);
            }
            List<@Nullable Object> values = row.with();
            if (lags) {
                values.add(
                        past.size() > lag
                                ? rows.get(past.get(past.size() - 1 - lag)).note()
                                : row.device());
            }
            addAggregates(seen, values);
            if (lags) {
                values.add(past.size() > 1 ? rows.get(past.get(past.size() - 2)).level() : null);
            }
            if (merges) {
                List<String> notes = seen.stream().map(Reading::note).toList();
                values.add(Collections.min(notes, Comparator.comparingInt(String::length))
                        + Collections.max(notes, Comparator.comparingInt(String::length)));
            }
            expected.add(values);
        }

        Pipeline pipeline =
                Readings.pipeline(in -> in.groupBy("device").rolling(frame, columns.toArray(Aggregate[]::new)));
        try (TestJob job = Readings.run(pipeline, input, random)) {
            assertThat(byDevice(Readings.values(job.take("out")))).isEqualTo(byDevice(expected));
            boolean freed = life != NEVER || (form == 1 && !lags);
            assertThat(pipeline.explain().contains("no bound")).isEqualTo(!freed);
            if (freed) {
                job.expectNoState();
            }
        }
    }

    @Test
    void neitherNaNNorRoundingOutlivesItsRow() {
        assertThat(lastResult(Rolling.lastRows(2), avg("x"), 1, Double.NaN, 3, 5))
                .isEqualTo(4.0);
        assertThat(lastResult(Rolling.lastRows(2), sum("x"), 1e17, 1, 1)).isEqualTo(2.0);
        assertThat(lastResult(Rolling.lastRows(3), stddev("x"), 1, 2, 3, 3, 3)).isEqualTo(0.0);
    }

    @Test
    void aSketchRolls() {
        assertThat(lastResult(Rolling.lastRows(3), Approximate.countDistinct("x"), 1, 2, 3, 4, 5, 5))
                .isEqualTo(2L);
    }

    @Test
    void anEmaByWeightIgnoresItsFrameAndNaN() {
        assertThat(lastResult(Rolling.lastRows(1), Rolling.ema(col("x"), 0.25), 8, Double.NaN, 16, 2))
                .isEqualTo(8.0);
    }

    @Property(tries = 10, seed = "2")
    void anEmaByHalfLifeIsTheWeightedMeanInAnyOrderOfArrival(@ForAll long seed) {
        Random random = new Random(seed);
        List<Reading> input = Readings.random(random);
        Pipeline pipeline = Readings.pipeline(in -> in.groupBy()
                .rolling(
                        Rolling.allRows().byArrival(),
                        Rolling.ema(col("level"), Duration.ofNanos(7)).as("ema")));
        try (TestJob job = Readings.run(pipeline, input, random)) {
            List<Row> results = job.take("out");
            double total = 0;
            double weights = 0;
            for (int i = 0; i < input.size(); i++) {
                Long level = input.get(i).level();
                if (level != null) {
                    double weight = Math.pow(2, input.get(i).ts() / 7.0);
                    total += weight * level;
                    weights += weight;
                }
                Object ema = results.get(i).getObject("ema");
                if (weights == 0) {
                    assertThat(ema).isNull();
                } else {
                    assertThat((Double) ema).isCloseTo(total / weights, Offset.offset(1e-9));
                }
            }
        }
    }

    @Test
    void aRowWaitsUntilTheWatermarkIsPastItAndAQuietKeyIsFreed() {
        Pipeline pipeline = Readings.pipeline(in -> {
            RowStream rolled = in.groupBy("device").rolling(Rolling.range(Duration.ofNanos(10)), count());
            rolled.lateRows().select("note").output("late");
            return rolled.groupBy()
                    .window(Windows.tumbling(Duration.ofNanos(6)))
                    .aggregate(sum("count"))
                    .select("sum_count");
        });
        try (TestJob job = TestJob.of(pipeline).restoringAfterEveryStep()) {
            job.publish("in", 5, "a", 1, "first")
                    .watermark(5)
                    .publish("in", 5, "a", 1, "peer")
                    .publish("in", 4, "a", 1, "late")
                    .expect("late", TestRow.row("late"))
                    .expectNothing("out")
                    .watermark(6)
                    .expect("out", TestRow.row(4))
                    .watermark(16)
                    .expectNoState();
        }
    }

    @Test
    void aRangeWithNoEventTimeGoesByTheClock() {
        Pipeline pipeline = Pipeline.named("clock");
        pipeline.input("in", Schema.builder().int64("x").build())
                .groupBy()
                .rolling(Rolling.range(Duration.ofSeconds(1)), sum("x"))
                .output("out");
        try (TestJob job = TestJob.of(pipeline).restoringAfterEveryStep()) {
            job.publish("in", 1)
                    .clock(Duration.ofMillis(600))
                    .publish("in", 2)
                    .clock(Duration.ofMillis(600))
                    .publish("in", 4)
                    .expect("out", TestRow.row(1, 1), TestRow.row(2, 3), TestRow.row(4, 6))
                    .clock(Duration.ofSeconds(2))
                    .expectNoState();
        }
    }

    @Test
    void mistakesAreRefused() {
        GroupedStream rows = Pipeline.named("bad").input("in", Readings.SCHEMA).groupBy("device");
        assertThatThrownBy(() -> rows.rolling(Rolling.allRows(), count().as("note")))
                .hasMessageContaining("already has a column 'note'");
        assertThatThrownBy(() -> rows.rolling(Rolling.allRows(), Rolling.ema(col("level"), Duration.ofSeconds(1))))
                .hasMessageContaining("needs event time");
        assertThatThrownBy(() -> rows.aggregate(count()).groupBy().rolling(Rolling.allRows(), sum("count")))
                .hasMessageContaining("append-only");
        assertThatThrownBy(() -> rows.aggregate(count()).groupBy().aggregate(Rolling.lag("count")))
                .hasMessageContaining("one by one");
        assertThatThrownBy(() -> Rolling.lastRows(0)).hasMessageContaining("1 or more");
        assertThatThrownBy(() -> Rolling.ema(col("level"), Double.NaN)).hasMessageContaining("above 0");
    }

    private static void addAggregates(List<Reading> frame, List<@Nullable Object> values) {
        List<Long> levels =
                frame.stream().map(Reading::level).filter(Objects::nonNull).toList();
        List<String> notes = frame.stream().map(Reading::note).toList();
        values.add((long) frame.size());
        values.add(levels.stream().reduce(Long::sum).orElse(null));
        values.add(levels.stream().min(Long::compare).orElse(null));
        values.add(Collections.max(notes));
        values.add(notes.get(0));
        values.add(levels.isEmpty() ? null : levels.get(levels.size() - 1));
        values.add(notes.stream().distinct().count());
    }

    private static Map<String, List<List<@Nullable Object>>> byDevice(List<List<@Nullable Object>> rows) {
        return rows.stream().collect(Collectors.groupingBy(row -> String.valueOf(row.get(1))));
    }

    private static @Nullable Object lastResult(Rolling frame, Aggregate aggregate, double... values) {
        Pipeline pipeline = Pipeline.named("floats");
        pipeline.input("in", Schema.builder().float64("x").build())
                .groupBy()
                .rolling(frame, aggregate.as("y"))
                .output("out");
        try (TestJob job = TestJob.of(pipeline)) {
            Arrays.stream(values).forEach(value -> job.publish("in", value));
            return job.take("out").get(values.length - 1).getObject("y");
        }
    }
}
