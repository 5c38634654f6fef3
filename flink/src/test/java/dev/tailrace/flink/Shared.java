package dev.tailrace.flink;

import java.util.concurrent.ConcurrentHashMap;
import java.util.Map;
import dev.tailrace.core.row.Row;
import java.io.Serializable;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.functions.sink.v2.DiscardingSink;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static java.time.Duration.ofSeconds;
import static java.time.Duration.ofMillis;
import static dev.tailrace.operators.Aggregates.sum;
import static dev.tailrace.operators.Aggregates.count;
import static dev.tailrace.operators.Expressions.col;

/** Lets a job's tasks, which run in this process, reach an object of the test. */
final class Shared<T> implements Serializable {
    private static final long serialVersionUID = 1;
    private static final Map<UUID, Object> VALUES = new ConcurrentHashMap<>();

    private final UUID id = UUID.randomUUID();

    Shared(T value) {
        VALUES.put(id, value);
    }

    /** The rows of an output, as they come. */
    static Queue<Row> rows(FlinkOutputs outputs, String name) {
        Shared<Queue<Row>> rows = new Shared<>(new ConcurrentLinkedQueue<>());
        outputs.output(name, Types.BOOLEAN, row -> rows.get().add(row.copy())).sinkTo(new DiscardingSink<>());
        return rows.get();
    }

    @SuppressWarnings("unchecked")
    T get() {
        return (T) VALUES.get(id);
    }
}
