package dev.tailrace.operators;

import static dev.tailrace.operators.Aggregates.count;
import static dev.tailrace.operators.Trades.SECOND;
import static dev.tailrace.operators.test.TestRow.row;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tailrace.core.io.Sink;
import dev.tailrace.core.job.Job;
import dev.tailrace.core.job.JobOptions;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.Schema;
import dev.tailrace.operators.test.TestJob;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CompleteModeTest extends Restarts {
    private static final Schema STOCK =
            Schema.builder().string("item").int64("qty").build();

    private static TestJob changelog(boolean restoring, String... key) {
        Pipeline pipeline = Pipeline.named("stock");
        pipeline.input("in", STOCK).asChangelog(key).output("out");
        return TestJob.of(pipeline).restoringAfterEveryStep(restoring).complete("out", ofSeconds(10));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void sendsTheWholeTableAtEachIntervalAndAtTheEnd(boolean restoring) {
        TestJob job = changelog(restoring, "item")
                .startingAt(1_003 * SECOND)
                .publish("in", "pear", 1)
                .publish("in", "apple", 2)
                .update("in", row("pear", 1), row("pear", 3))
                .clock(1_010 * SECOND - 1);
        assertThat(job.takeTables("out")).isEmpty();
        job.clock(1_010 * SECOND)
                .expect("out", row("pear", 3), row("apple", 2))
                .clock(ofSeconds(1_000_000))
                .expect("out", row("pear", 3), row("apple", 2))
                .delete("in", "pear", 3)
                .delete("in", "apple", 2)
                .clock(ofSeconds(10));
        assertThat(job.takeTables("out")).containsExactly(List.of());
        job.publish("in", "fig", 4).finish().expect("out", row("fig", 4));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aTableWithNoKeyKeepsItsDuplicates(boolean restoring) {
        Random random = new Random(3);
        TestJob job = changelog(restoring);
        List<Object> held = new ArrayList<>();
        for (int step = 0; step < 400; step++) {
            Object row = row("an item with a long name " + random.nextInt(3), random.nextInt(2));
            int choice = held.isEmpty() ? 0 : random.nextInt(4);
            if (choice == 0) {
                held.add(row);
                job.publish("in", row);
            } else if (choice == 1) {
                job.delete("in", held.remove(random.nextInt(held.size())));
            } else if (choice == 2) {
                job.update("in", held.set(random.nextInt(held.size()), row), row);
            } else {
                job.clock(ofSeconds(10)).expectTable("out", held);
            }
        }
        job.finish().expectTable("out", held);
    }

    @Test
    void threadsAndACrashDoNotChangeTheLastTable() {
        List<Trades.Trade> trades = Trades.random(new Random(5), 300);
        Map<String, Integer> counts = new LinkedHashMap<>();
        trades.forEach(trade -> counts.merge(trade.symbol(), 1, Integer::sum));
        Pipeline pipeline = pipeline(rows -> rows.groupBy("symbol").aggregate(count().as("n")));
        AtomicReference<List<Row>> last = new AtomicReference<>();
        IntFunction<Job> start = stages -> pipeline.start(JobOptions.builder()
                .parallelism(stages)
                .checkpoints(disk.checkpoints(settings -> {}))
                .sink("out", Sinks.complete(Duration.ofMillis(1), last::set))
                .build());

        Job first = start.apply(3);
        trades.subList(0, 100).forEach(first.publisher("in")::publish);
        first.checkpoint();
        trades.subList(100, 200).forEach(first.publisher("in")::publish);
        Trades.awaitUntil(() -> first.publisher("in").safe() == 200);
        kill(first);
        try (Job second = start.apply(2)) {
            trades.subList(200, 300).forEach(second.publisher("in")::publish);
            second.finish();
        }
        assertThat(last.get().stream().map(Trades::show))
                .containsExactlyElementsOf(counts.keySet().stream()
                        .map(symbol -> symbol + " " + counts.get(symbol))
                        .toList());
    }

    @Test
    void windowsMustNeverExpire() {
        Function<Windows, TestJob> job = windows -> TestJob.of(pipeline(rows -> rows.groupBy("symbol")
                        .window(windows)
                        .aggregate(count().as("n"))
                        .select("symbol", "n")))
                .restoringAfterEveryStep()
                .complete("out", ofSeconds(1));
        assertThatThrownBy(job.apply(Windows.tumbling(ofSeconds(60)))::finish)
                .hasMessageContainingAll("'out'", "neverExpire()");
        job.apply(Windows.tumbling(ofSeconds(60)).neverExpire())
                .publish("in", Trades.at(1))
                .publish("in", Trades.at(900))
                .publish("in", Trades.at(2))
                .finish()
                .expectTable("out", row("A", 2), row("A", 1));
    }

    @Test
    void whatCannotWorkIsRefused() {
        Sink sink = Sinks.complete(ofSeconds(1), table -> {});
        assertThatThrownBy(() -> Sinks.complete(Duration.ZERO, table -> {})).hasMessageContaining("interval");
        Pipeline pipeline = Pipeline.named("two");
        RowStream rows = pipeline.input("in", STOCK);
        rows.to(sink);
        rows.to(Sinks.memory());
        assertThatThrownBy(() -> pipeline.start(JobOptions.builder()
                        .checkpoints(disk.checkpoints(settings -> {}))
                        .build()))
                .hasMessageContaining("output(name)");
    }
}
