package dev.tailrace.operators;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.core.job.Job;
import dev.tailrace.core.job.JobOptions;
import dev.tailrace.core.job.Publisher;
import dev.tailrace.core.job.RowBatch;
import dev.tailrace.core.row.RowBuilder;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BiConsumer;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Threaded and parallel runs against the inline run. */
class ThreadsChangeNothingTest {
    @Property(tries = 80, seed = "3")
    void sourcesGiveTheSameRowsInTheSameOrder(@ForAll long seed) {
        Random random = new Random(seed);
        RandomPipeline job = new RandomPipeline(seed, 1 + random.nextInt(3), 150, true);
        JobOptions.Builder inline = job.bindSources(JobOptions.builder().inline(), false);
        Map<String, List<String>> expected = job.record(inline);
        job.pipeline.run(inline.build());

        JobOptions.Builder threaded = job.bindSources(anyThreads(random), random.nextBoolean());
        Map<String, List<String>> actual = job.record(threaded);
        job.pipeline.run(threaded.build());

        assertThat(actual).isEqualTo(expected);
    }

    @Property(tries = 40, seed = "4")
    void aPublisherGivesTheSameRowsInTheSameOrderOneByOneOrInBatches(@ForAll long seed) {
        Random random = new Random(seed);
        RandomPipeline job = new RandomPipeline(seed, 1, 200, false);

        assertThat(publish(job, anyThreads(random), 1 + random.nextInt(20)))
                .isEqualTo(publish(job, JobOptions.builder().inline(), 1))
                .isEqualTo(publish(job, JobOptions.builder().inline().checkRowLifetimes(), 9));
    }

    static JobOptions.Builder anyThreads(Random random) {
        int[] slots = {1, 2, 8, 64, 1024};
        return JobOptions.builder().parallelism(1 + random.nextInt(4)).ringSlots(slots[random.nextInt(slots.length)]);
    }

    private static Map<String, List<String>> publish(RandomPipeline random, JobOptions.Builder options, int batchSize) {
        Map<String, List<String>> seen = random.record(options);
        try (Job job = random.pipeline.start(options.build())) {
            Publisher publisher = job.publisher("in0");
            RowBuilder row = publisher.newRow();
            RowBatch batch = publisher.newBatch();
            BiConsumer<Trades.Trade, RowBuilder> writer = Trades.SCHEMA.writer(Trades.Trade.class);
            for (Trades.Trade trade : random.inputs.get("in0")) {
                writer.accept(trade, row);
                if (batchSize == 1) {
                    publisher.publish(row);
                } else if (batch.add(row).size() == batchSize) {
                    publisher.publish(batch);
                }
            }
            publisher.publish(batch);
            job.finish();
        }
        return seen;
    }
}
