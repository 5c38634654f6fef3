package dev.tailrace.operators;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.operators.Readings.Reading;
import dev.tailrace.operators.test.TestJob;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class DeduplicateTest {
    @Property(tries = 40, seed = "1")
    void theFirstRowAfterEachQuietSpellIsKept(@ForAll long seed) {
        Random random = new Random(seed);
        List<Reading> input = Readings.random(random);
        long[] marks = Readings.watermarks(input);
        boolean byArrival = random.nextBoolean();
        boolean forgets = random.nextBoolean();
        long life = 1L + random.nextInt(8);
        Keep first = byArrival ? Keep.first().byArrival() : Keep.first();
        Keep keep = forgets ? first.timeToLive(Duration.ofNanos(life)) : first;
        List<Reading> rows = byArrival ? input : Readings.onTimeInOrder(input);
        Map<String, Long> latest = new HashMap<>();
        List<List<@Nullable Object>> expected = new ArrayList<>();
        for (int i = 0; i < rows.size(); i++) {
            Reading row = rows.get(i);
            long time = byArrival ? Math.max(row.ts(), marks[i]) : row.ts();
            Long before = latest.get(row.device());
            if (before == null || (forgets && time > before + life)) {
                expected.add(row.with());
            }
            latest.merge(row.device(), time, Math::max);
        }
        try (TestJob job =
                Readings.run(Readings.pipeline(in -> in.groupBy("device").deduplicate(keep)), input, random)) {
            assertThat(Readings.values(job.take("out"))).containsExactlyInAnyOrderElementsOf(expected);
            if (forgets) {
                job.expectNoState();
            }
        }
    }

    @Property(tries = 20, seed = "2")
    void theTableHoldsTheLastRowOfEachKey(@ForAll long seed) {
        Random random = new Random(seed);
        List<Reading> input = Readings.random(random);
        boolean byArrival = random.nextBoolean();
        Map<String, Reading> last = new HashMap<>();
        try (TestJob job = TestJob.of(Readings.pipeline(
                in -> in.groupBy("device").deduplicate(byArrival ? Keep.last().byArrival() : Keep.last())))) {
            for (Reading row : input) {
                last.merge(row.device(), row, (old, next) -> (byArrival || next.ts() >= old.ts()) ? next : old);
                job.publish("in", row).expectTable("out", List.copyOf(last.values()));
                if (random.nextInt(15) == 0) {
                    job.restore();
                }
            }
        }
    }

    @Test
    void aForgottenLastRowIsDeletedButNotByTheEndOfInput() {
        Reading a = new Reading(3, "a", 1L, "");
        Reading b = new Reading(4, "b", 1L, "");
        try (TestJob job = TestJob.of(Readings.pipeline(
                        in -> in.groupBy("device").deduplicate(Keep.last().timeToLive(Duration.ofNanos(10)))))
                .restoringAfterEveryStep()) {
            job.publish("in", 1, "a", 1, "")
                    .publish("in", a)
                    .publish("in", b)
                    .watermark(13)
                    .expectTable("out", a, b)
                    .watermark(14)
                    .expectTable("out", b)
                    .finish()
                    .expectTable("out", b)
                    .expectNoState();
        }
    }

    @Property(tries = 20, seed = "3")
    void reorderingIsAStableSortOfTheRowsThatAreOnTime(@ForAll long seed) {
        Random random = new Random(seed);
        List<Reading> input = Readings.random(random);
        List<Reading> sorted = Readings.onTimeInOrder(input);
        Pipeline pipeline = Readings.pipeline(in -> {
            RowStream ordered = in.groupBy().inEventTimeOrder();
            ordered.lateRows().output("late");
            return ordered;
        });
        try (TestJob job = Readings.run(pipeline, input, random)) {
            job.expect("out", sorted).expectNoState();
            assertThat(job.take("late")).hasSize(input.size() - sorted.size());
        }
    }
}
