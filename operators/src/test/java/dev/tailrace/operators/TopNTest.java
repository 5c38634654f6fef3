package dev.tailrace.operators;

import static dev.tailrace.operators.Aggregates.*;
import static dev.tailrace.operators.Aggregates.sum;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tailrace.core.io.OutputMode;
import dev.tailrace.core.job.EventTime;
import dev.tailrace.core.row.ChangeKind;
import dev.tailrace.core.row.Row;
import dev.tailrace.operators.Readings.Reading;
import dev.tailrace.operators.test.TestJob;
import dev.tailrace.operators.test.TestRow;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class TopNTest {
    private record Choice(TopN top, int limit, boolean ranked, Comparator<Reading> order) {
        static Choice random(Random random) {
            int limit = 1 + random.nextInt(4);
            boolean descending = random.nextBoolean();
            boolean nullsFirst = random.nextBoolean();
            boolean ranked = random.nextBoolean();
            TopN top = descending
                    ? TopN.of(limit).descending("level")
                    : TopN.of(limit).ascending("level");
            top = (nullsFirst ? top.nullsFirst() : top).ascending("note");
            Comparator<Reading> byLevel = Comparator.comparingLong(row -> {
                Long level = row.level();
                return level == null ? (nullsFirst ? -99 : 99) : descending ? -level : level;
            });
            return new Choice(ranked ? top.rankAs("rank") : top, limit, ranked, byLevel.thenComparing(Reading::note));
        }

        List<List<@Nullable Object>> best(List<Reading> rows, Object... bounds) {
            List<List<@Nullable Object>> best = new ArrayList<>();
            for (List<Reading> group : rows.stream()
                    .collect(Collectors.groupingBy(Reading::device))
                    .values()) {
                long rank = 0;
                for (Reading row : group.stream().sorted(order).limit(limit).toList()) {
                    List<@Nullable Object> values = row.with(bounds);
                    if (ranked) {
                        values.add(++rank);
                    }
                    best.add(values);
                }
            }
            return best;
        }
    }

    @Property(tries = 80, seed = "1")
    void everyChangeGivesExactlyTheDifferenceBetweenTwoTops(@ForAll long seed) {
        Random random = new Random(seed);
        Choice choice = Choice.random(random);
        boolean updating = random.nextBoolean();
        Pipeline pipeline = Readings.pipeline(
                in -> (updating ? in.asChangelog() : in).groupBy("device").top(choice.top()));
        List<Reading> live = new ArrayList<>();
        try (TestJob job = TestJob.of(pipeline)) {
            for (Reading row : Readings.random(random)) {
                List<List<@Nullable Object>> before = choice.best(live);
                if (updating && !live.isEmpty() && random.nextInt(3) == 0) {
                    Reading old = live.remove(live.lastIndexOf(live.get(random.nextInt(live.size()))));
                    job.update("in", old, row);
                } else {
                    job.publish("in", row);
                }
                live.add(row);
                expectDifference(job, before, choice.best(live));
                if (random.nextInt(15) == 0) {
                    job.restore();
                }
            }
            while (updating && !live.isEmpty()) {
                List<List<@Nullable Object>> before = choice.best(live);
                job.delete("in", live.remove(live.lastIndexOf(live.get(random.nextInt(live.size())))));
                expectDifference(job, before, choice.best(live));
            }
            if (updating) {
                job.delete("in", new Reading(0, "a", 1L, "never added"))
                        .expectNothing("out")
                        .expectNoState();
            }
        }
    }

    @Test
    void aRowThatKeepsItsKeyIsUpdatedAndOneThatLeftCanComeBack() {
        Pipeline pipeline = Readings.pipeline(in -> in.groupBy("device")
                .aggregate(sum("level").as("score"))
                .groupBy()
                .top(TopN.of(2).descending("score")));
        assertThat(pipeline.explain()).contains("no bound");
        try (TestJob job = TestJob.of(pipeline).mode("out", OutputMode.UPDATE).restoringAfterEveryStep()) {
            job.publish("in", 0, "a", 5, "")
                    .publish("in", 0, "b", 4, "")
                    .publish("in", 0, "c", 3, "")
                    .expect("out", TestRow.row("a", 5), TestRow.row("b", 4))
                    .publish("in", 0, "b", 2, "")
                    .expect("out", TestRow.updateAfter("b", 6))
                    .publish("in", 0, "a", -4, "")
                    .expect("out", TestRow.delete("a", 5), TestRow.row("c", 3));
        }
    }

    @Property(tries = 40, seed = "2")
    void theTopOfEachWindowEqualsBruteForce(@ForAll long seed) {
        Random random = new Random(seed);
        Choice choice = Choice.random(random);
        List<Reading> input = Readings.random(random).stream()
                .map(row -> new Reading(row.ts() * 1000, row.device(), row.level(), row.note()))
                .toList();
        long[] marks = Readings.watermarks(input);
        int slide = random.nextBoolean() ? 6000 : 2000;
        Windows windows = slide == 6000
                ? Windows.tumbling(Duration.ofNanos(6000))
                : Windows.sliding(Duration.ofNanos(6000), Duration.ofNanos(2000));
        List<List<@Nullable Object>> expected = new ArrayList<>();
        LongStream.iterate(-60_000, start -> start < 1_500_000, start -> start + slide)
                .forEach(start -> expected.addAll(choice.best(
                        IntStream.range(0, marks.length)
                                .filter(i -> marks[i] < start + 6000)
                                .mapToObj(input::get)
                                .filter(row -> row.ts() >= start && row.ts() < start + 6000)
                                .toList(),
                        start,
                        start + 6000)));
        try (TestJob job = Readings.run(
                Readings.pipeline(in -> in.groupBy("device").window(windows).top(choice.top())), input, random)) {
            assertThat(Readings.values(job.take("out"))).containsExactlyInAnyOrderElementsOf(expected);
            job.expectNoState();
        }
    }

    @Test
    void theResultsOfAWindowAreRankedByTheWatermarkThatFiresIt() {
        Pipeline pipeline = Readings.pipeline(in -> in.groupBy("device")
                .window(Windows.tumbling(Duration.ofNanos(10)))
                .aggregate(sum("level").as("units"))
                .groupBy("window_start", "window_end")
                .topPerWindow(TopN.of(2).descending("units").ascending("device").rankAs("rank"))
                .select("device", "units", "rank"));
        try (TestJob job = TestJob.of(pipeline).mode("out", OutputMode.APPEND).restoringAfterEveryStep()) {
            job.publish("in", 1, "c", 3, "")
                    .publish("in", 2, "b", 3, "")
                    .publish("in", 3, "a", 1, "")
                    .publish("in", 11, "d", 9, "")
                    .publish("in", 9, "a", 4, "")
                    .expectNothing("out")
                    .watermark(10)
                    .expect("out", TestRow.row("a", 5, 1), TestRow.row("b", 3, 2))
                    .watermark(20)
                    .expect("out", TestRow.row("d", 9, 1))
                    .expectNoState();
        }
    }

    @Test
    void mistakesAreRefused() {
        GroupedStream rows = Pipeline.named("bad")
                .input("in", Readings.SCHEMA, EventTime.of("ts"))
                .groupBy("device");
        TopN top = TopN.of(1).ascending("level");
        assertThatThrownBy(() -> rows.top(TopN.of(1))).hasMessageContaining("needs an order");
        assertThatThrownBy(() -> rows.top(top.ascending("nope"))).hasMessageContaining("nope");
        assertThatThrownBy(() -> rows.top(top.rankAs("note"))).hasMessageContaining("already has one");
        assertThatThrownBy(() -> rows.topPerWindow(top)).hasMessageContaining("window_end");
        assertThatThrownBy(() ->
                        rows.window(Windows.sessions(Duration.ofSeconds(1))).top(top))
                .hasMessageContaining("fixed bounds");
    }

    private static void expectDifference(
            TestJob job, List<List<@Nullable Object>> before, List<List<@Nullable Object>> after) {
        List<List<@Nullable Object>> gone = new ArrayList<>();
        List<List<@Nullable Object>> come = new ArrayList<>(after);
        for (List<@Nullable Object> row : before) {
            if (!come.remove(row)) {
                gone.add(row);
            }
        }
        List<Row> changes = job.take("out");
        Predicate<Row> adds = row -> row.kind() == ChangeKind.INSERT || row.kind() == ChangeKind.UPDATE_AFTER;
        assertThat(Readings.values(changes.stream().filter(adds).toList())).containsExactlyInAnyOrderElementsOf(come);
        assertThat(Readings.values(changes.stream().filter(adds.negate()).toList()))
                .containsExactlyInAnyOrderElementsOf(gone);
    }
}
