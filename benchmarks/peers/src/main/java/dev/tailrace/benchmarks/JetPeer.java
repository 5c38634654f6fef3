package dev.tailrace.benchmarks;

import com.hazelcast.config.Config;
import com.hazelcast.config.JoinConfig;
import com.hazelcast.core.Hazelcast;
import com.hazelcast.core.HazelcastInstance;
import com.hazelcast.function.FunctionEx;
import com.hazelcast.function.SupplierEx;
import com.hazelcast.function.ToLongFunctionEx;
import com.hazelcast.jet.aggregate.AggregateOperation;
import com.hazelcast.jet.aggregate.AggregateOperation1;
import com.hazelcast.jet.config.JobConfig;
import com.hazelcast.jet.core.AbstractProcessor;
import com.hazelcast.jet.core.DAG;
import com.hazelcast.jet.core.Edge;
import com.hazelcast.jet.core.Partitioner;
import com.hazelcast.jet.core.Processor;
import com.hazelcast.jet.core.SlidingWindowPolicy;
import com.hazelcast.jet.core.TimestampKind;
import com.hazelcast.jet.core.Vertex;
import com.hazelcast.jet.core.Watermark;
import com.hazelcast.jet.core.processor.Processors;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Hazelcast's Jet engine in one embedded member, through the Core API: source, one keyed vertex, sink. */
final class JetPeer implements Peer {
    /** Let Jet recombine every pane on each slide, as it does for its built-in maximum. */
    private static final boolean STOCK = Boolean.getBoolean("stock");
    /** Cooperative threads, and the keyed vertex's parallelism. */
    private static final int THREADS = Integer.getInteger("jet.threads", 1);
    /** How long an idle thread parks; 0 spins. */
    private static final int IDLE_MICROS = Integer.getInteger("jet.idle", 0);

    private static final FunctionEx<Trade, String> SYMBOL = trade -> trade.symbol;
    private static final ToLongFunctionEx<Trade> TIME = trade -> trade.time;

    private final boolean inline;

    /** @param inline run the source on a cooperative thread instead of a thread of its own */
    JetPeer(boolean inline) {
        this.inline = inline;
    }

    @Override
    public void run(PeerTrial trial) {
        boolean cooperative = inline;
        DAG dag = new DAG();
        Vertex source = dag.newVertex("feed", () -> new Source(cooperative)).localParallelism(1);
        Vertex keyed = dag.newVertex("keyed", keyedProcessor(trial.workload)).localParallelism(THREADS);
        Vertex sink = dag.newVertex("sink", Sink::new).localParallelism(1);
        Edge in = Edge.between(source, keyed);
        dag.edge(THREADS == 1 ? in : in.partitioned(SYMBOL, Partitioner.HASH_CODE));
        dag.edge(Edge.between(keyed, sink));

        HazelcastInstance member = Hazelcast.newHazelcastInstance(configuration(trial.workload));
        try {
            member.getJet()
                    .newJob(dag, new JobConfig().setMetricsEnabled(false))
                    .join();
        } finally {
            member.getLifecycleService().terminate();
        }
    }

    static Config configuration(Workload workload) {
        Config config = new Config();
        // A lone member that listens on loopback and calls nobody.
        config.setProperty("hazelcast.phone.home.enabled", "false");
        config.setProperty("hazelcast.discovery.enabled", "false");
        config.setProperty("hazelcast.socket.bind.any", "false");
        config.setProperty("hazelcast.local.localAddress", "127.0.0.1");
        config.getNetworkConfig().getInterfaces().setEnabled(true).addInterface("127.0.0.1");
        JoinConfig join = config.getNetworkConfig().getJoin();
        join.getAutoDetectionConfig().setEnabled(false);
        join.getMulticastConfig().setEnabled(false);
        join.getTcpIpConfig().setEnabled(false);
        join.getAwsConfig().setEnabled(false);
        join.getAzureConfig().setEnabled(false);
        join.getGcpConfig().setEnabled(false);
        join.getKubernetesConfig().setEnabled(false);
        join.getEurekaConfig().setEnabled(false);

        config.setProperty("hazelcast.logging.type", "none");
        config.setProperty("hazelcast.health.monitoring.level", "OFF");
        config.setProperty("hazelcast.slow.operation.detector.enabled", "false");
        config.getMetricsConfig().setEnabled(false);
        config.getJetConfig().setEnabled(true).setCooperativeThreadCount(THREADS);
        config.getJetConfig().getDefaultEdgeConfig().setQueueSize(workload.paced() ? 1_024 : 16_384);
        for (String bound : List.of("cooperative.min", "cooperative.max", "noncooperative.min", "noncooperative.max")) {
            config.setProperty("hazelcast.jet.idle." + bound + ".microseconds", Integer.toString(IDLE_MICROS));
        }
        return config;
    }

    private static SupplierEx<Processor> keyedProcessor(Workload workload) {
        return switch (workload) {
            case BARS_SQL, ASOF -> throw PeerTrial.unsupported(workload);
            case BARS, BARS_1M_KEYS ->
                windows(
                        workload,
                        AggregateOperation.withCreate(Bar::new)
                                .<Trade>andAccumulate(Bar::add)
                                .<Bar>andExport(bar -> {
                                    throw new UnsupportedOperationException(
                                            "only early results and sliding windows export");
                                })
                                .andFinish(bar -> bar));
            case SLIDING ->
                STOCK
                        ? windows(
                                workload,
                                AggregateOperation.withCreate(Activity::new)
                                        .<Trade>andAccumulate(Activity::add)
                                        .andCombine(Activity::merge)
                                        .andExportFinish(Activity::copy))
                        : windows(
                                workload,
                                AggregateOperation.withCreate(JetActivity::new)
                                        .<Trade>andAccumulate(Activity::add)
                                        .andCombine(JetActivity::combine)
                                        .andDeduct(JetActivity::deduct)
                                        .andExportFinish(Activity::copy));
            // The filter is folded in (null emits nothing), which saves a vertex and its queue.
            case SIGNAL ->
                Processors.mapStatefulP(
                        0,
                        SYMBOL,
                        TIME,
                        (SupplierEx<Vwap.Sums>) Vwap.Sums::new,
                        (sums, symbol, trade) -> trade.qty > Workload.ODD_LOT ? sums.add(trade, new Vwap()) : null,
                        null,
                        null);
        };
    }

    private static <A, R extends Windowed> SupplierEx<Processor> windows(
            Workload workload, AggregateOperation1<Trade, A, R> aggregate) {
        return Processors.<String, A, R, Windowed>aggregateToSlidingWindowP(
                List.of(SYMBOL),
                List.of(TIME),
                TimestampKind.EVENT,
                SlidingWindowPolicy.slidingWinPolicy(workload.windowMs, workload.slideMs()),
                0,
                aggregate,
                (start, end, symbol, result, early) -> result.label(symbol, end));
    }

    /** Rows cross Jet's queues by reference, so each is a new object. A watermark only when it closes a window. */
    private static final class Source extends AbstractProcessor {
        private final Feed feed = PeerTrial.current().feed;
        private final Workload workload = PeerTrial.current().workload;
        private final boolean cooperative;
        private long row;
        private long nextBoundary;
        private @Nullable Trade pendingTrade;
        private @Nullable Watermark pendingWatermark;

        Source(boolean cooperative) {
            this.cooperative = cooperative;
        }

        @Override
        public boolean isCooperative() {
            return cooperative;
        }

        @Override
        public boolean complete() {
            while (emitPending()) {
                if (row == feed.rows) {
                    return true;
                }
                if (workload.paced() && !feed.due(row)) {
                    return false;
                }
                pendingTrade = feed.fill(row++, new Trade());
                long watermark = pendingTrade.time - Workload.WATERMARK_DELAY_MS;
                if (!workload.paced() && watermark >= nextBoundary) {
                    pendingWatermark = new Watermark(watermark);
                    nextBoundary = workload.boundaryAfter(watermark);
                }
            }
            return false;
        }

        private boolean emitPending() {
            if (pendingTrade != null && !tryEmit(0, pendingTrade)) {
                return false;
            }
            pendingTrade = null;
            if (pendingWatermark != null && !tryEmit(0, pendingWatermark)) {
                return false;
            }
            pendingWatermark = null;
            return true;
        }
    }

    private static final class Sink extends AbstractProcessor {
        private final Results results = PeerTrial.current().results;

        @Override
        protected boolean tryProcess0(Object item) {
            ((Output) item).deliverTo(results);
            return true;
        }

        @Override
        public boolean tryProcessWatermark(Watermark watermark) {
            return true;
        }

        @Override
        public boolean complete() {
            PeerTrial.current().finish();
            return true;
        }
    }
}
