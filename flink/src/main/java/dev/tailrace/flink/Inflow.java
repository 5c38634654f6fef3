package dev.tailrace.flink;

import dev.tailrace.core.row.Schema;
import java.io.Serializable;
import org.apache.flink.streaming.api.datastream.DataStream;

/** The Flink stream that feeds one input, and how its elements become rows. */
record Inflow<T>(DataStream<T> stream, Writers<T> writers) {
    /** Finds its writer in each subtask, since a schema does not travel. */
    interface Writers<T> extends Serializable {
        FlinkPipeline.Writer<T> of(Schema schema);
    }
}
