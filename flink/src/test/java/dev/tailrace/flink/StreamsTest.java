package dev.tailrace.flink;

import static dev.tailrace.operators.Aggregates.sum;
import static dev.tailrace.operators.Expressions.col;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tailrace.core.job.EventTime;
import dev.tailrace.core.row.Int64Field;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.Schema;
import dev.tailrace.operators.Join;
import dev.tailrace.operators.Pipeline;
import dev.tailrace.operators.Processor;
import dev.tailrace.operators.RowStream;
import dev.tailrace.operators.ValueState;
import dev.tailrace.operators.Windows;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;

@Timeout(30)
class StreamsTest {
    @RegisterExtension
    static final Cluster CLUSTER = new Cluster();

    public record Fill(
            String symbol,
            BigDecimal price,
            Instant ts,
            @Nullable Long venue) {}

    private record Hidden(String symbol, long qty) {}

    private final StreamExecutionEnvironment environment = Cluster.environment(3);

    @Test
    void recordsGoInAndComeOut() throws Exception {
        List<Fill> fills = List.of(
                new Fill("A", new BigDecimal("189.41"), Instant.ofEpochSecond(1, 1), 7L),
                new Fill("ü".repeat(40_000), new BigDecimal("-0.01"), Instant.ofEpochSecond(2, 999_999_999), null));
        FlinkOutputs outputs = FlinkPipeline.of(() -> {
                    Pipeline pipeline = Pipeline.named("fills");
                    pipeline.input("in", schema(), EventTime.of("ts"))
                            .groupBy("symbol")
                            .inEventTimeOrder()
                            .output("out");
                    return pipeline;
                })
                .input("in", environment.fromData(fills), Fill.class)
                .addTo(environment);
        Queue<Fill> out = Shared.elements(outputs.output("out", Fill.class));
        CLUSTER.run(environment);
        assertThat(out).containsExactlyInAnyOrderElementsOf(fills);
    }

    @Test
    void aRecordNeedNotBePublic() throws Exception {
        Feed<Trade> trades = Trade.feed(1)
                .give(0, Trade.at(1, "A", 2))
                .give(0, Trade.at(2, "A", 3))
                .end();
        Queue<Hidden> out = Shared.elements(FlinkPipeline.of(() -> Trade.volumes(EventTime.of("ts")))
                .input("trades", trades.in(environment), Trade.class)
                .addTo(environment)
                .output("volumes", Hidden.class));
        CLUSTER.run(environment);
        assertThat(out).containsExactly(new Hidden("A", 5));
    }

    @Test
    void aUnionTakesEachRowOfEachSide() throws Exception {
        Feed<Trade> left = Trade.feed(2);
        Feed<Trade> right = Trade.feed(1);
        for (int i = 0; i < 3000; i++) {
            left.give(i % 2, Trade.at(i, "S" + i % 2, 1));
            right.give(0, Trade.at(i, "S" + i % 2, 1000));
        }
        FlinkOutputs outputs = FlinkPipeline.of(() -> {
                    Pipeline pipeline = Pipeline.named("union");
                    RowStream a = pipeline.input("left", Trade.SCHEMA, EventTime.of("ts"));
                    RowStream b = pipeline.input("right", Trade.SCHEMA, EventTime.of("ts"));
                    a.union(a.where(col("symbol").eq("S0")))
                            .union(b, b)
                            .groupBy("symbol")
                            .window(Windows.tumbling(ofSeconds(2)))
                            .aggregate(sum("qty").as("qty"))
                            .select("symbol", "qty")
                            .output("out");
                    return pipeline;
                })
                .input("left", left.end().in(environment), Trade.class)
                .input("right", right.end().in(environment), Trade.class)
                .addTo(environment);
        Queue<Row> out = Shared.rows(outputs, "out");
        CLUSTER.run(environment);
        assertThat(Tables.after(out))
                .containsExactlyInAnyOrder(
                        List.of("S0", 2_002_000L),
                        List.of("S1", 2_001_000L),
                        List.of("S0", 1_001_000L),
                        List.of("S1", 1_000_500L));
    }

    @Test
    void aProcessorSeesThreeInputsInEventTimeOrder() throws Exception {
        FlinkPipeline flink = FlinkPipeline.of(() -> {
            Pipeline pipeline = Pipeline.named("three");
            Schema digits = Schema.builder().int64("digits").build();
            Int64Field all = digits.int64Field("digits");
            Processor join = pipeline.processor("digits", digits).inEventTimeOrder();
            ValueState seen = join.value("seen", digits);
            for (int input = 1; input <= 3; input++) {
                long digit = input;
                join.on(
                        pipeline.input("in" + input, Trade.SCHEMA, EventTime.of("ts"))
                                .groupBy("symbol"),
                        (row, context) -> {
                            long before = context.get(seen).get(all);
                            context.edit(seen).set(all, 10 * before + digit);
                            context.setEventTimer(1_000_000_000);
                        });
            }
            join.onTimer(context -> context.emit(context.get(seen))).output("out");
            return pipeline;
        });
        Map<String, String> orders = Map.of("A", "123123", "B", "3321", "C", "2", "D", "13231");
        for (int input = 1; input <= 3; input++) {
            Feed<Trade> feed = Trade.feed(1);
            for (int time = 0; time < 6; time++) {
                for (var order : orders.entrySet()) {
                    if (order.getValue().startsWith("" + input, time)) {
                        feed.give(0, Trade.at(time, order.getKey(), 1));
                    }
                }
            }
            flink.input("in" + input, feed.end().in(environment), Trade.class);
        }
        Queue<Row> out = Shared.rows(flink.addTo(environment), "out");
        CLUSTER.run(environment);
        assertThat(out)
                .map(row -> row.getObject("digits").toString())
                .containsExactlyInAnyOrderElementsOf(orders.values());
    }

    @Test
    void aTableJoinsAStreamAndAnotherTable() throws Exception {
        FlinkOutputs outputs = FlinkPipeline.of(() -> {
                    Pipeline pipeline = Pipeline.named("tables");
                    RowStream limits = pipeline.table("limits", Trade.SCHEMA).select("symbol", "qty");
                    RowStream lots = pipeline.table("lots", Trade.SCHEMA).select("symbol", "qty");
                    pipeline.input("trades", Trade.SCHEMA, EventTime.of("ts"))
                            .select("symbol", "qty")
                            .join(
                                    limits.join(lots, Join.on("symbol").prefix("lot_")),
                                    Join.on("symbol").prefix("limit_"))
                            .output("out");
                    return pipeline;
                })
                .input("trades", environment.fromData(Trade.at(0, "A", 1), Trade.at(0, "B", 2)), Trade.class)
                .input("limits", environment.fromData(Trade.at(0, "A", 10), Trade.at(0, "B", 20)), Trade.class)
                .input("lots", environment.fromData(Trade.at(0, "B", 200)), Trade.class)
                .addTo(environment);
        Queue<Row> out = Shared.rows(outputs, "out");
        CLUSTER.run(environment);
        assertThat(Tables.after(out)).containsExactly(List.of("B", 2L, 20L, 200L));
    }

    @Test
    void aRowThatLacksAColumnFailsTheJobAndNamesIt() {
        FlinkPipeline.of(() -> Trade.volumes(EventTime.of("ts")))
                .input(
                        "trades",
                        environment.fromData(1L),
                        (n, row) -> row.setObject("ts", Instant.EPOCH)
                                .setObject("id", n)
                                .setObject("qty", n))
                .addTo(environment);
        assertThatThrownBy(() -> CLUSTER.run(environment)).rootCause().hasMessageContaining("symbol");
    }

    @Test
    void rowsThatWaitForATableAreBounded() {
        Feed<Trade> trades = Trade.feed(1);
        IntStream.range(0, 100).forEach(i -> trades.give(0, Trade.at(i, "A", 1)));
        FlinkPipeline.of(() -> {
                    Pipeline pipeline = Pipeline.named("backlog");
                    pipeline.input("trades", Trade.SCHEMA)
                            .semiJoin(pipeline.table("listed", Trade.SCHEMA), Join.on("symbol"))
                            .named("known")
                            .output("out");
                    return pipeline;
                })
                .input("trades", trades.in(environment), Trade.class)
                .input("listed", Trade.feed(1).in(environment), Trade.class)
                .backlogLimit(2000)
                .addTo(environment);
        assertThatThrownBy(() -> CLUSTER.run(environment))
                .rootCause()
                .hasMessageContainingAll("wait in 'known' for a table to end", "raise backlogLimit");
    }

    @Test
    void aFactoryThatGivesAnotherPipelineFailsTheJob() {
        Shared<AtomicInteger> calls = new Shared<>(new AtomicInteger());
        FlinkPipeline.of(() -> Trade.volumes(
                        EventTime.of("ts").delay(ofMillis(calls.get().incrementAndGet()))))
                .input("trades", Trade.feed(1).in(environment), Trade.class)
                .addTo(environment);
        assertThatThrownBy(() -> CLUSTER.run(environment)).rootCause().hasMessageContaining("gave another pipeline");
    }

    private static Schema schema() {
        return Schema.builder()
                .timestamp("ts")
                .int64("venue")
                .nullable()
                .string("symbol")
                .decimal("price", 2)
                .build();
    }
}
