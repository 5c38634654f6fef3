package dev.tailrace.benchmarks;

import static dev.tailrace.benchmarks.Pipelines.NANOS_PER_MS;
import static dev.tailrace.benchmarks.Pipelines.SCALE;
import static java.time.Duration.ofMillis;

import dev.tailrace.benchmarks.FlinkResult.Activity;
import dev.tailrace.benchmarks.FlinkResult.Bar;
import dev.tailrace.benchmarks.FlinkTrades.Element;
import dev.tailrace.core.row.DecimalField;
import dev.tailrace.core.row.Int64Field;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.Schema;
import dev.tailrace.core.row.StringField;
import dev.tailrace.core.row.TimestampField;
import dev.tailrace.flink.FlinkOutputs;
import dev.tailrace.flink.FlinkPipeline;
import dev.tailrace.operators.Pipeline;
import dev.tailrace.operators.RowStream;
import java.time.Duration;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.datastream.DataStream;

/** The workloads on Tailrace's operators inside Flink, from and to the same objects as Flink's own. */
final class HostedOperators {
    private static final String OUT = "out";

    private HostedOperators() {}

    static DataStream<Bar> bars(DataStream<Element> trades) {
        return add(trades, Workload.BARS).output(OUT, Types.POJO(Bar.class), new Bars());
    }

    static DataStream<Activity> sliding(DataStream<Element> trades) {
        return add(trades, Workload.SLIDING).output(OUT, Types.POJO(Activity.class), new Activities());
    }

    private static FlinkOutputs add(DataStream<Element> trades, Workload workload) {
        return FlinkPipeline.of(() -> {
                    Pipeline pipeline = Pipeline.named(workload.label);
                    results(pipeline, workload).output(OUT);
                    return pipeline;
                })
                .input(
                        "trades",
                        trades,
                        (trade, row) ->
                                Pipelines.fill(row, trade.time, trade.row, trade.symbol, trade.price, trade.qty))
                .useFlinkWatermarks("trades")
                .addTo(trades.getExecutionEnvironment());
    }

    private static RowStream results(Pipeline pipeline, Workload workload) {
        Duration window = ofMillis(workload.windowMs);
        return workload == Workload.BARS ? Pipelines.barsIn(pipeline, window) : Pipelines.activityIn(pipeline, window);
    }

    /** The columns that both results have. */
    private record Shared(
            StringField symbol, TimestampField end, Int64Field trades, Int64Field volume, DecimalField high) {
        static Shared of(Schema schema) {
            return new Shared(
                    schema.stringField("symbol"),
                    schema.timestampField("window_end"),
                    schema.int64Field("trades"),
                    schema.int64Field("volume"),
                    schema.decimalField("high"));
        }

        <T extends FlinkResult> T read(Row row, T result) {
            result.symbol = row.getString(symbol);
            result.windowEnd = row.get(end) / NANOS_PER_MS;
            result.count = row.get(trades);
            result.volume = row.get(volume);
            result.high = row.get(high, SCALE);
            return result;
        }
    }

    private static final class Activities implements FlinkPipeline.Reader<Activity> {
        private static final long serialVersionUID = 1;
        private static final Shared SHARED =
                Shared.of(results(Pipeline.named("any"), Workload.SLIDING).schema());

        @Override
        public Activity read(Row row) {
            return SHARED.read(row, new Activity());
        }
    }

    private static final class Bars implements FlinkPipeline.Reader<Bar> {
        private static final long serialVersionUID = 1;
        private static final Schema BAR =
                results(Pipeline.named("any"), Workload.BARS).schema();
        private static final Shared SHARED = Shared.of(BAR);
        private static final DecimalField OPEN = BAR.decimalField("open");
        private static final DecimalField LOW = BAR.decimalField("low");
        private static final DecimalField CLOSE = BAR.decimalField("close");
        private static final DecimalField NOTIONAL = BAR.decimalField("notional");

        @Override
        public Bar read(Row row) {
            Bar bar = SHARED.read(row, new Bar());
            bar.open = row.get(OPEN, SCALE);
            bar.low = row.get(LOW, SCALE);
            bar.close = row.get(CLOSE, SCALE);
            bar.notional = row.get(NOTIONAL, SCALE);
            return bar;
        }
    }
}
