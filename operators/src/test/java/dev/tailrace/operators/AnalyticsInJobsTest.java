package dev.tailrace.operators;

import static dev.tailrace.operators.Aggregates.*;
import static dev.tailrace.operators.Aggregates.count;
import static dev.tailrace.operators.Aggregates.first;
import static dev.tailrace.operators.Aggregates.max;
import static dev.tailrace.operators.Aggregates.vwap;
import static dev.tailrace.operators.Expressions.*;
import static dev.tailrace.operators.Expressions.col;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.tailrace.core.job.EventTime;
import dev.tailrace.core.job.Job;
import dev.tailrace.core.job.JobOptions;
import dev.tailrace.core.job.Publisher;
import dev.tailrace.core.row.RowBuilder;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/** Every row-wise operator at once, in real jobs. */
class AnalyticsInJobsTest {
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    private long results;

    @Property(tries = 12, seed = "1")
    void threadsChangeNothing(@ForAll long seed) {
        Random random = new Random(seed);
        List<Trades.Trade> trades = Trades.random(random, 200);
        assertThat(run(trades, ThreadsChangeNothingTest.anyThreads(random)))
                .isEqualTo(run(trades, JobOptions.builder().inline()))
                .allSatisfy(rows -> assertThat(rows).isNotEmpty());
    }

    @Test
    void nothingIsAllocatedOnceWarm() {
        String[] symbols = IntStream.range(0, 20)
                .mapToObj(i -> i % 2 == 0 ? "S" + i : "A-LONG-SYMBOL-" + i)
                .toArray(String[]::new);
        Pipeline pipeline = Pipeline.named("garbage");
        steps(pipeline).forEach(stream -> stream.to(Sinks.changelog((row, context) -> results++)));
        try (Job job = pipeline.start(JobOptions.builder().inline().build())) {
            Publisher in = job.publisher("in");
            RowBuilder row = in.newRow();
            long count = 0;
            int cleanRounds = 0;
            for (int round = 0; round < 200 && cleanRounds < 3; round++) {
                long before = THREADS.getCurrentThreadAllocatedBytes();
                for (int i = 0; i < 1000; i++) {
                    in.publish(row.set(Trades.TS, count++ / 4 * Trades.SECOND)
                            .set(Trades.SYMBOL, symbols[i / 100 * 2 + i % 2])
                            .set(Trades.PRICE, i % 37, 1)
                            .set(Trades.QTY, i % 7));
                }
                cleanRounds = THREADS.getCurrentThreadAllocatedBytes() == before ? cleanRounds + 1 : 0;
            }
            assertThat(cleanRounds).as("rounds in a row with 0 bytes").isEqualTo(3);
            assertThat(results).isGreaterThan(count);
        }
    }

    private static List<List<String>> run(List<Trades.Trade> trades, JobOptions.Builder options) {
        Pipeline pipeline = Pipeline.named("analytics");
        List<List<String>> outputs = new ArrayList<>();
        for (RowStream stream : steps(pipeline)) {
            List<String> rows = new ArrayList<>();
            outputs.add(rows);
            stream.to(Sinks.changelog((row, context) -> rows.add(row.kind() + " " + row)));
        }
        pipeline.run(options.source("in", Trades.source(trades, false)).build());
        return outputs;
    }

    private static List<RowStream> steps(Pipeline pipeline) {
        Duration span = Duration.ofSeconds(5);
        RowStream in = pipeline.input("in", Trades.SCHEMA, EventTime.of("ts").delay(Duration.ofSeconds(3)));
        GroupedStream symbols = in.groupBy("symbol");
        TopN top = TopN.of(3).descending("price");
        return List.of(
                symbols.rolling(
                        Rolling.range(span),
                        max("price"),
                        first("qty"),
                        vwap("price", "qty"),
                        Rolling.lag("symbol"),
                        Rolling.ema(col("price"), span)),
                symbols.rolling(Rolling.lastRows(4).byArrival().timeToLive(span), Approximate.countDistinct("qty")),
                symbols.rolling(Rolling.range(span).byArrival(), count()),
                symbols.deduplicate(Keep.first().timeToLive(span)).named("first"),
                symbols.deduplicate(Keep.last().timeToLive(span))
                        .named("last")
                        .groupBy("qty")
                        .top(top),
                symbols.inEventTimeOrder(),
                symbols.top(top.rankAs("rank")),
                symbols.window(Windows.tumbling(span)).top(top),
                symbols.window(Windows.tumbling(span))
                        .aggregate(max("price").as("price"))
                        .groupBy("window_start", "window_end")
                        .topPerWindow(top));
    }
}
