package dev.tailrace.benchmarks;

import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.streaming.api.functions.KeyedProcessFunction;
import org.apache.flink.util.Collector;

/**
 * {@code sliding} as a process function over panes in keyed state. The DataStream API's own sliding
 * window updates all 100 windows that a row falls in, so this is the usual remedy.
 */
public final class FlinkPanes extends KeyedProcessFunction<String, Trade, Activity> {
    private static final long serialVersionUID = 1;

    private static final long SLIDE_MS = 100;
    private static final int PANES_PER_WINDOW = 100;
    /** A power of two with room for one window and the panes still open. */
    private static final int RING = 128;

    /** One symbol's panes, by pane number modulo {@link #RING}, and the totals of its last window. */
    public static final class Panes {
        public Activity[] ring = new Activity[RING];
        public Activity totals = new Activity();
    }

    @SuppressWarnings("NullAway.Init") // Set in open.
    private transient ValueState<Panes> state;

    @Override
    public void open(OpenContext context) {
        state = getRuntimeContext().getState(new ValueStateDescriptor<>("panes", Panes.class));
    }

    @Override
    public void processElement(Trade trade, Context context, Collector<Activity> out) throws Exception {
        Panes panes = state.value();
        if (panes == null) {
            panes = new Panes();
            state.update(panes); // Heap state hands out the object itself, so once is enough.
        }
        long pane = trade.time / SLIDE_MS;
        if (panes.ring[slot(pane)] == null) {
            panes.ring[slot(pane)] = new Activity();
            context.timerService().registerEventTimeTimer((pane + 1) * SLIDE_MS - 1);
        }
        panes.ring[slot(pane)].add(trade);
    }

    @Override
    public void onTimer(long time, OnTimerContext context, Collector<Activity> out) throws Exception {
        Panes panes = state.value();
        Activity totals = panes.totals;
        long pane = time / SLIDE_MS;
        Activity expired = panes.ring[slot(pane - PANES_PER_WINDOW)];
        if (expired != null) {
            panes.ring[slot(pane - PANES_PER_WINDOW)] = null;
            totals.count -= expired.count;
            totals.volume -= expired.volume;
            if (expired.maxPrice == totals.maxPrice) {
                totals.maxPrice = searchMax(panes.ring, pane);
            }
        }
        if (panes.ring[slot(pane)] != null) {
            totals.merge(panes.ring[slot(pane)]);
        }
        if (totals.count > 0) {
            totals.label(context.getCurrentKey(), time + 1);
            out.collect(totals);
            context.timerService().registerEventTimeTimer(time + SLIDE_MS);
        }
    }

    private static long searchMax(Activity[] ring, long newest) {
        long max = 0;
        for (long pane = newest - PANES_PER_WINDOW + 1; pane <= newest; pane++) {
            if (ring[slot(pane)] != null) {
                max = Math.max(max, ring[slot(pane)].maxPrice);
            }
        }
        return max;
    }

    private static int slot(long pane) {
        return (int) pane & (RING - 1);
    }
}
