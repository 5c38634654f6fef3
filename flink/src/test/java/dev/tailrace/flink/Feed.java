package dev.tailrace.flink;

import dev.tailrace.core.io.SourceContext;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.source.legacy.RichParallelSourceFunction;
import org.apache.flink.streaming.api.watermark.Watermark;

/** A Flink source that does what the test tells it, subtask by subtask. It gives nothing again after a restart. */
@SuppressWarnings("deprecation") // The newer kind of source needs five classes for the same.
final class Feed<T> extends RichParallelSourceFunction<T> {
    private static final long serialVersionUID = 1;

    private final Shared<List<BlockingQueue<Consumer<Feed<T>>>>> orders = new Shared<>(new ArrayList<>());
    private final Shared<AtomicInteger> open = new Shared<>(new AtomicInteger());
    private final TypeInformation<T> type;
    private transient SourceContext<T> context;
    private volatile boolean stopped;

    Feed(TypeInformation<T> type, int subtasks) {
        this.type = type;
        IntStream.range(0, subtasks).forEach(subtask -> orders.get().add(new LinkedBlockingQueue<>()));
    }

    DataStream<T> in(StreamExecutionEnvironment environment) {
        return environment.addSource(this, type).setParallelism(orders.get().size());
    }

    Feed<T> give(int subtask, T value) {
        return order(subtask, running -> running.context.collect(value));
    }

    Feed<T> watermark(int subtask, long millis) {
        return order(subtask, running -> running.context.emitWatermark(new Watermark(millis)));
    }

    Feed<T> idle(int subtask) {
        return order(subtask, running -> running.context.markAsTemporarilyIdle());
    }

    Feed<T> end() {
        IntStream.range(0, orders.get().size()).forEach(subtask -> order(subtask, Feed::cancel));
        return this;
    }

    boolean hasObeyed() {
        return open.get().get() == 0;
    }

    @Override
    public void run(SourceContext<T> newContext) throws InterruptedException {
        context = newContext;
        var own = orders.get().get(getRuntimeContext().getTaskInfo().getIndexOfThisSubtask());
        while (!stopped) {
            Consumer<Feed<T>> order = own.poll(5, TimeUnit.MILLISECONDS);
            if (order != null) {
                order.accept(this);
                open.get().decrementAndGet();
            }
        }
    }

    @Override
    public void cancel() {
        stopped = true;
    }

    private Feed<T> order(int subtask, Consumer<Feed<T>> order) {
        open.get().incrementAndGet();
        orders.get().get(subtask).add(order);
        return this;
    }
}
