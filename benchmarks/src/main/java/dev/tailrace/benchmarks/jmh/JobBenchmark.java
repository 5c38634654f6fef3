package dev.tailrace.benchmarks.jmh;

import dev.tailrace.core.job.EventTime;
import dev.tailrace.core.job.Job;
import dev.tailrace.core.job.JobOptions;
import dev.tailrace.core.job.Publisher;
import dev.tailrace.operators.Pipeline;
import dev.tailrace.operators.RowStream;
import dev.tailrace.operators.Sinks;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/** Publishing one row to a running job. The time includes filling the row. */
@SuppressWarnings("NullAway.Init") // JMH calls start() first.
public abstract class JobBenchmark extends NanosPerRow {
    private Job job;
    private Publisher publisher;

    abstract RowStream steps(RowStream quotes);

    JobOptions options() {
        return JobOptions.builder().inline().build();
    }

    @Setup
    public void start() {
        Pipeline pipeline = Pipeline.named("jmh");
        steps(pipeline.input("quotes", Quotes.SCHEMA, EventTime.of("ts"))).to(Sinks.updates((row, context) -> {}));
        job = pipeline.start(options());
        publisher = job.publisher("quotes");
    }

    @Benchmark
    public void publish(Quotes quotes) {
        publisher.publish(quotes.next());
    }

    @TearDown
    public void stop() {
        job.close();
    }
}
