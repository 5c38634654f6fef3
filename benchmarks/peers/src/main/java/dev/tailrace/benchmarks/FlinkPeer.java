package dev.tailrace.benchmarks;

import java.io.Serializable;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.functions.AggregateFunction;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.functions.RichMapFunction;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.connector.sink2.Sink;
import org.apache.flink.api.connector.sink2.SinkWriter;
import org.apache.flink.api.connector.sink2.WriterInitContext;
import org.apache.flink.api.java.functions.KeySelector;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.DataStreamUtils;
import org.apache.flink.streaming.api.datastream.KeyedStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.windowing.WindowFunction;
import org.apache.flink.streaming.api.windowing.assigners.SlidingEventTimeWindows;
import org.apache.flink.streaming.api.windowing.assigners.TumblingEventTimeWindows;
import org.apache.flink.streaming.api.windowing.assigners.WindowAssigner;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;

/** Apache Flink's DataStream API in a local MiniCluster. */
final class FlinkPeer implements Peer {
    /** Use the built-in sliding window instead of {@link FlinkPanes}. */
    private static final boolean STOCK = Boolean.getBoolean("stock");

    private final boolean inline;

    /** @param inline chain the whole job into one thread instead of exchanging rows at a {@code keyBy} */
    FlinkPeer(boolean inline) {
        this.inline = inline;
    }

    @Override
    public void run(PeerTrial trial) throws Exception {
        Workload workload = trial.workload;
        StreamExecutionEnvironment env = StreamExecutionEnvironment.createLocalEnvironment(1, configuration());
        if (workload.paced()) {
            env.setBufferTimeout(0);
        }
        DataStream<Trade> trades =
                env.fromSource(new FlinkSource(), WatermarkStrategy.noWatermarks(), "feed", Types.POJO(Trade.class));
        Duration window = Duration.ofMillis(workload.windowMs);
        Duration slide = Duration.ofMillis(workload.slideMs());
        DataStream<? extends Output> outputs = switch (workload) {
            case BARS_SQL, ASOF -> throw PeerTrial.unsupported(workload);
            case BARS, BARS_1M_KEYS -> aggregate(trades, TumblingEventTimeWindows.of(window), Bar.class, Bar::new);
            case SLIDING ->
                STOCK
                        ? aggregate(trades, SlidingEventTimeWindows.of(window, slide), Activity.class, Activity::new)
                        : bySymbol(trades).process(new FlinkPanes());
            case SIGNAL ->
                bySymbol(trades.filter(trade -> trade.qty > Workload.ODD_LOT)).map(new RunningVwap());
        };
        outputs.sinkTo(new ResultSink<>());
        env.execute(workload.label);
    }

    private static Configuration configuration() {
        Configuration config = new Configuration();
        for (String key : List.of(
                "rest.address",
                "rest.bind-address",
                "jobmanager.rpc.address",
                "jobmanager.bind-host",
                "taskmanager.host",
                "taskmanager.bind-host")) {
            config.setString(key, "127.0.0.1");
        }
        config.setString("execution.runtime-mode", "STREAMING");
        config.setString("state.backend.type", "hashmap");
        config.setString("pipeline.object-reuse", "true");
        config.setString("pipeline.generic-types", "false"); // Fail rather than fall back to Kryo.
        config.setString("pipeline.max-parallelism", "1");
        config.setString("pipeline.auto-watermark-interval", "0 ms"); // The source emits them.
        config.setString("restart-strategy.type", "none");
        return config;
    }

    private KeyedStream<Trade, String> bySymbol(DataStream<Trade> trades) {
        KeySelector<Trade, String> symbol = trade -> trade.symbol;
        return inline
                ? DataStreamUtils.reinterpretAsKeyedStream(trades, symbol, Types.STRING)
                : trades.keyBy(symbol, Types.STRING);
    }

    private <A extends Windowed> DataStream<A> aggregate(
            DataStream<Trade> trades, WindowAssigner<Object, TimeWindow> windows, Class<A> type, Factory<A> factory) {
        WindowFunction<A, A, String, TimeWindow> label = (symbol, window, values, out) -> {
            A value = values.iterator().next();
            value.label(symbol, window.getEnd());
            out.collect(value);
        };
        TypeInformation<A> pojo = Types.POJO(type);
        return bySymbol(trades).window(windows).aggregate(new Accumulate<>(factory), label, pojo, pojo);
    }

    private interface Factory<A> extends Supplier<A>, Serializable {}

    private static final class Accumulate<A extends Windowed> implements AggregateFunction<Trade, A, A> {
        private static final long serialVersionUID = 1;

        private final Factory<A> factory;

        Accumulate(Factory<A> factory) {
            this.factory = factory;
        }

        @Override
        public A createAccumulator() {
            return factory.get();
        }

        @Override
        public A add(Trade trade, A accumulator) {
            accumulator.add(trade);
            return accumulator;
        }

        @Override
        public A getResult(A accumulator) {
            return accumulator;
        }

        @Override
        public A merge(A a, A b) {
            throw new UnsupportedOperationException("these windows never merge");
        }
    }

    private static final class RunningVwap extends RichMapFunction<Trade, Vwap> {
        private static final long serialVersionUID = 1;

        @SuppressWarnings("NullAway.Init") // Set in open.
        private transient ValueState<Vwap.Sums> state;

        @SuppressWarnings("NullAway.Init") // Set in open.
        private transient Vwap result;

        @Override
        public void open(OpenContext context) {
            state = getRuntimeContext().getState(new ValueStateDescriptor<>("sums", Vwap.Sums.class));
            result = new Vwap();
        }

        @Override
        public Vwap map(Trade trade) throws Exception {
            Vwap.Sums sums = state.value();
            if (sums == null) {
                sums = new Vwap.Sums();
                state.update(sums); // Heap state hands out the object itself, so once is enough.
            }
            return sums.add(trade, result);
        }
    }

    private static final class ResultSink<T extends Output> implements Sink<T> {
        private static final long serialVersionUID = 1;

        @Override
        public SinkWriter<T> createWriter(WriterInitContext init) {
            Results results = PeerTrial.current().results;
            return new SinkWriter<>() {
                @Override
                public void write(T output, Context context) {
                    output.deliverTo(results);
                }

                @Override
                public void flush(boolean endOfInput) {
                    if (endOfInput) {
                        PeerTrial.current().finish();
                    }
                }

                @Override
                public void close() {}
            };
        }
    }
}
