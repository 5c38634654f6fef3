package dev.tailrace.examples.flink;

import static dev.tailrace.operators.Aggregates.max;
import static dev.tailrace.operators.Aggregates.min;
import static dev.tailrace.operators.Aggregates.sum;
import static dev.tailrace.operators.Expressions.col;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;

import dev.tailrace.core.job.EventTime;
import dev.tailrace.core.row.Schema;
import dev.tailrace.flink.FlinkPipeline;
import dev.tailrace.operators.Pipeline;
import dev.tailrace.operators.Windows;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.connector.source.util.ratelimit.RateLimiterStrategy;
import org.apache.flink.connector.datagen.source.DataGeneratorSource;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/** One-second bars on a Flink cluster. The source and the sink are Flink's, and all between them is Tailrace's. */
public final class FlinkBars {
    public record Trade(Instant ts, String symbol, BigDecimal price, long qty) {}

    public record Bar(String symbol, Instant start, BigDecimal high, BigDecimal low, long volume) {}

    private static final List<String> SYMBOLS = List.of("MILL", "RACE", "WEIR");
    private static final int TRADES = 5_000;

    private FlinkBars() {}

    public static void main(String[] arguments) throws Exception {
        StreamExecutionEnvironment environment = StreamExecutionEnvironment.getExecutionEnvironment();
        bars(environment, 1_000).print();
        environment.execute("bars");
    }

    /** Nothing here is particular to Flink, so the same method serves a job in one process. */
    static Pipeline pipeline() {
        Schema trade = Schema.builder()
                .timestamp("ts")
                .string("symbol")
                .decimal("price", 2)
                .int64("qty")
                .build();
        Pipeline pipeline = Pipeline.named("bars");
        pipeline.input("trades", trade, EventTime.of("ts").delay(ofMillis(50)))
                .groupBy("symbol")
                .window(Windows.tumbling(ofSeconds(1)))
                .aggregate(
                        max("price").as("high"),
                        min("price").as("low"),
                        sum("qty").as("volume"))
                .named("seconds")
                .select(col("symbol"), col("window_start").as("start"), col("high"), col("low"), col("volume"))
                .output("bars");
        return pipeline;
    }

    static DataStream<Bar> bars(StreamExecutionEnvironment environment, int perSecond) {
        DataStream<Trade> trades = environment
                .fromSource(
                        new DataGeneratorSource<>(
                                FlinkBars::trade,
                                TRADES,
                                RateLimiterStrategy.perSecond(perSecond),
                                TypeInformation.of(Trade.class)),
                        WatermarkStrategy.noWatermarks(),
                        "feed")
                .uid("feed");
        DataStream<Bar> bars = FlinkPipeline.of(FlinkBars::pipeline)
                .input("trades", trades, Trade.class)
                .addTo(environment)
                .output("bars", Bar.class);
        return bars;
    }

    private static Trade trade(long n) {
        return new Trade(
                Instant.ofEpochMilli(1_800_000_000_000L + n),
                SYMBOLS.get((int) (n % SYMBOLS.size())),
                BigDecimal.valueOf(10_000 + n, 2),
                100);
    }
}
