package dev.tailrace.operators;

import static dev.tailrace.operators.Aggregates.count;
import static dev.tailrace.operators.Aggregates.max;
import static dev.tailrace.operators.Expressions.col;
import static dev.tailrace.operators.Trades.SCHEMA;
import static dev.tailrace.operators.Trades.show;
import static dev.tailrace.operators.Trades.trade;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.core.job.EventTime;
import dev.tailrace.core.job.Job;
import dev.tailrace.core.job.JobOptions;
import dev.tailrace.core.row.ChangeKind;
import dev.tailrace.core.row.Schema;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Rows that part ways inside a job, by key or by branch, and meet again. Parallelism 0 stands for inline. */
class OrderAcrossBranchesTest {
    record Order(long id, String desk) {}

    private final Pipeline pipeline = Pipeline.named("branches");

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 5})
    void aKeyedSinkEndsWithAnOrderOnTheDeskThatItMovedTo(int parallelism) {
        Map<Object, Object> desks = new HashMap<>();
        pipeline.input("orders", Schema.of(Order.class))
                .upsertBy("id")
                .retainForever()
                .groupBy("desk", "id")
                .aggregate(count())
                .groupBy("id")
                .aggregate(max("desk").as("desk"))
                .to(Sinks.updates((order, context) -> {
                    assertThat(order.kind()).isNotEqualTo(ChangeKind.DELETE);
                    desks.put(order.getObject("id"), order.getObject("desk"));
                }));
        try (Job job = start(parallelism)) {
            for (String desk : List.of("A", "C", "B")) {
                LongStream.range(0, 50).forEach(id -> job.publisher("orders").publish(new Order(id, desk)));
            }
            job.finish();
        }
        assertThat(desks.values()).hasSize(50).containsOnly("B");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 3})
    void aTradeSeesTheBidThatCameBeforeItAndNotTheOneAfter(int parallelism) {
        MemorySink out = Sinks.memory();
        RowStream feed = pipeline.input("feed", SCHEMA, EventTime.of("ts"));
        RowStream bids = feed.where(col("qty").eq(0)).onNewThread();
        feed.where(col("qty").gt(0))
                .join(bids, Join.asOf("symbol").prefix("bid_").immediate())
                .to(out);
        try (Job job = start(parallelism)) {
            for (int i = 0; i < 50; i++) {
                job.publisher("feed").publish(trade(1, "S" + i, 100, 0));
                job.publisher("feed").publish(trade(1, "S" + i, 101, 5));
                job.publisher("feed").publish(trade(1, "S" + i, 99, 0));
            }
            job.finish();
        }
        assertThat(show(out, "bid_price")).hasSize(50).containsOnly("100");
    }

    private Job start(int parallelism) {
        JobOptions.Builder options = JobOptions.builder();
        return pipeline.start((parallelism == 0 ? options.inline() : options.parallelism(parallelism)).build());
    }
}
