package dev.tailrace.operators;

import static java.time.Duration.ofHours;
import static java.time.Duration.ofNanos;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.core.internal.runtime.Launcher;
import dev.tailrace.core.internal.storage.CheckpointSettings;
import dev.tailrace.core.io.SinkContext;
import dev.tailrace.core.job.Job;
import dev.tailrace.core.job.JobFailedException;
import dev.tailrace.core.job.JobMetrics;
import dev.tailrace.core.job.JobOptions;
import dev.tailrace.core.row.Row;
import dev.tailrace.operators.Trades.Trade;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Random pipelines on the simulated scheduler and disk, killed again and again, with torn and lost writes. */
class CrashSimulationTest {
    @Property(tries = 60, seed = "7")
    void sourcesGiveEachResultExactlyOnce(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        RandomPipeline job = new RandomPipeline(seed, 1 + random.nextInt(2), 80, true);
        MemoryDisk clean = new MemoryDisk();
        job.pipeline.run(bindSinks(job, job.bindSources(JobOptions.builder().inline(), false), clean)
                .build());

        MemoryDisk disk = new MemoryDisk();
        boolean journal = random.nextBoolean();
        boolean spills = random.nextInt(4) == 0;
        Path spillFolder = Files.createTempDirectory("spill");
        runUntilFinished(random, disk, true, simulation -> {
            JobOptions.Builder options = job.bindSources(anyMode(random), random.nextBoolean())
                    .checkpoints(disk.checkpoints(
                            often(random).andThen(settings -> settings.keepJournal = journal ? ofNanos(1) : null)));
            if (spills) {
                options.stateBudget(1 << 16).spillTo(spillFolder);
            }
            Launcher.start(job.pipeline.graph(), bindSinks(job, options, disk).build(), simulation)
                    .await();
        });

        Files.delete(spillFolder);
        job.outputs().forEach(output -> assertThat(disk.results(output)).isEqualTo(clean.results(output)));
    }

    @Property(tries = 100, seed = "108")
    void livePublishersGiveWhatAnUninterruptedRunOfTheSameLogGives(@ForAll long seed) {
        Random random = new Random(seed);
        RandomPipeline job = new RandomPipeline(seed, 2, 60, true);
        MemoryDisk disk = new MemoryDisk();
        boolean fsync = random.nextBoolean();
        Map<String, Long> knownSafe = new HashMap<>();
        runUntilFinished(random, disk, fsync, simulation -> {
            JobOptions.Builder options = anyMode(random)
                    .clock(() -> random.nextInt(100) * Trades.SECOND)
                    .checkpoints(disk.checkpoints(often(random).andThen(settings -> {
                        settings.fsync = fsync;
                        settings.keepJournal = ofHours(1);
                    })));
            publishAll(
                    job,
                    Launcher.start(
                            job.pipeline.graph(), bindSinks(job, options, disk).build(), simulation),
                    simulation,
                    random,
                    knownSafe);
        });

        assertOutputIsThatOfTheJournal(job, disk);
    }

    /** A killed job writes nothing more. One that fails still has its disk, and must not spoil what is on it. */
    @Property(tries = 60, seed = "31")
    void aJobWhoseSinkFailsGoesOnFromWhereItWas(@ForAll long seed) {
        Random random = new Random(seed);
        RandomPipeline job = new RandomPipeline(seed, 2, 60, true);
        MemoryDisk disk = new MemoryDisk();
        Map<String, Long> knownSafe = new HashMap<>();
        for (int failures = 0; ; failures++) {
            AtomicInteger writesLeft = new AtomicInteger(failures < 6 ? random.nextInt(1, 20) : Integer.MAX_VALUE);
            JobOptions.Builder options = anyMode(random)
                    .clock(() -> random.nextInt(100) * Trades.SECOND)
                    .checkpoints(
                            disk.checkpoints(often(random).andThen(settings -> settings.keepJournal = ofHours(1))));
            job.outputs()
                    .forEach(output -> options.sink(output, disk.sink((row, context) -> {
                        if (writesLeft.decrementAndGet() == 0) {
                            throw new IllegalStateException("The sink broke.");
                        }
                        return describe(row, context);
                    })));
            Simulation simulation = new Simulation(random.nextLong());
            try {
                publishAll(
                        job,
                        Launcher.start(job.pipeline.graph(), options.build(), simulation),
                        simulation,
                        random,
                        knownSafe);
                break;
            } catch (JobFailedException e) {
                assertThat(e).hasRootCauseMessage("The sink broke.");
            }
        }

        assertOutputIsThatOfTheJournal(job, disk);
    }

    private static void assertOutputIsThatOfTheJournal(RandomPipeline job, MemoryDisk disk) {
        MemoryDisk replayed = new MemoryDisk();
        JobMetrics metrics = job.pipeline.run(
                bindSinks(job, JobOptions.builder().inline().replay(disk.replay(0, 0, false)), replayed)
                        .build());
        job.inputs.forEach(
                (name, trades) -> assertThat(metrics.operator(name).rowsIn()).isEqualTo(trades.size()));
        job.outputs().forEach(output -> assertThat(disk.results(output)).isEqualTo(replayed.results(output)));
    }

    private static void publishAll(
            RandomPipeline pipeline, Job job, Simulation simulation, Random random, Map<String, Long> knownSafe) {
        Map<String, Iterator<Trade>> left = new TreeMap<>();
        pipeline.inputs.forEach((name, trades) -> {
            long resumeAt = job.publisher(name).sequenced();
            assertThat(resumeAt).isGreaterThanOrEqualTo(knownSafe.getOrDefault(name, 0L));
            left.put(name, trades.listIterator((int) resumeAt));
        });
        try (job) {
            while (left.values().stream().anyMatch(Iterator::hasNext)) {
                String name = "in" + random.nextInt(2);
                if (left.get(name).hasNext()) {
                    job.publisher(name).publish(left.get(name).next());
                    knownSafe.put(name, job.publisher(name).safe());
                    if (random.nextInt(20) == 0) {
                        job.publisher(name).idle();
                    }
                }
                simulation.pause(1);
            }
            job.finish();
        }
    }

    private static void runUntilFinished(
            Random random, MemoryDisk disk, boolean powerCuts, Consumer<Simulation> attempt) {
        for (int kills = 0; ; kills++) {
            disk.killAfter(kills < 12 ? random.nextInt(1, 30 << random.nextInt(5)) : Long.MAX_VALUE);
            try {
                attempt.accept(new Simulation(random.nextLong()));
                return;
            } catch (JobFailedException e) {
                if (!disk.isDead()) {
                    throw e;
                }
            }
            if (powerCuts && random.nextBoolean()) {
                disk.losePower(random);
            }
        }
    }

    /** Simulated time is a count of turns. */
    private static Consumer<CheckpointSettings> often(Random random) {
        return settings -> {
            settings.interval = ofNanos(1 + random.nextInt(100));
            settings.fullEvery = 1 + random.nextInt(5);
            settings.segmentBytes = 500L + random.nextInt(3_000);
        };
    }

    private static JobOptions.Builder anyMode(Random random) {
        return random.nextInt(4) == 0 ? JobOptions.builder().inline() : ThreadsChangeNothingTest.anyThreads(random);
    }

    private static JobOptions.Builder bindSinks(RandomPipeline job, JobOptions.Builder options, MemoryDisk disk) {
        job.outputs().forEach(output -> options.sink(output, disk.sink(CrashSimulationTest::describe)));
        return options;
    }

    private static String describe(Row row, SinkContext context) {
        return row + " " + context.eventTime() + " " + context.watermark();
    }
}
