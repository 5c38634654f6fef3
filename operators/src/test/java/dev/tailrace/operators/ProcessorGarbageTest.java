package dev.tailrace.operators;

import static dev.tailrace.operators.Trades.PRICE;
import static dev.tailrace.operators.Trades.QTY;
import static dev.tailrace.operators.Trades.SCHEMA;
import static dev.tailrace.operators.Trades.SYMBOL;
import static dev.tailrace.operators.Trades.TS;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.tailrace.core.job.EventTime;
import dev.tailrace.core.job.Job;
import dev.tailrace.core.job.JobOptions;
import dev.tailrace.core.job.Publisher;
import dev.tailrace.core.row.Int64Field;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.RowBuilder;
import dev.tailrace.core.row.Schema;
import dev.tailrace.core.row.StringField;
import java.lang.management.ManagementFactory;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ProcessorGarbageTest {
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    private static final long MILLI = 1_000_000;
    private static final Schema LEVEL =
            Schema.builder().string("symbol").int64("qty").build();
    private static final StringField LEVEL_SYMBOL = LEVEL.stringField("symbol");
    private static final Int64Field LEVEL_QTY = LEVEL.int64Field("qty");

    private long now;
    private long results;

    @Test
    void everyKindOfStateAndTimerAllocatesNothingOnceWarm() {
        String[] symbols = IntStream.range(0, 40)
                .mapToObj(i -> i % 2 == 0 ? "S" + i : "A-LONG-SYMBOL-é" + i)
                .toArray(String[]::new);
        try (Job job =
                pipeline().start(JobOptions.builder().inline().clock(() -> now).build())) {
            Publisher in = job.publisher("in");
            RowBuilder row = in.newRow();
            // The JIT allocates a little when it discards code, so warm means that rounds have stopped doing so.
            int cleanRounds = 0;
            for (int round = 0; round < 200 && cleanRounds < 3; round++) {
                long before = THREADS.getCurrentThreadAllocatedBytes();
                for (int i = 0; i < 4000; i++) {
                    now += MILLI;
                    in.publish(row.set(TS, now)
                            .set(SYMBOL, symbols[i / 200 * 2 + i % 2])
                            .set(PRICE, i, 1)
                            .set(QTY, i % 7));
                }
                cleanRounds = THREADS.getCurrentThreadAllocatedBytes() == before ? cleanRounds + 1 : 0;
            }
            assertThat(cleanRounds).as("rounds in a row with 0 bytes").isEqualTo(3);
            assertThat(results).isGreaterThan(now / MILLI);
        }
    }

    private Pipeline pipeline() {
        Pipeline pipeline = Pipeline.named("garbage");
        Processor all = pipeline.processor("all", SCHEMA).inEventTimeOrder().timeToLive(ofMillis(50));
        ValueState total = all.value("total", SCHEMA);
        ListState recent = all.list("recent", SCHEMA);
        MapState levels = all.map("levels", LEVEL, SCHEMA);
        all.on(
                pipeline.input("in", SCHEMA, EventTime.of("ts").delay(ofMillis(5)))
                        .groupBy("symbol"),
                (trade, ctx) -> {
                    ctx.edit(total)
                            .add(QTY, 1)
                            .add(PRICE, trade.get(PRICE, 4), 4)
                            .set(SYMBOL, trade, SYMBOL);
                    ctx.append(recent, trade);
                    Row level = ctx.newKey(levels)
                            .set(LEVEL_SYMBOL, trade.get(SYMBOL))
                            .set(LEVEL_QTY, trade.get(QTY));
                    ctx.edit(levels, level).add(PRICE, 1, 0).set(SYMBOL, trade, SYMBOL);
                    ctx.setEventTimer(ctx.eventTime() + 10 * MILLI);
                    ctx.setProcessingTimer(ctx.processingTime() + 3 * MILLI);
                });
        all.onTimer(ctx -> ctx.emit(ctx.removeFirst(recent)));
        all.onProcessingTimer(ctx -> {
            for (Row level = ctx.firstKey(levels); level != null; level = ctx.nextKey(levels)) {
                ctx.emit(ctx.get(levels, level));
            }
        });
        all.to(Sinks.forEach(row -> results++));
        return pipeline;
    }
}
