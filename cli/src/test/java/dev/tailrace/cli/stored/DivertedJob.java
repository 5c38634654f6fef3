package dev.tailrace.cli.stored;

import dev.tailrace.checkpoint.Checkpoints;
import dev.tailrace.checkpoint.Journal;
import dev.tailrace.core.job.Job;
import dev.tailrace.core.job.JobFailedException;
import dev.tailrace.core.job.JobOptions;
import dev.tailrace.core.job.Publisher;
import dev.tailrace.core.row.Schema;
import dev.tailrace.operators.Pipeline;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** A job that failed on its third row, and was started again without it. Every replay must find that decision. */
final class DivertedJob {
    static final String NAME = "diverted";
    static final List<String> EXPECTED = List.of("out 1.1 +I 1", "out 1.2 +I 2", "out 1.3 +I 4");

    private static final Schema NUMBER = Schema.builder().int64("n").build();

    private DivertedJob() {}

    /** Leaves the second run open. */
    static void failAndRestart(Path folder) {
        Checkpoints checkpoints =
                Checkpoints.in(folder.resolve("state")).onDemandOnly().keepJournal(Duration.ofHours(1));
        try (Job job =
                pipeline().start(options(new Results()).checkpoints(checkpoints).build())) {
            publish(job, 1, 2, 3);
        } catch (JobFailedException expected) {
            Job job = pipeline()
                    .start(options(new Results())
                            .checkpoints(checkpoints.divertFailingRows())
                            .build());
            publish(job, 4);
            job.checkpoint();
        }
    }

    static List<String> replay(Path folder) {
        Results results = new Results();
        pipeline()
                .run(options(results)
                        .replay(Journal.in(folder.resolve("state")))
                        .build());
        return results.lines();
    }

    private static Pipeline pipeline() {
        Pipeline pipeline = Pipeline.named(NAME);
        pipeline.input("in", NUMBER)
                .filter(row -> {
                    if (row.get(NUMBER.int64Field("n")) == 3) {
                        throw new IllegalStateException("It fails on purpose.");
                    }
                    return true;
                })
                .output("out");
        return pipeline;
    }

    private static JobOptions.Builder options(Results results) {
        return JobOptions.builder().inline().sink("out", results.sink("out"));
    }

    private static void publish(Job job, long... numbers) {
        Publisher in = job.publisher("in");
        for (long n : numbers) {
            in.publish(in.newRow().setObject("n", n));
        }
    }
}
