package dev.tailrace.benchmarks;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.connector.sink2.SinkWriter;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/** Runs {@code bars} or {@code sliding} in Flink, on its operators or on Tailrace's, and prints one line of JSON. */
public final class TradesOnFlink {
    // Flink serialises sources and sinks even within one JVM, so they find the trial here.
    private static final AtomicReference<Feed> FEED = new AtomicReference<>();
    private static final Queue<Results> RESULTS = new ConcurrentLinkedQueue<>();
    private static final AtomicReference<Snapshot> END = new AtomicReference<>();

    private TradesOnFlink() {}

    public static void main(String[] args) throws Exception {
        if (args.length < 2
                || args.length > 3
                || !List.of("bars", "sliding").contains(args[1])
                || (args.length == 3 && !args[2].matches("[1-9][0-9]{3,15}"))) {
            System.err.println(
                    "usage: run flink-native|tailrace-on-flink bars|sliding [ROWS], with at least 1000 rows");
            System.exit(2);
        }
        Workload workload = Workload.named(args[1]);
        int parallelism = Integer.getInteger("parallelism", 1);
        FEED.set(new Feed(workload.symbols, args.length > 2 ? Long.parseLong(args[2]) : workload.defaultRows));
        // With no generic types, Flink fails where it would fall back to its slow serialiser.
        StreamExecutionEnvironment env = StreamExecutionEnvironment.createLocalEnvironment(
                parallelism, FlinkSettings.of(parallelism, Map.of("pipeline.generic-types", "false")));
        // One reader, so that ties for a bar's open and close fall as they do on every other engine.
        DataStream<FlinkTrades.Element> trades = env.fromSource(
                        new FlinkTrades(workload == Workload.BARS ? workload.windowMs : Workload.SLIDE_MS),
                        WatermarkStrategy.noWatermarks(),
                        "trades",
                        Types.POJO(FlinkTrades.Element.class))
                .setParallelism(1);
        boolean own = args[0].equals("flink-native");
        if (workload == Workload.BARS) {
            deliver(own ? FlinkOperators.bars(trades) : HostedOperators.bars(trades));
        } else {
            deliver(own ? FlinkOperators.sliding(trades) : HostedOperators.sliding(trades));
        }
        env.execute(workload.label);
        System.out.println(report(args[0], workload, parallelism));
        System.exit(0); // The cluster takes its time to shut down.
    }

    static Feed feed() {
        return requireNonNull(FEED.get());
    }

    private static <T extends FlinkResult> void deliver(DataStream<T> stream) {
        stream.sinkTo(init -> new SinkWriter<T>() {
            private final Results results = new Results(feed());

            @Override
            public void write(T result, SinkWriter.Context context) {
                result.deliverTo(results);
            }

            @Override
            public void flush(boolean endOfInput) {
                if (endOfInput) {
                    RESULTS.add(results);
                    END.set(Snapshot.take());
                }
            }

            @Override
            public void close() {}
        });
    }

    private static String report(String engine, Workload workload, int parallelism) {
        Snapshot start = feed().endOfWarmUp();
        Snapshot end = requireNonNull(END.get());
        long measuredRows = feed().rows - feed().warmUpRows;
        return String.format(
                Locale.ROOT,
                "{\"engine\":\"%s\",\"workload\":\"%s\",\"parallelism\":%d,\"rows\":%d,\"rows_per_s\":%d,"
                        + "\"alloc_bytes_per_row\":%.1f,\"results\":%d,\"checksum\":\"%016x\"}",
                engine,
                workload.label,
                parallelism,
                feed().rows,
                Math.round(measuredRows * 1e9 / (end.nanos() - start.nanos())),
                (double) (end.allocatedBytes() - start.allocatedBytes()) / measuredRows,
                RESULTS.stream().mapToLong(Results::count).sum(),
                RESULTS.stream().mapToLong(Results::checksum).sum());
    }
}
