package dev.tailrace.operators;

import static dev.tailrace.operators.Aggregates.count;
import static dev.tailrace.operators.Aggregates.sum;
import static dev.tailrace.operators.Expressions.col;
import static dev.tailrace.operators.Expressions.processingTime;
import static dev.tailrace.operators.Trades.SCHEMA;
import static dev.tailrace.operators.Trades.at;
import static dev.tailrace.operators.Trades.show;
import static dev.tailrace.operators.Trades.source;
import static dev.tailrace.operators.Trades.trade;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tailrace.core.io.Sink;
import dev.tailrace.core.io.SinkContext;
import dev.tailrace.core.job.EventTime;
import dev.tailrace.core.job.Job;
import dev.tailrace.core.job.JobMetrics;
import dev.tailrace.core.job.JobOptions;
import dev.tailrace.core.job.Publisher;
import dev.tailrace.core.row.ChangeKind;
import dev.tailrace.core.row.Decimal;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.RowBuilder;
import dev.tailrace.core.row.Schema;
import dev.tailrace.operators.Trades.Trade;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.Test;

class StepsTest {
    record Notional(String symbol, @Decimal(scale = 2) BigDecimal value) {}

    record Letter(String letter) {}

    private final Pipeline pipeline = Pipeline.named("steps");
    private final RowStream trades = pipeline.input("in", SCHEMA, EventTime.of("ts"));
    private final MemorySink out = Sinks.memory();

    @Test
    void recordsAndLambdasNeedNoHandles() {
        List<Letter> letters = new ArrayList<>();
        RowStream notionals = trades.filter(Trade.class, trade -> trade.qty() > 1)
                .map(
                        Trade.class,
                        Notional.class,
                        trade -> new Notional(trade.symbol(), trade.price().multiply(BigDecimal.valueOf(trade.qty()))));
        notionals.to(out);
        notionals
                .flatMap(
                        Notional.class,
                        Letter.class,
                        value -> value.symbol()
                                .chars()
                                .mapToObj(Character::toString)
                                .map(Letter::new)
                                .toList())
                .to(Sinks.forEach(Letter.class, letters::add));
        run(trade(0, "X", 5, 1), trade(1, "GE", 7, 3));
        assertThat(out.rows(Notional.class)).containsExactly(new Notional("GE", new BigDecimal("21.00")));
        assertThat(letters).containsExactly(new Letter("G"), new Letter("E"));
    }

    @Test
    void keysWithEqualJavaHashesStayApart() {
        trades.groupBy("symbol").aggregate(count().as("n")).to(out);
        run(trade(0, "Aa", 1, 1), trade(0, "BB", 1, 1), trade(0, "Aa\0", 1, 1));
        assertThat(show(out, "symbol", "n")).containsExactly("Aa 1", "BB 1", "Aa\0 1");
    }

    @Test
    void keysHaveOneNullOneZeroAndOneNaN() {
        Schema schema =
                Schema.builder().float64("x").nullable().string("a").string("b").build();
        pipeline.input("keys", schema)
                .groupBy("x", "a", "b")
                .aggregate(count().as("n"))
                .to(out);
        String first = "a long first value";
        String second = "a long second value";
        try (Job job = pipeline.start(JobOptions.builder().parallelism(3).build())) {
            Publisher keys = job.publisher("keys");
            RowBuilder row = keys.newRow();
            double otherNaN = Double.longBitsToDouble(0x7FF8000000000123L);
            for (Double x : Arrays.asList(0.0, -0.0, Double.NaN, otherNaN, null)) {
                keys.publish(row.setObject("x", x).setObject("a", first).setObject("b", second));
            }
            keys.publish(row.setObject("x", 1.0)
                    .setObject("x", null)
                    .setObject("b", second)
                    .setObject("a", first));
        }
        assertThat(out.rows().stream()
                        .filter(row -> row.kind() != ChangeKind.UPDATE_BEFORE)
                        .map(row -> row.getObject("n")))
                .containsExactly(1L, 2L, 1L, 2L, 1L, 2L);
    }

    @Test
    void halfAnUpdateLeftAloneByAFilterBecomesAnInsertOrADelete() {
        RowStream totals = trades.groupBy("symbol").aggregate(sum("qty").as("qty"));
        totals.where(col("qty").gt(1)).where(col("qty").lt(4)).to(out);
        run(at(0), at(0), at(0), at(0), at(0));
        assertThat(show(out, "qty")).containsExactly("2", "UPDATE_BEFORE 2", "UPDATE_AFTER 3", "DELETE 3");
    }

    @Test
    void aUnionKeepsTheHalvesOfEachUpdateTogether() {
        RowStream totals = trades.groupBy().aggregate(sum("qty").as("qty"));
        totals.union(totals.select(col("qty").times(10).as("qty"))).to(out);
        run(at(0), at(0));
        assertThat(show(out, "qty"))
                .containsExactly("10", "1", "UPDATE_BEFORE 10", "UPDATE_AFTER 20", "UPDATE_BEFORE 1", "UPDATE_AFTER 2");
    }

    @Test
    void oldValuesAreMadeOnlyWhereSomethingNeedsThem() {
        trades.groupBy("symbol").aggregate(count()).named("counts").to(Sinks.updates((row, context) -> {}));
        trades.groupBy("symbol").aggregate(sum("qty")).named("sums").to(out);
        JobMetrics metrics = run(at(0), at(0), at(0));
        assertThat(metrics.operator("counts").rowsOut()).isEqualTo(3);
        assertThat(metrics.operator("sums").rowsOut()).isEqualTo(5);
        assertThat(metrics.operator("sums").rowsIn()).isEqualTo(3);
        assertThat(metrics.operator("sums").stateEntries()).isEqualTo(1);
    }

    @Test
    void theConsoleEscapesControlCharacters() {
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        trades.select("symbol", "price").to(Sinks.console(new PrintStream(printed, true, UTF_8)));
        run(trade(0, "\033[2J", 5, 1));
        assertThat(printed.toString(UTF_8).strip()).isEqualTo("{symbol=\\u001b[2J, price=5.00}");
    }

    @Test
    void aConsoleThatCannotBeWrittenToFailsTheJob() {
        PrintStream closed = new PrintStream(new ByteArrayOutputStream(), false, UTF_8);
        closed.close();
        trades.to(Sinks.console(closed));
        assertThatThrownBy(() -> run(trade(0, "A", 5, 1))).hasMessageContaining("The console cannot be written to");
    }

    @Test
    void explainNamesNoModeForAnOutputWithNoSink() {
        trades.groupBy("symbol").aggregate(count()).output("counts");
        assertThat(pipeline.explain()).contains("in the mode of its sink").doesNotContain("append mode");
        assertThat(pipeline.explain(JobOptions.builder().sink("counts", out).build()))
                .contains("output in retract mode");
    }

    @Test
    void explainShowsStagesRingsAndTheKindOfEachStream() {
        trades.where(col("qty").gt(0))
                .groupBy("symbol")
                .aggregate(sum("qty").as("volume"))
                .to(out);
        assertThat(pipeline.explain(JobOptions.builder().parallelism(2).build()))
                .containsSubsequence(
                        "Stage 1, with the sequencer",
                        "event time ts",
                        "where <- in",
                        "append-only",
                        "split by key",
                        "Stage 2, on 2 threads",
                        "aggregate(in by symbol: volume) <- where",
                        "updating by (symbol), with old values",
                        "merged in input order",
                        "Stage 3",
                        "retract mode");
    }

    @Test
    void mistakesFailWhereTheyAreMadeWithTheCure() {
        RowStream totals = trades.groupBy("symbol").aggregate(sum("qty").as("qty"));
        RowStream untimed = pipeline.input("untimed", SCHEMA);
        Windows second = Windows.tumbling(ofSeconds(1));
        refused(() -> trades.groupBy("sym"), "no column 'sym'", "ts, symbol, price, qty");
        refused(() -> trades.where(col("qty")), "needs a condition", "int64");
        refused(() -> trades.select("qty", "qty"), "Two columns are called 'qty'");
        refused(() -> trades.union(totals), "same columns", "select");
        refused(() -> totals.to(Sinks.forEach(row -> {})), "can only append", "Sinks.updates");
        refused(() -> totals.select("qty").to(Sinks.updates((row, context) -> {})), "lost its key");
        refused(() -> totals.select(processingTime().as("now")), "could not retract");

        refused(() -> untimed.groupBy().window(second).aggregate(count()), "needs event time", "EventTime.of");
        refused(() -> trades.to(Sinks.forEach(Letter.class, letter -> {})), "Letter.letter has no column");
        refused(() -> pipeline.input("in", SCHEMA), "already has", "'in'");
        refused(() -> pipeline.input("other", SCHEMA, EventTime.of("qty")), "Use a timestamp");
        refused(() -> Pipeline.named("other").input("in", SCHEMA).union(trades), "another pipeline");
        refused(() -> Windows.tumbling(Duration.ZERO), "from 1 ns");
        refused(trades::lateRows, "Only a step that waits");
    }

    @Test
    void mistakesInTheBindingsFailTheStart() {
        refused(pipeline::start, "has no output");
        trades.output("copy");
        refused(pipeline::start, "Output 'copy' has no sink");
        refused(() -> pipeline.start(JobOptions.builder().sink("cpoy", out).build()), "'cpoy'", "[copy]");
        refused(
                () -> pipeline.start(
                        JobOptions.builder().sink("copy", Sinks.reply()).build()),
                "inline()");
        refused(() -> pipeline.run(JobOptions.builder().sink("copy", out).build()), "'in' has no source");
        trades.groupBy("symbol").aggregate(count());
        trades.where(col("qty").gt(1)).groupBy("symbol").aggregate(count());
        refused(pipeline::explain, "aggregate(in by symbol: count)", "named(");
    }

    private JobMetrics run(Trade... input) {
        return pipeline.run(JobOptions.builder()
                .inline()
                .source("in", source(List.of(input), false))
                .build());
    }

    private static void refused(Runnable mistake, String... words) {
        assertThatThrownBy(mistake::run)
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContainingAll(words);
    }

    @Test
    void aSinkThatBlocksSharesNoThreadWithAnOperator() {
        Set<Thread> operators = ConcurrentHashMap.newKeySet();
        Set<Thread> writers = ConcurrentHashMap.newKeySet();
        Pipeline blocked = Pipeline.named("blocked");
        RowStream rows = blocked.input("in", Trades.SCHEMA).filter(row -> operators.add(Thread.currentThread()));
        rows.to(new Sink() {
            @Override
            public boolean blocking() {
                return true;
            }

            @Override
            public void write(Row row, SinkContext context) {
                writers.add(Thread.currentThread());
            }
        });
        rows.filter(row -> operators.add(Thread.currentThread())).to(Sinks.memory());
        try (Job job = blocked.start()) {
            job.publisher("in").publish(Trades.at(1));
            job.finish();
        }
        assertThat(writers).hasSize(1).doesNotContainAnyElementsOf(operators);
    }
}
