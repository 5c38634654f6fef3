package dev.tailrace.operators;

import static dev.tailrace.operators.Aggregates.count;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tailrace.core.internal.runtime.Launcher;
import dev.tailrace.core.io.Source;
import dev.tailrace.core.io.SourceContext;
import dev.tailrace.core.job.EventTime;
import dev.tailrace.core.job.Job;
import dev.tailrace.core.job.JobOptions;
import dev.tailrace.core.row.RowBuilder;
import dev.tailrace.core.row.Schema;
import java.time.Instant;
import java.util.concurrent.atomic.AtomicBoolean;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** A failure on one thread must not look like the end of the input to the sequencer on another. */
class FailureIsNoEndTest {
    private static final Schema TICK =
            Schema.builder().timestamp("ts").string("symbol").build();

    @Property(tries = 30, seed = "5")
    void aWindowStaysOpenAcrossTheFailureOfALiveSource(@ForAll long seed) {
        MemoryDisk disk = new MemoryDisk();
        MemorySink counts = Sinks.memory();
        AtomicBoolean broken = new AtomicBoolean();

        Simulation simulation = new Simulation(seed);
        Job failing = start(disk, counts, broken, simulation);
        failing.publisher("ticks").publish(tick());
        while (failing.publisher("ticks").safe() == 0) {
            simulation.pause(0);
        }
        broken.set(true);
        assertThatThrownBy(failing::await).hasMessageContaining("The feed broke.");
        assertThat(counts.rows()).isEmpty();

        broken.set(false);
        try (Job restarted = start(disk, counts, broken, new Simulation(seed))) {
            restarted.publisher("ticks").publish(tick());
            restarted.finish();
        }
        assertThat(counts.rows()).extracting(row -> row.getObject("count")).containsExactly(2L);
    }

    private static Job start(MemoryDisk disk, MemorySink counts, AtomicBoolean broken, Simulation simulation) {
        Pipeline pipeline = Pipeline.named("counts");
        pipeline.input("ticks", TICK, EventTime.of("ts"))
                .groupBy("symbol")
                .window(Windows.tumbling(ofSeconds(1)))
                .aggregate(count())
                .to(counts);
        pipeline.input("feed", TICK).to((row, context) -> {});
        JobOptions options = JobOptions.builder()
                .source("feed", quietUntil(broken))
                .checkpoints(disk.checkpoints(settings -> {}))
                .build();
        return Launcher.start(pipeline.graph(), options, simulation);
    }

    private static Source quietUntil(AtomicBoolean broken) {
        return new Source() {
            @Override
            public boolean blocking() {
                return true;
            }

            @Override
            public Progress poll(SourceContext context) {
                if (broken.get()) {
                    throw new IllegalStateException("The feed broke.");
                }
                return Progress.NOTHING;
            }
        };
    }

    private static RowBuilder tick() {
        return TICK.newRow().setObject("ts", Instant.EPOCH).setObject("symbol", "A");
    }
}
