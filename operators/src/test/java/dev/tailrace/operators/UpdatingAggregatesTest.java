package dev.tailrace.operators;

import static dev.tailrace.operators.Aggregates.count;
import static dev.tailrace.operators.Aggregates.max;
import static dev.tailrace.operators.Aggregates.min;
import static dev.tailrace.operators.Aggregates.sum;
import static dev.tailrace.operators.Expressions.col;
import static dev.tailrace.operators.test.TestRow.delete;
import static dev.tailrace.operators.test.TestRow.row;
import static dev.tailrace.operators.test.TestRow.updateAfter;
import static dev.tailrace.operators.test.TestRow.updateBefore;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.core.job.Job;
import dev.tailrace.core.row.Schema;
import dev.tailrace.operators.test.TestJob;
import dev.tailrace.operators.test.TestRow;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/** Aggregates over streams that withdraw their rows. */
class UpdatingAggregatesTest {
    record Fill(long id, String book, long qty) {}

    private final Pipeline pipeline = Pipeline.named("updating");
    private final RowStream input = pipeline.input("fills", Schema.of(Fill.class));

    @Test
    void anAmendedFillShowsNoTotalThatNeverExisted() {
        RowStream books = input.upsertBy("id")
                .retainForever()
                .groupBy("book")
                .aggregate(sum("qty").as("qty"));
        books.output("books");
        books.groupBy().aggregate(sum("qty")).output("firm");
        TestJob job = TestJob.of(pipeline).restoringAfterEveryStep();

        job.publish("fills", new Fill(1, "A", 100)).publish("fills", new Fill(1, "A", 120));
        job.expect("books", row("A", 100L), updateBefore("A", 100L), updateAfter("A", 120L));
        job.expect("firm", row(100L), updateBefore(100L), updateAfter(120L));

        job.publish("fills", new Fill(1, "B", 120));
        job.expectInAnyOrder("books", delete("A", 120L), row("B", 120L)).expectNothing("firm");

        job.step("fills", fills -> fills.delete(fills.newRow().setObject("id", 1L)));
        job.expect("firm", delete(120L)).expectNoState();
    }

    @Test
    void aWithdrawalThatFindsNoRowIsCountedAndNoCountGoesBelowZero() {
        input.asChangelog().groupBy("book").aggregate(count()).named("counts").output("out");
        TestJob job = TestJob.of(pipeline).restoringAfterEveryStep();
        job.step("fills", fills -> fills.delete(new Fill(1, "A", 1)))
                .expectNothing("out")
                .expectNoState();
        job.publish("fills", new Fill(2, "A", 1)).expect("out", row("A", 1L));
        assertThat(job.metrics().operator("counts").skippedRows()).isEqualTo(1);
    }

    @Property(tries = 40, seed = "45")
    void filteredAggregatesOfAggregatesEqualTheBatchAfterEveryChange(@ForAll long seed) {
        Pipeline fresh = Pipeline.named("updating");
        fresh.input("fills", Schema.of(Fill.class))
                .upsertBy("id")
                .retainForever()
                .where(col("qty").ne(3))
                .groupBy("book")
                .aggregate(count().as("fills"), max("qty").as("largest"))
                .where(col("largest").gt(1))
                .groupBy("fills")
                .aggregate(count(), min("book"), sum("largest"))
                .output("out");
        TestJob job = TestJob.of(fresh).restoringAfterEveryStep(seed % 3 == 0);
        Random random = new Random(seed);
        Map<Long, Fill> held = new HashMap<>();
        for (int step = 0; step < 80; step++) {
            Fill fill = new Fill(random.nextInt(15), "book number " + random.nextInt(6), random.nextInt(8));
            if (random.nextInt(4) == 0) {
                held.remove(fill.id());
                job.step("fills", fills -> fills.delete(fills.newRow().setObject("id", fill.id())));
            } else {
                held.put(fill.id(), fill);
                job.publish("fills", fill);
            }
            job.expectTable("out", batch(held.values()));
        }
    }

    private static List<TestRow> batch(Collection<Fill> fills) {
        Map<Integer, TreeMap<String, Long>> bySize = new HashMap<>();
        fills.stream()
                .filter(fill -> fill.qty() != 3)
                .collect(Collectors.groupingBy(Fill::book))
                .forEach((book, rows) -> {
                    long largest = rows.stream().mapToLong(Fill::qty).max().orElseThrow();
                    if (largest > 1) {
                        bySize.computeIfAbsent(rows.size(), size -> new TreeMap<>())
                                .put(book, largest);
                    }
                });
        return bySize.entrySet().stream()
                .map(books -> row(
                        (long) books.getKey(),
                        (long) books.getValue().size(),
                        books.getValue().firstKey(),
                        books.getValue().values().stream()
                                .mapToLong(Long::longValue)
                                .sum()))
                .toList();
    }

    @Test
    void aggregateChangesIsSilentWhileTheResultStands() {
        Pipeline pipeline = Pipeline.named("highs");
        MemorySink highs = Sinks.memory();
        pipeline.input("fills", Trades.SCHEMA)
                .groupBy("symbol")
                .aggregateChanges(Aggregates.max("qty").as("high"))
                .to(highs);
        try (Job job = pipeline.start()) {
            for (long qty : new long[] {5, 3, 5, 8}) {
                job.publisher("fills").publish(Trades.trade(1, "A", 1, qty));
            }
            job.finish();
        }
        assertThat(Trades.show(highs, "high")).containsExactly("5", "UPDATE_BEFORE 5", "UPDATE_AFTER 8");
    }
}
