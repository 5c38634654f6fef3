package dev.tailrace.benchmarks;

import static java.time.Duration.ofMillis;

import dev.tailrace.benchmarks.FlinkResult.Activity;
import dev.tailrace.benchmarks.FlinkResult.Bar;
import dev.tailrace.benchmarks.FlinkTrades.Element;
import org.apache.flink.api.common.functions.AggregateFunction;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.functions.windowing.WindowFunction;
import org.apache.flink.streaming.api.windowing.assigners.TumblingEventTimeWindows;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;

/** The workloads on Flink's own operators, with prices as plain longs. */
final class FlinkOperators {
    private FlinkOperators() {}

    static DataStream<Bar> bars(DataStream<Element> trades) {
        WindowFunction<Bar, Bar, String, TimeWindow> label = (symbol, window, bars, out) -> {
            Bar bar = bars.iterator().next();
            bar.symbol = symbol;
            bar.windowEnd = window.getEnd();
            out.collect(bar);
        };
        return trades.keyBy(trade -> trade.symbol, Types.STRING)
                .window(TumblingEventTimeWindows.of(ofMillis(Workload.BARS.windowMs)))
                .aggregate(new Accumulate(), label, Types.POJO(Bar.class), Types.POJO(Bar.class));
    }

    static DataStream<Activity> sliding(DataStream<Element> trades) {
        return trades.keyBy(trade -> trade.symbol, Types.STRING).process(new FlinkPanes());
    }

    private static final class Accumulate implements AggregateFunction<Element, Bar, Bar> {
        private static final long serialVersionUID = 1;

        @Override
        public Bar createAccumulator() {
            return new Bar();
        }

        @Override
        public Bar add(Element trade, Bar bar) {
            bar.add(trade);
            return bar;
        }

        @Override
        public Bar getResult(Bar bar) {
            return bar;
        }

        @Override
        public Bar merge(Bar a, Bar b) {
            throw new UnsupportedOperationException("Tumbling windows never merge.");
        }
    }
}
