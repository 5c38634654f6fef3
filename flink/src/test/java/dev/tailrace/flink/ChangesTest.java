package dev.tailrace.flink;

import static dev.tailrace.operators.Aggregates.max;
import static dev.tailrace.operators.Aggregates.sum;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tailrace.core.io.OutputMode;
import dev.tailrace.core.io.Sink;
import dev.tailrace.core.io.SinkContext;
import dev.tailrace.core.job.EventTime;
import dev.tailrace.core.row.ChangeKind;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.RowBuilder;
import dev.tailrace.operators.Join;
import dev.tailrace.operators.Pipeline;
import dev.tailrace.operators.RowStream;
import dev.tailrace.operators.Windows;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.LongStream;
import org.apache.flink.api.common.JobID;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(30)
class ChangesTest {
    @RegisterExtension
    static final Cluster CLUSTER = new Cluster();

    private static final int IDS = 60;

    /** A trade with a negative quantity stands for the delete of that trade. */
    private static final class Changes implements FlinkPipeline.Writer<Trade> {
        private static final long serialVersionUID = 1;

        private final boolean deletesByKey;

        Changes(boolean deletesByKey) {
            this.deletesByKey = deletesByKey;
        }

        @Override
        public void write(Trade trade, RowBuilder row) {
            row.setObject("id", trade.id());
            if (!deletesByKey || !isDelete(trade)) {
                row.setObject("ts", trade.ts())
                        .setObject("symbol", trade.symbol())
                        .setObject("qty", Math.abs(trade.qty()));
            }
        }

        @Override
        public boolean isDelete(Trade trade) {
            return trade.qty() < 0;
        }
    }

    private final StreamExecutionEnvironment environment = Cluster.environment(3);

    /** What the changes of the feed leave, by id. */
    private final Map<Long, Trade> standing = new HashMap<>();

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void totalsFollowRowsThatAreDeletedOrChangeTheirKey(boolean upserts) throws Exception {
        FlinkOutputs outputs = FlinkPipeline.of(() -> {
                    Pipeline pipeline = Pipeline.named("totals");
                    RowStream input = pipeline.input("trades", Trade.SCHEMA);
                    RowStream trades = upserts ? input.upsertBy("id").retainForever() : input.asChangelog("id");
                    trades.groupBy("symbol").aggregate(sum("qty").as("qty")).output("totals");
                    return pipeline;
                })
                .input("trades", changes(upserts).in(environment), new Changes(upserts))
                .addTo(environment);
        Queue<Row> totals = Shared.rows(outputs, "totals");
        CLUSTER.run(environment);
        Map<String, Long> expected = new HashMap<>();
        standing.values().forEach(trade -> expected.merge(trade.symbol(), trade.qty(), Long::sum));
        assertThat(Tables.after(totals))
                .containsExactlyInAnyOrderElementsOf(expected.entrySet().stream()
                        .map(total -> List.<Object>of(total.getKey(), total.getValue()))
                        .toList());
    }

    @Test
    void aJoinsChangesOfOneKeyReachAStreamAndASinkInOrder() throws Exception {
        Shared<Map<Object, Object>> stored = new Shared<>(new ConcurrentHashMap<>());
        List<Trade> lots =
                LongStream.range(0, 20).mapToObj(n -> Trade.at(0, "S" + n, n)).toList();
        FlinkOutputs outputs = FlinkPipeline.binding(options -> {
                    Pipeline pipeline = Pipeline.named("lots");
                    RowStream joined = pipeline.input("trades", Trade.SCHEMA)
                            .upsertBy("id")
                            .retainForever()
                            .join(
                                    pipeline.input("lots", Trade.SCHEMA)
                                            .upsertBy("symbol")
                                            .retainForever()
                                            .select("symbol", "qty"),
                                    Join.on("symbol").prefix("lot_"));
                    joined.output("stream");
                    joined.output("sink");
                    options.sink("sink", byKey(stored.get()));
                    return pipeline;
                })
                .input("trades", changes(true).in(environment), new Changes(true))
                .input("lots", environment.fromData(lots), Trade.class)
                .addTo(environment);
        Queue<Row> changes = Shared.rows(outputs, "stream");
        CLUSTER.run(environment);

        Map<Object, Object> expected = new HashMap<>();
        standing.forEach(
                (id, trade) -> expected.put(id, Long.valueOf(trade.symbol().substring(1))));
        assertThat(stored.get()).isEqualTo(expected);
        Map<Object, Object> table = new HashMap<>();
        for (Row row : changes) {
            if (row.kind() == ChangeKind.INSERT || row.kind() == ChangeKind.UPDATE_AFTER) {
                assertThat(table.put(row.getObject("id"), row.getObject("lot_qty")))
                        .as("the row before %s", row)
                        .isNull();
            } else {
                assertThat(table.remove(row.getObject("id"))).isEqualTo(row.getObject("lot_qty"));
            }
        }
        assertThat(table).isEqualTo(expected);
    }

    @Test
    void aDeleteDoesNotPassItsRowAfterARescale(@TempDir Path folder) throws Exception {
        // The quiet subtask holds time back, so the row that is behind its sender's watermark waits.
        Feed<Trade> before = Trade.feed(2).give(0, Trade.at(900, "A", 1)).give(0, Trade.at(500, "A", 2));
        highest(before, environment);
        JobID job = CLUSTER.submit(environment);
        CLUSTER.awaitUntil(job, before::hasObeyed);
        StreamExecutionEnvironment restored = CLUSTER.stopAndResume(job, folder, 3);

        Queue<Row> out = highest(Trade.feed(1).give(0, Trade.at(500, "A", -2)).end(), restored);
        CLUSTER.run(restored);
        assertThat(Tables.after(out)).containsExactly(List.of(1L));
    }

    @Test
    void aDeleteFromAnAppendOnlyInputFailsTheJob() {
        FlinkPipeline.of(() -> Trade.volumes(EventTime.of("ts")))
                .input("trades", environment.fromData(Trade.at(0, "A", -1)), new Changes(false))
                .addTo(environment);
        assertThatThrownBy(() -> CLUSTER.run(environment)).rootCause().hasMessageContaining("'trades' is append-only");
    }

    private static Queue<Row> highest(Feed<Trade> trades, StreamExecutionEnvironment environment) {
        FlinkOutputs outputs = FlinkPipeline.of(() -> {
                    Pipeline pipeline = Pipeline.named("highest");
                    pipeline.input("trades", Trade.SCHEMA, EventTime.of("ts"))
                            .asChangelog()
                            .groupBy("symbol")
                            .window(Windows.tumbling(ofSeconds(1)))
                            .aggregate(max("qty").as("qty"))
                            .select("qty")
                            .output("out");
                    return pipeline;
                })
                .input("trades", trades.in(environment), new Changes(false))
                .addTo(environment);
        return Shared.rows(outputs, "out");
    }

    private Feed<Trade> changes(boolean upserts) {
        Random random = new Random(2);
        Feed<Trade> feed = Trade.feed(2);
        for (int i = 0; i < 5000; i++) {
            long id = random.nextInt(IDS);
            int subtask = (int) id % 2;
            boolean deletes = random.nextInt(5) == 0;
            Trade old = standing.remove(id);
            if (old != null && (deletes || !upserts)) {
                feed.give(subtask, new Trade(old.ts(), id, old.symbol(), -old.qty()));
            }
            if (!deletes) {
                standing.put(id, new Trade(Instant.EPOCH, id, "S" + random.nextInt(20), 1 + random.nextInt(100)));
                feed.give(subtask, standing.get(id));
            }
        }
        return feed.end();
    }

    private static Sink byKey(Map<Object, Object> table) {
        return new Sink() {
            @Override
            public OutputMode mode() {
                return OutputMode.UPDATE;
            }

            @Override
            public void write(Row row, SinkContext context) {
                assertThat(row.kind()).isNotEqualTo(ChangeKind.UPDATE_BEFORE);
                if (row.kind() == ChangeKind.DELETE) {
                    table.remove(row.getObject("id"));
                } else {
                    table.put(row.getObject("id"), row.getObject("lot_qty"));
                }
            }
        };
    }
}
