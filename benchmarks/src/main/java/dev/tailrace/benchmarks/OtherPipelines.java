package dev.tailrace.benchmarks;

import static dev.tailrace.operators.Aggregates.avg;
import static dev.tailrace.operators.Aggregates.count;
import static dev.tailrace.operators.Aggregates.first;
import static dev.tailrace.operators.Aggregates.last;
import static dev.tailrace.operators.Aggregates.max;
import static dev.tailrace.operators.Aggregates.sum;
import static dev.tailrace.operators.Expressions.col;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;

import dev.tailrace.core.job.EventTime;
import dev.tailrace.core.job.Job;
import dev.tailrace.core.job.Publisher;
import dev.tailrace.core.row.Float64Field;
import dev.tailrace.core.row.Int32Field;
import dev.tailrace.core.row.RowBuilder;
import dev.tailrace.core.row.Schema;
import dev.tailrace.core.row.StringField;
import dev.tailrace.core.row.TimestampField;
import dev.tailrace.operators.Pipeline;
import dev.tailrace.operators.RowStream;
import dev.tailrace.operators.Sinks;
import dev.tailrace.operators.Windows;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * Three unrelated jobs that run before a trial. A real service has several pipelines, and code that they share must not
 * look to the JIT as if it served only one.
 */
final class OtherPipelines {
    private static final int ROWS = 500_000;
    private static final Schema READING = Schema.builder()
            .string("device")
            .timestamp("at", 3)
            .int32("zone")
            .float64("level")
            .nullable()
            .build();

    private OtherPipelines() {}

    static void run(Engine engine) {
        run(
                engine,
                readings -> readings.where(col("zone").lt(5))
                        .groupBy("zone", "device")
                        .aggregate(max("level"), count()));
        run(
                engine,
                readings -> readings.groupBy("device")
                        .window(Windows.tumbling(ofSeconds(5)))
                        .aggregate(avg("level"), first("zone")));
        run(
                engine,
                readings -> readings.select(col("zone").times(3).as("zone"), col("level"))
                        .groupBy("zone")
                        .window(Windows.tumbling(ofMillis(300)))
                        .aggregate(sum("zone"), last("level")));
    }

    private static void run(Engine engine, UnaryOperator<RowStream> steps) {
        Pipeline pipeline = Pipeline.named("other");
        steps.apply(pipeline.input("readings", READING, EventTime.of("at"))).to(Sinks.updates((row, context) -> {}));
        StringField device = READING.stringField("device");
        TimestampField at = READING.timestampField("at");
        Int32Field zone = READING.int32Field("zone");
        Float64Field level = READING.float64Field("level");
        String[] devices = IntStream.range(0, 97)
                .mapToObj(i -> (i % 3 == 0 ? "thermometer-" : "t") + i)
                .toArray(String[]::new);
        try (Scratch folder = Scratch.create();
                Job job = pipeline.start(engine.options(folder.path()).build())) {
            Publisher readings = job.publisher("readings");
            RowBuilder row = readings.newRow();
            for (int i = 0; i < ROWS; i++) {
                row.set(device, devices[i % devices.length])
                        .set(at, i * 1_000_000L)
                        .set(zone, i % 7);
                readings.publish(i % 11 == 0 ? row.setNull(level) : row.set(level, i * 0.5));
            }
            job.finish();
        }
    }
}
