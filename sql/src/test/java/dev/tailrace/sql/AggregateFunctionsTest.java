package dev.tailrace.sql;

import static dev.tailrace.operators.Expressions.col;
import static dev.tailrace.operators.test.TestRow.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.sun.management.ThreadMXBean;
import dev.tailrace.core.job.EventTime;
import dev.tailrace.core.job.Job;
import dev.tailrace.core.job.JobOptions;
import dev.tailrace.core.job.Publisher;
import dev.tailrace.core.row.DataType;
import dev.tailrace.core.row.DecimalField;
import dev.tailrace.core.row.Field;
import dev.tailrace.core.row.Int64Field;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.RowBuilder;
import dev.tailrace.core.row.Schema;
import dev.tailrace.core.row.StringField;
import dev.tailrace.core.row.TimestampField;
import dev.tailrace.operators.Aggregate;
import dev.tailrace.operators.Aggregates;
import dev.tailrace.operators.Pipeline;
import dev.tailrace.operators.RowStream;
import dev.tailrace.operators.Sinks;
import dev.tailrace.operators.UserAggregate;
import dev.tailrace.operators.UserScalar;
import dev.tailrace.operators.Windows;
import dev.tailrace.operators.test.TestJob;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Aggregates, the functions of users, and what calls cost. */
class AggregateFunctionsTest {
    private static final Schema TRADE = Schema.builder()
            .timestamp("ts")
            .string("symbol")
            .decimal("price", 4)
            .int64("qty")
            .build();
    private static final Schema NUMBER = Schema.builder().int64("n").build();
    private static final Int64Field N = NUMBER.int64Field("n");
    private static final Schema TEXT =
            Schema.builder().column("text", DataType.STRING.nullable()).build();
    private static final StringField WORDS = TEXT.stringField("text");

    private static final UserScalar TWICE =
            UserScalar.define("twice", NUMBER, NUMBER, (in, out) -> out.set(N, Math.multiplyExact(in.get(N), 2)));
    private static final UserScalar LABEL = UserScalar.define(
            "label", TEXT, TEXT, (in, out) -> out.set(WORDS, in.isNull(WORDS) ? "no symbol at all" : in.get(WORDS)));
    private static final UserAggregate SQUARES = UserAggregate.builder("squares", NUMBER, NUMBER, NUMBER)
            .add((total, in) -> total.add(N, in.get(N) * in.get(N)))
            .merge((total, other) -> total.add(N, other.get(N)))
            .result((total, out) -> out.set(N, total.get(N)))
            .build();

    /** By hand, for the prices 10 to 17 with the quantities 2, 4, 4, 4, 5, 5, 7 and 9. */
    private static final Map<String, Double> ANSWERS = new TreeMap<>(Map.ofEntries(
            Map.entry("VWAP(price, qty)", 574.0 / 40),
            Map.entry("VWAP(CAST(price AS DOUBLE), qty)", 574.0 / 40),
            Map.entry("STDDEV_POP(qty)", 2.0),
            Map.entry("STDDEV(qty)", Math.sqrt(32.0 / 7)),
            Map.entry("STDDEV_SAMP(price)", Math.sqrt(6)),
            Map.entry("VAR_POP(qty)", 4.0),
            Map.entry("VAR_SAMP(qty)", 32.0 / 7),
            Map.entry("VARIANCE(DISTINCT qty)", 7.3),
            Map.entry("SUM(DISTINCT qty)", 27.0),
            Map.entry("APPROX_COUNT_DISTINCT(qty)", 5.0),
            Map.entry("APPROX_COUNT_DISTINCT(price, 0.05)", 8.0),
            Map.entry("APPROX_PERCENTILE(price, 0.5)", 13.0),
            Map.entry("APPROX_PERCENTILE(price, 1, 0.001)", 17.0),
            Map.entry("APPROX_TOP_VALUE(qty, 2)", 5.0),
            Map.entry("APPROX_TOP_COUNT(qty, 1)", 3.0),
            Map.entry("APPROX_TOP_ERROR(qty)", 0.0),
            Map.entry("APPROX_KMEANS_CENTRE(1, 1, 2, price, qty)", 5.0),
            Map.entry("APPROX_KMEANS_SIZE(1, 1, qty)", 8.0),
            Map.entry("APPROX_KMEANS_COST(1, qty)", 32.0),
            Map.entry("SQUARES(qty)", 232.0)));

    private final Pipeline pipeline = Pipeline.named("functions");
    private final RowStream trades = pipeline.input("trades", TRADE, EventTime.of("ts"));
    private final Sql sql = Sql.on(pipeline).stream("trades", trades, "ts")
            .function(TWICE)
            .function(LABEL)
            .function(SQUARES);

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "'' | trades GROUP BY UPPER(symbol)",
                "FILTER (WHERE qty > 0) | trades GROUP BY symbol",
                "'' | TUMBLE(TABLE trades, DESCRIPTOR(ts), INTERVAL '1' SECOND) GROUP BY window_start, window_end",
                "OVER (PARTITION BY symbol ORDER BY ts ROWS BETWEEN 7 PRECEDING AND CURRENT ROW) | trades"
            })
    void eachAggregateWorksEverywhere(String suffix, String from) {
        String list = ANSWERS.keySet().stream().map(call -> call + " " + suffix).collect(Collectors.joining(", "));
        sql.query("SELECT " + list + " FROM " + from).output("out");
        try (TestJob job = TestJob.of(pipeline)) {
            if (!suffix.isEmpty()) {
                job.publish("trades", 0, "A", "99", -1);
            }
            int[] quantities = {2, 4, 4, 4, 5, 5, 7, 9};
            for (int i = 0; i < quantities.length; i++) {
                job.publish("trades", i + 1, "A", Integer.toString(10 + i), quantities[i]);
            }
            List<Row> rows = job.finish().take("out");
            Row last = rows.get(rows.size() - 1);
            Iterator<Field> fields = last.schema().fields().iterator();
            ANSWERS.forEach(
                    (call, answer) -> assertThat(Double.parseDouble(String.valueOf(last.getObject(fields.next()))))
                            .as(call)
                            .isCloseTo(answer, within(1e-9)));
        }
    }

    @Test
    void aUsersScalarFunctionServesSqlAndJava() {
        sql.query("SELECT TWICE(twice(qty)), twice(NULLIF(qty, 3)), twice(4), label(NULLIF(symbol, 'A')) FROM trades")
                .output("sql");
        trades.select(TWICE.of("qty").plus(1).as("odd")).output("java");
        try (TestJob job = TestJob.of(pipeline).restoringAfterEveryStep()) {
            job.publish("trades", 1, "A", "1", 3)
                    .publish("trades", 2, "A LONGER SYMBOL", "1", 5)
                    .expect("sql", row(12, null, 8, "no symbol at all"), row(20, 10, 8, "A LONGER SYMBOL"))
                    .expect("java", row(7), row(11));
        }
    }

    @Test
    void aFunctionsNameMustBeNewAndItsArgumentsMustFit() {
        assertThatThrownBy(() -> sql.function(TWICE)).hasMessageContaining("already has a function 'twice'");
        assertThatThrownBy(() -> sql.query("SELECT twice(price) FROM trades"))
                .hasMessageContaining("Cannot apply 'twice'");
        assertThatThrownBy(() -> trades.select(TWICE.of("price").as("x")))
                .hasMessageContaining("its argument 'n' is int64");
    }

    @Test
    void barsPlanAsTheyDoInJava() {
        sql.query("""
                SELECT symbol, window_start, window_end, FIRST_VALUE(price) AS `open`, MAX(price) AS high, MIN(price) AS low,
                  LAST_VALUE(price) AS `close`, SUM(qty) AS volume, SUM(price * qty) AS notional, COUNT(*) AS n
                FROM TUMBLE(TABLE trades, DESCRIPTOR(ts), INTERVAL '1' SECOND) GROUP BY symbol, window_start, window_end
                """).output("bars");
        Pipeline java = Pipeline.named("functions");
        List<Aggregate> bars = new ArrayList<>(List.of(Aggregates.ohlcv("price", "qty")));
        bars.add(Aggregates.sum(col("price").times(col("qty"))).as("notional"));
        bars.add(Aggregates.count().as("n"));
        java.input("trades", TRADE, EventTime.of("ts"))
                .groupBy("symbol")
                .window(Windows.tumbling(Duration.ofSeconds(1)))
                .aggregate(bars.toArray(Aggregate[]::new))
                .named("window(trades: symbol, window_start, window_end, open, high, low, close, volume, notional, n)")
                .output("bars");
        assertThat(pipeline.explain()).isEqualTo(java.explain());
    }

    @Test
    void warmFunctionsAllocateNothing() {
        sql.query("""
                SELECT twice(qty), label(symbol), LPAD(REPLACE(SUBSTR(symbol, qty), 'O', 'oo'), 20, '.'), SPLIT_INDEX(symbol, ' ', 1),
                  CONCAT_WS('-', TRIM(symbol), RIGHT(symbol, 9), LOCATE('G', symbol)), ROUND(POWER(price, 1.5), 2), LN(qty),
                  GREATEST(price, qty), TO_TIMESTAMP(DATE_FORMAT(ts, 'yyyyMMdd'), 'yyyyMMdd'), TRY_CAST(CAST(price AS STRING) AS INT),
                  TIMESTAMPDIFF(MONTH, FLOOR(ts TO YEAR), TIMESTAMPADD(MONTH, qty, ts))
                FROM trades
                """).to(Sinks.forEach(row -> {}));
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        try (Job job = pipeline.start(JobOptions.builder().inline().build())) {
            Publisher in = job.publisher("trades");
            RowBuilder row = in.newRow();
            TimestampField ts = TRADE.timestampField("ts");
            StringField symbol = TRADE.stringField("symbol");
            DecimalField price = TRADE.decimalField("price");
            Int64Field qty = TRADE.int64Field("qty");
            // The JIT allocates a little when it discards code, so not every round is clean.
            long bytes = -1;
            for (int round = 0; round < 100 && bytes != 0; round++) {
                long before = threads.getCurrentThreadAllocatedBytes();
                for (int i = 0; i < 2_000; i++) {
                    in.publish(row.set(ts, round)
                            .set(symbol, "A LONGER SYMBOL")
                            .set(price, i, 2)
                            .set(qty, i % 9));
                }
                bytes = threads.getCurrentThreadAllocatedBytes() - before;
            }
            assertThat(bytes).isZero();
        }
    }
}
