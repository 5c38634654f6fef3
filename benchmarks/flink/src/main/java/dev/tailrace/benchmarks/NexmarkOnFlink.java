package dev.tailrace.benchmarks;

import static java.util.Objects.requireNonNull;

import dev.tailrace.benchmarks.NexmarkEvent.Kind;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.api.EnvironmentSettings;
import org.apache.flink.table.api.Table;
import org.apache.flink.table.api.TableDescriptor;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;

/** Runs a NEXMark trial on Apache Flink, in a cluster inside this JVM, and prints one line of JSON. */
public final class NexmarkOnFlink {
    // Flink serialises sources and sinks even within one JVM, so they find the trial here.
    private static final AtomicReference<NexmarkTrial> TRIAL = new AtomicReference<>();
    private static final CompletableFuture<Snapshot> END = new CompletableFuture<>();

    private NexmarkOnFlink() {}

    public static void main(String[] args) throws ExecutionException, InterruptedException {
        try {
            if (args.length < 2 || args.length > 3) {
                throw new IllegalArgumentException("Give a workload.");
            }
            TRIAL.set(NexmarkTrial.of(args));
        } catch (IllegalArgumentException e) {
            System.err.printf("%s%nusage: run flink nexmark-qN [ROWS]%n", e.getMessage());
            System.exit(2);
        }
        run(trial().query);
        System.out.println(trial().report("flink", END.join()));
        System.exit(0); // The cluster takes its time to shut down.
    }

    static NexmarkTrial trial() {
        return requireNonNull(TRIAL.get());
    }

    static void lastResultArrived() {
        END.complete(Snapshot.take());
    }

    private static void run(NexmarkQuery query) throws ExecutionException, InterruptedException {
        Configuration config = configuration(query);
        StreamExecutionEnvironment env = StreamExecutionEnvironment.createLocalEnvironment(1, config);
        StreamTableEnvironment tables = StreamTableEnvironment.create(
                env, EnvironmentSettings.newInstance().withConfiguration(config).build());
        DataStream<NexmarkEvent> events = env.fromSource(
                new FlinkEvents(), WatermarkStrategy.noWatermarks(), "events", TypeInformation.of(NexmarkEvent.class));
        for (Kind kind : Kind.values()) {
            if (query.reads(kind)) {
                tables.createTemporaryView(kind.table(), FlinkRows.table(kind, events, tables));
            }
        }
        Table result = tables.sqlQuery(query.sql());
        if (Boolean.getBoolean("explain")) {
            System.err.println(result.explain());
        }
        result.executeInsert(TableDescriptor.forConnector(FlinkChecksum.NAME).build())
                .await();
    }

    private static Configuration configuration(NexmarkQuery query) {
        Map<String, String> options = new HashMap<>(Map.of("table.local-time-zone", "UTC"));
        if (query == NexmarkQuery.Q4 || query == NexmarkQuery.Q6) {
            // Flink's own advice for aggregates that update. It then emits fewer changes, and later.
            options.put("table.exec.mini-batch.enabled", "true");
            options.put("table.exec.mini-batch.allow-latency", "2 s");
            options.put("table.exec.mini-batch.size", "50000");
        }
        return FlinkSettings.of(1, options);
    }
}
