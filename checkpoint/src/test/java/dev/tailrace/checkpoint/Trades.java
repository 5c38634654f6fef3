package dev.tailrace.checkpoint;

import static dev.tailrace.operators.Aggregates.count;
import static dev.tailrace.operators.Aggregates.last;
import static dev.tailrace.operators.Aggregates.sum;
import static java.time.Duration.ofMillis;

import dev.tailrace.core.job.EventTime;
import dev.tailrace.core.job.Job;
import dev.tailrace.core.job.Publisher;
import dev.tailrace.core.row.Int64Field;
import dev.tailrace.core.row.RowBuilder;
import dev.tailrace.core.row.Schema;
import dev.tailrace.core.row.StringField;
import dev.tailrace.core.row.TimestampField;
import dev.tailrace.operators.Pipeline;
import dev.tailrace.operators.RowStream;
import dev.tailrace.operators.Windows;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** The rows and pipelines that the tests share. Trade {@code i} is a function of {@code i}. */
final class Trades {
    static final Schema SCHEMA =
            Schema.builder().timestamp("ts").string("symbol").int64("qty").build();
    static final TimestampField TS = SCHEMA.timestampField("ts");
    static final StringField SYMBOL = SCHEMA.stringField("symbol");
    static final Int64Field QTY = SCHEMA.int64Field("qty");

    private static final String[] SYMBOLS = IntStream.range(0, 97)
            .mapToObj(i -> (i % 2 == 0 ? "S" : "A-LONG-SYMBOL-") + i)
            .toArray(String[]::new);

    private Trades() {}

    static RowBuilder trade(RowBuilder row, long i) {
        return row.set(TS, i * 1_000_000)
                .set(SYMBOL, SYMBOLS[(int) (i * 31 % SYMBOLS.length)])
                .set(QTY, i);
    }

    static void publish(Job job, long from, long to) {
        Publisher trades = job.publisher("trades");
        RowBuilder row = trades.newRow();
        for (long i = from; i < to; i++) {
            trades.publish(trade(row, i));
        }
    }

    static List<String> texts(long from, long to) {
        return LongStream.range(from, to)
                .mapToObj(i -> trade(SCHEMA.newRow(), i).toString())
                .toList();
    }

    /** Gives each trade as it came. */
    static Pipeline copying() {
        Pipeline pipeline = Pipeline.named("copy");
        pipeline.input("trades", SCHEMA).output("out");
        return pipeline;
    }

    static Pipeline bars() {
        Pipeline pipeline = Pipeline.named("bars");
        bars(pipeline).output("out");
        return pipeline;
    }

    static Schema barSchema() {
        return bars(Pipeline.named("bars")).schema();
    }

    /** The results in an output log. The reader refuses a gap in their numbers. */
    static List<String> recorded(Path directory, Schema schema) throws IOException {
        List<String> rows = new ArrayList<>();
        try (OutputReader log = new OutputReader(ChronicleStorage.forReading(directory), schema, 0)) {
            while (log.next()) {
                rows.add(log.row().toString());
            }
        }
        return rows;
    }

    private static RowStream bars(Pipeline pipeline) {
        return pipeline.input("trades", SCHEMA, EventTime.of("ts"))
                .groupBy("symbol")
                .window(Windows.tumbling(ofMillis(500)))
                .aggregate(
                        count().as("trades"),
                        sum("qty").as("volume"),
                        last("qty").as("close"));
    }
}
