package dev.tailrace.kafka;

import static java.time.Duration.ofMillis;

import dev.tailrace.checkpoint.Checkpoints;
import dev.tailrace.core.job.Job;
import dev.tailrace.core.job.JobOptions;
import dev.tailrace.core.row.Schema;
import dev.tailrace.operators.MemorySink;
import dev.tailrace.operators.Pipeline;
import dev.tailrace.operators.RowStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** A job that copies lines of text. As a program it copies one topic to another until it is killed. */
final class Copying {
    static final Schema LINE = Schema.builder().string("line").build();

    private Copying() {}

    static Pipeline pipeline() {
        Pipeline pipeline = Pipeline.named("copy");
        pipeline.input("in", LINE).output("out");
        return pipeline;
    }

    static JobOptions.Builder checkpointed(Path state) {
        return JobOptions.builder().checkpoints(Checkpoints.in(state).every(ofMillis(300)));
    }

    static JobOptions between(Kafka kafka, String from, String to, Path state) {
        return checkpointed(state)
                .source("in", kafka.source(Kafka.raw(), from))
                .sink("out", kafka.sinkBuilder(Kafka.raw(), to).exactlyOnce("copy"))
                .build();
    }

    static void publish(Job job, String... lines) {
        for (String line : lines) {
            job.publisher("in").publish(LINE.newRow().setObject("line", line));
        }
    }

    static List<String> lines(MemorySink sink) {
        return sink.rows().stream().map(row -> (String) row.getObject("line")).toList();
    }

    /** Takes the broker, a prefix for the topics and the folder of the state. */
    public static void main(String[] args) throws IOException {
        Kafka kafka = Kafka.at(args[0]);
        Pipeline pipeline = Pipeline.named("copy");
        RowStream lines = pipeline.input("in", LINE);
        lines.output("once");
        lines.output("soon");
        Job job = pipeline.start(checkpointed(Path.of(args[2]))
                .source("in", kafka.source(Kafka.raw(), args[1] + "-in"))
                .sink("once", kafka.sinkBuilder(Kafka.raw(), args[1] + "-once").exactlyOnce("copy"))
                .sink("soon", kafka.sinkBuilder(Kafka.raw(), args[1] + "-soon").atLeastOnce())
                .build());
        job.await();
    }
}
