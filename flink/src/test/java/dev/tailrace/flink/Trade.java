package dev.tailrace.flink;

import static dev.tailrace.operators.Aggregates.sum;
import static java.time.Duration.ofSeconds;

import dev.tailrace.core.job.EventTime;
import dev.tailrace.core.row.Schema;
import dev.tailrace.operators.Pipeline;
import dev.tailrace.operators.Windows;
import java.time.Instant;
import org.apache.flink.api.common.typeinfo.TypeInformation;

/** The input of most tests. It is public so that Flink sends it field by field. */
public record Trade(Instant ts, long id, String symbol, long qty) {
    static final Schema SCHEMA = Schema.of(Trade.class);

    static Trade at(long millis, String symbol, long qty) {
        return new Trade(Instant.ofEpochMilli(millis), 0, symbol, qty);
    }

    static Feed<Trade> feed(int subtasks) {
        return new Feed<>(TypeInformation.of(Trade.class), subtasks);
    }

    /** Each symbol's quantity in each second, as the output "volumes". */
    static Pipeline volumes(EventTime time) {
        Pipeline pipeline = Pipeline.named("volumes");
        pipeline.input("trades", SCHEMA, time)
                .groupBy("symbol")
                .window(Windows.tumbling(ofSeconds(1)))
                .aggregate(sum("qty").as("qty"))
                .named("seconds")
                .select("symbol", "qty")
                .output("volumes");
        return pipeline;
    }
}
