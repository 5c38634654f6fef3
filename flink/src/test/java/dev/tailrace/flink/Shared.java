package dev.tailrace.flink;

import dev.tailrace.core.row.Row;
import java.io.Serializable;
import java.util.Map;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.functions.sink.v2.DiscardingSink;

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

    static <T> Queue<T> elements(DataStream<T> stream) {
        Shared<Queue<T>> elements = new Shared<>(new ConcurrentLinkedQueue<>());
        stream.filter(value -> elements.get().add(value)).sinkTo(new DiscardingSink<>());
        return elements.get();
    }

    @SuppressWarnings("unchecked")
    T get() {
        return (T) VALUES.get(id);
    }
}
