package dev.tailrace.benchmarks;

import dev.tailrace.benchmarks.FlinkResult.Activity;
import dev.tailrace.benchmarks.FlinkTrades.Element;
import java.io.IOException;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.streaming.api.functions.KeyedProcessFunction;
import org.apache.flink.util.Collector;
import org.jspecify.annotations.Nullable;

/** {@code sliding} over panes in keyed state. Flink's own sliding window would update all 100 windows that a row falls in. */
@SuppressWarnings("NullAway.Init") // Flink calls open first.
final class FlinkPanes extends KeyedProcessFunction<String, Element, Activity> {
    private static final long serialVersionUID = 1;
    private static final long SLIDE_MS = Workload.SLIDE_MS;
    private static final long PANES_PER_WINDOW = Workload.SLIDING.windowMs / SLIDE_MS;

    /** A power of two with room for one window and the panes still open. */
    private static final int RING = 128;

    /** One symbol's panes, by their number modulo the ring's size, and the totals of its last window. */
    public static final class Panes {
        public @Nullable Activity[] ring = new Activity[RING];
        public Activity totals = new Activity();
    }

    private transient ValueState<Panes> state;

    @Override
    public void open(OpenContext context) {
        state = getRuntimeContext().getState(new ValueStateDescriptor<>("panes", Panes.class));
    }

    @Override
    public void processElement(Element trade, Context context, Collector<Activity> out) throws IOException {
        Panes panes = state.value();
        if (panes == null) {
            panes = new Panes();
            state.update(panes); // Heap state hands out the object itself, so once is enough.
        }
        long number = trade.time / SLIDE_MS;
        Activity pane = panes.ring[slot(number)];
        if (pane == null) {
            pane = new Activity();
            panes.ring[slot(number)] = pane;
            context.timerService().registerEventTimeTimer((number + 1) * SLIDE_MS - 1);
        }
        pane.add(trade);
    }

    @Override
    public void onTimer(long time, OnTimerContext context, Collector<Activity> out) throws IOException {
        Panes panes = state.value();
        Activity totals = panes.totals;
        long number = time / SLIDE_MS;
        Activity expired = panes.ring[slot(number - PANES_PER_WINDOW)];
        if (expired != null) {
            panes.ring[slot(number - PANES_PER_WINDOW)] = null;
            totals.count -= expired.count;
            totals.volume -= expired.volume;
            if (expired.high == totals.high) {
                totals.high = highOf(panes, number);
            }
        }
        Activity newest = panes.ring[slot(number)];
        if (newest != null) {
            totals.count += newest.count;
            totals.volume += newest.volume;
            totals.high = Math.max(totals.high, newest.high);
        }
        if (totals.count > 0) {
            totals.symbol = context.getCurrentKey();
            totals.windowEnd = time + 1;
            out.collect(totals);
            context.timerService().registerEventTimeTimer(time + SLIDE_MS);
        }
    }

    private static long highOf(Panes panes, long newest) {
        long high = 0;
        for (long number = newest - PANES_PER_WINDOW + 1; number <= newest; number++) {
            Activity pane = panes.ring[slot(number)];
            if (pane != null) {
                high = Math.max(high, pane.high);
            }
        }
        return high;
    }

    private static int slot(long number) {
        return (int) number & (RING - 1);
    }
}
