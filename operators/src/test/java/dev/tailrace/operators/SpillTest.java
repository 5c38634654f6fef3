package dev.tailrace.operators;

import static dev.tailrace.operators.Aggregates.last;
import static dev.tailrace.operators.Aggregates.sum;
import static dev.tailrace.operators.Trades.trade;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.core.job.Job;
import dev.tailrace.core.job.JobOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SpillTest extends Restarts {
    private static final int KEYS = 30_000;

    @Test
    void stateManyTimesItsBudgetGivesTheRightResultAcrossCheckpointsAndARestart(@TempDir Path folder)
            throws IOException {
        Pipeline pipeline = pipeline(trades -> trades.groupBy("symbol")
                .window(Windows.tumbling(ofSeconds(60)))
                .aggregate(sum("qty").as("qty"), last("symbol").as("name"))
                .select("name", "qty"));
        Random random = new Random(1);
        Map<String, Long> expected = new HashMap<>();
        for (int parallelism : new int[] {2, 1}) {
            JobOptions options = options(settings -> settings.interval = ofMillis(20))
                    .parallelism(parallelism)
                    .stateBudget(400_000)
                    .spillTo(folder)
                    .build();
            try (Job job = pipeline.start(options)) {
                for (int i = 0; i < KEYS; i++) {
                    String symbol = (i % 9 == 0 ? "A-LONG-SYMBOL-" : "K") + random.nextInt(KEYS);
                    job.publisher("in").publish(trade(0, symbol, 1, i));
                    expected.merge(symbol, (long) i, Long::sum);
                }
                if (parallelism == 1) {
                    job.finish();
                }
            }
        }
        assertThat(out().stream().sorted())
                .containsExactlyElementsOf(expected.entrySet().stream()
                        .map(entry -> entry.getKey() + " " + entry.getValue())
                        .sorted()
                        .toList());
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void anInterruptOfTheOwnerDoesNotSpoilTheSpillFile(@TempDir Path folder) {
        try (Job job = pipeline(Restarts::totals)
                .start(options(settings -> {})
                        .inline()
                        .stateBudget(1 << 16)
                        .spillTo(folder)
                        .build())) {
            Thread.currentThread().interrupt();
            IntStream.range(0, 10_000).forEach(key -> job.publisher("in").publish(trade(0, "K" + key % 5_000, 1, 1)));
            assertThat(Thread.interrupted()).isTrue();
        }
        assertThat(out()).hasSize(15_000).endsWith("UPDATE_AFTER 2");
    }

    @Test
    void aFailureInSpiteOfSpillingSaysWhatCannotSpill(@TempDir Path folder) {
        Job job = pipeline(Restarts::minutes)
                .start(JobOptions.builder()
                        .inline()
                        .sink("out", (row, context) -> {})
                        .stateBudget(1 << 16)
                        .spillTo(folder)
                        .build());

        refused(
                () -> IntStream.range(0, 3)
                        .forEach(key -> job.publisher("in").publish(trade(0, key + "K".repeat(40_000), 1, 1))),
                "Raise stateBudget, since entries over 32 KiB cannot spill.");
    }

    @Test
    void withNoSpillingTheFailureNamesTheOperatorAndFreedEntriesAreReused() {
        Job job = pipeline(Restarts::minutes)
                .start(JobOptions.builder()
                        .inline()
                        .sink("out", (row, context) -> {})
                        .stateBudget(200_000)
                        .build());
        IntStream.range(0, KEYS).forEach(key -> job.publisher("in").publish(trade(key, "K" + key, 1, 1)));

        refused(
                () -> IntStream.range(0, KEYS)
                        .forEach(key -> job.publisher("in").publish(trade(KEYS, "K" + key, 1, 1))),
                "in 'minutes'",
                "200,000 bytes",
                "spillTo");
    }
}
