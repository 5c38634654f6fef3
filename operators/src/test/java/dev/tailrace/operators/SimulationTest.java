package dev.tailrace.operators;

import static dev.tailrace.operators.Trades.at;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tailrace.core.internal.runtime.Launcher;
import dev.tailrace.core.job.Job;
import dev.tailrace.core.job.JobOptions;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class SimulationTest {
    @Property(tries = 60, seed = "5")
    void noInterleavingDeadlocksOrChangesTheOutput(@ForAll long seed) {
        Random random = new Random(seed);
        RandomPipeline job = new RandomPipeline(seed, 1 + random.nextInt(2), 40, true);
        JobOptions.Builder inline = job.bindSources(JobOptions.builder().inline(), false);
        Map<String, List<String>> expected = job.record(inline);
        job.pipeline.run(inline.build());

        JobOptions.Builder options = job.bindSources(ThreadsChangeNothingTest.anyThreads(random), random.nextBoolean());
        Map<String, List<String>> actual = job.record(options);
        try (Job simulated = Launcher.start(job.pipeline.graph(), options.build(), new Simulation(seed))) {
            simulated.await();
        }

        assertThat(actual).isEqualTo(expected);
    }

    @Property(tries = 60, seed = "6")
    void aCloseAtAnyMomentProcessesExactlyTheAcceptedRows(@ForAll long seed) {
        Random random = new Random(seed);
        Simulation simulation = new Simulation(seed);
        MemorySink sink = Sinks.memory();
        Pipeline pipeline = Pipeline.named("close");
        pipeline.input("in", Trades.SCHEMA).onNewThread().to(sink);
        Job job = Launcher.start(
                pipeline.graph(), JobOptions.builder().ringSlots(4).build(), simulation);
        AtomicInteger accepted = new AtomicInteger();
        AtomicBoolean refused = new AtomicBoolean();
        simulation
                .newThread(() -> {
                    try {
                        while (true) {
                            job.publisher("in").publish(at(accepted.get()));
                            accepted.incrementAndGet();
                            simulation.pause(1);
                        }
                    } catch (IllegalStateException e) {
                        refused.set(true);
                    }
                })
                .start();

        for (int turns = random.nextInt(60); turns > 0; turns--) {
            simulation.pause(0);
        }
        job.close();
        while (!refused.get()) {
            simulation.pause(0);
        }

        assertThat(sink.rows()).hasSize(accepted.get());
    }

    @Test
    void theSimulationNoticesADeadlock() {
        Simulation simulation = new Simulation(1);
        Pipeline pipeline = Pipeline.named("stuck");
        pipeline.input("in", Trades.SCHEMA).to(Sinks.memory());
        Job job = Launcher.start(pipeline.graph(), JobOptions.defaults(), simulation);

        // Nothing will ever end the input.
        assertThatThrownBy(job::await).hasMessageContaining("Deadlock");
        assertThat(simulation.deadlocked()).isTrue();
    }
}
