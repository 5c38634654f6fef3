package dev.tailrace.operators.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.core.job.JobOptions;
import dev.tailrace.operators.MemoryDisk;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;

/** All that one seed decides: a scenario, run again and again through faults until it finishes, and then judged. */
final class Trial {
    enum Feeding {
        PUBLISHERS,
        LIVE_SOURCES,
        BOUNDED_SOURCES
    }

    final MemoryDisk disk = new MemoryDisk();
    final PlainSink plainSink = new PlainSink();
    final Path spillFolder;
    final Scenario scenario;
    final ScriptPublishers publishers;
    final Feeding feeding;
    final boolean fsync;
    final boolean keepsJournal;

    private final Random random;
    private final List<Fault> faults = new ArrayList<>();

    Trial(long seed, Path spillFolder) {
        this.spillFolder = spillFolder;
        // Neighbouring seeds of Random start alike.
        random = new Random(new SplittableRandom(seed).nextLong());
        scenario = new Scenario(random);
        publishers = new ScriptPublishers(scenario.script);
        feeding = anyOf(List.of(Feeding.values()));
        fsync = random.nextInt(3) == 0;
        keepsJournal = random.nextBoolean();
    }

    void run() {
        for (int left = random.nextInt(8); ; left--) {
            Fault fault = left > 0 ? anyFault() : Fault.NONE;
            faults.add(fault);
            if (new Run(this, fault, random).play()) {
                return;
            }
            // An orderly stop leaves nothing that matters unforced.
            if (fault == Fault.POWER_LOSS || (fault == Fault.CLOSE && random.nextBoolean())) {
                disk.losePower(random);
            }
        }
    }

    void judge() {
        scenario.results.forEach((output, result) -> assertThat(Results.table(disk, output))
                .as("%s against the batch", output)
                .containsExactlyInAnyOrderElementsOf(result.facts(late -> Results.table(disk, late))));
        if (scenario.script.orderly) {
            scenario.lateOutputs.forEach(
                    output -> assertThat(disk.texts(output)).as(output).isEmpty());
        }
        if (scenario.hasTwin) {
            plainSink.assertSaw(disk.results("out0"), faults.contains(Fault.POWER_LOSS));
        }
        if (feeding == Feeding.BOUNDED_SOURCES || keepsJournal) {
            MemoryDisk quiet = uninterrupted();
            scenario.outputs()
                    .forEach(output -> assertThat(disk.results(output))
                            .as("%s against an uninterrupted run", output)
                            .isEqualTo(quiet.results(output)));
        }
    }

    @Override
    public String toString() {
        return "%s, %s, fsync %s, runs %s"
                .formatted(feeding, scenario.script.orderly ? "orderly" : "unruly", fsync, faults);
    }

    /** Live input is promised to survive a loss of power only with {@code fsync}. */
    private Fault anyFault() {
        if (fsync && random.nextBoolean()) {
            return Fault.POWER_LOSS;
        }
        Fault fault = anyOf(List.copyOf(EnumSet.complementOf(EnumSet.of(Fault.NONE))));
        boolean applies = switch (fault) {
            case POWER_LOSS -> fsync || feeding == Feeding.BOUNDED_SOURCES;
            case SOURCE_FAILS -> feeding != Feeding.PUBLISHERS;
            default -> true;
        };
        return applies ? fault : Fault.KILL;
    }

    private <T> T anyOf(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    /** The same input log, inline and with no fault. That settles what the batch cannot: the order, and which rows are late. */
    private MemoryDisk uninterrupted() {
        JobOptions.Builder options = JobOptions.builder().inline();
        if (feeding == Feeding.BOUNDED_SOURCES) {
            for (int input = 0; input < scenario.script.inputs; input++) {
                options.source(
                        Script.inputName(input), new ScriptSource(scenario.script.of(input), true, random, () -> {}));
            }
        } else {
            options.replay(disk.replay(0, 0, false));
        }
        MemoryDisk quiet = new MemoryDisk();
        scenario.outputs().forEach(output -> options.sink(output, quiet.sink(Results::describe)));
        if (scenario.hasTwin) {
            options.sink(Scenario.TWIN, quiet.sink(Results::describe));
        }
        scenario.pipeline.run(options.build());
        return quiet;
    }
}
