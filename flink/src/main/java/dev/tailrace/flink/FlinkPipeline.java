package dev.tailrace.flink;

import dev.tailrace.core.job.JobOptions;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.RowBuilder;
import dev.tailrace.operators.Pipeline;
import java.io.Serializable;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/**
 * Adds a pipeline to a Flink job. Use it on one thread, while the job is being built.
 *
 * <pre>{@code
 * DataStream<Bar> bars = FlinkPipeline.of(Desk::pipeline).input("trades", trades, Trade.class).addTo(env).output("bars", Bar.class);
 * }</pre>
 *
 * <p>What cannot run on Flink throws {@code IllegalArgumentException} here, before anything is submitted.
 */
public final class FlinkPipeline {
    /**
     * Builds the pipeline: once here, and again in each subtask. It must give the same one each time.
     *
     * <p>It is serialised, with all that it captures.
     */
    @FunctionalInterface
    public interface Factory extends Serializable {
        Pipeline create();
    }

    /**
     * A {@link Factory} that also binds new Tailrace sources and sinks. Each of those runs in one subtask.
     *
     * <p>It is serialised, with all that it captures.
     */
    @FunctionalInterface
    public interface BindingFactory extends Serializable {
        Pipeline create(JobOptions.Builder options);
    }

    /** Makes a row of each element of a Flink stream. Each subtask calls a copy of its own, on the task's thread. */
    @FunctionalInterface
    public interface Writer<T> extends Serializable {
        /** Sets every column, or for a delete from an upsert input just its key. */
        void write(T value, RowBuilder row);

        /** Whether the element withdraws a row of a changelog or upsert input. It must come by the same subtask as that row. */
        default boolean isDelete(T value) {
            return false;
        }
    }

    /**
     * Makes an element of a Flink stream from a row, which is valid only during the call.
     *
     * <p>Each subtask calls a copy of its own, on the task's thread.
     */
    @FunctionalInterface
    public interface Reader<T> extends Serializable {
        T read(Row row);
    }

    private final BindingFactory factory;
    private final Map<String, Inflow<?>> inflows = new LinkedHashMap<>();
    private final Set<String> watermarked = new HashSet<>();
    private long backlogBytes = 256L << 20;

    private FlinkPipeline(BindingFactory factory) {
        this.factory = factory;
    }

    /** A pipeline whose inputs and outputs are Flink's streams. */
    public static FlinkPipeline of(Factory factory) {
        return new FlinkPipeline(options -> factory.create());
    }

    /** A pipeline that has Tailrace sources or sinks for some of its inputs or outputs. */
    public static FlinkPipeline binding(BindingFactory factory) {
        return new FlinkPipeline(factory);
    }

    /** Feeds an input or a table from a stream of records, whose components are matched to its columns by name. */
    public <R extends Record> FlinkPipeline input(String name, DataStream<R> stream, Class<R> type) {
        return add(name, new Inflow<>(stream, schema -> schema.writer(type)::accept));
    }

    /**
     * Feeds an input or a table from any stream. Each of its subtasks is as one publisher: its rows move its watermark, by the
     * input's delay, and so do the stream's own watermarks.
     */
    public <T> FlinkPipeline input(String name, DataStream<T> stream, Writer<T> writer) {
        return add(name, new Inflow<>(stream, schema -> writer));
    }

    /**
     * Leaves an input's time to the watermarks of its stream, and ignores its delay. Use it where a subtask reads several
     * splits, such as Kafka partitions, since only Flink knows how far each has got.
     */
    public FlinkPipeline useFlinkWatermarks(String input) {
        watermarked.add(input);
        return this;
    }

    /** The most bytes of rows that may wait in a subtask for a table, a watermark or a checkpoint. The default is 256 MiB. */
    public FlinkPipeline backlogLimit(long bytes) {
        if (bytes < 1 || bytes > 1 << 30) {
            throw new IllegalArgumentException("backlogLimit is %d. Give from 1 byte to 1 GiB.".formatted(bytes));
        }
        backlogBytes = bytes;
        return this;
    }

    /** Adds the pipeline's operators to the job. Keyed ones take the environment's parallelism, which may be up to 128. */
    public FlinkOutputs addTo(StreamExecutionEnvironment environment) {
        Refusals.checkSettings(environment.getConfiguration());
        Refusals.checkTravels(factory, "The factory");
        Cut cut = Cut.of(factory, false);
        cut.plan
                .options()
                .sinks()
                .keySet()
                .forEach(output -> Refusals.checkLastCheckpoint(environment.getConfiguration(), output));
        Refusals.checkInputs(cut.plan, inflows, watermarked);
        Recipe recipe = new Recipe(factory, cut.meaning(), Set.copyOf(watermarked), backlogBytes);
        return new Wiring(environment, recipe, cut, inflows).wire();
    }

    private FlinkPipeline add(String name, Inflow<?> inflow) {
        if (inflows.putIfAbsent(name, inflow) != null) {
            throw new IllegalArgumentException(
                    "Input '%s' already has a stream. Give it one, made with union.".formatted(name));
        }
        return this;
    }
}
