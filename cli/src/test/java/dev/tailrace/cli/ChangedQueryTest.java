package dev.tailrace.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tailrace.checkpoint.Checkpoints;
import dev.tailrace.core.job.Job;
import dev.tailrace.core.job.JobOptions;
import dev.tailrace.core.job.Publisher;
import dev.tailrace.operators.MemorySink;
import dev.tailrace.operators.Pipeline;
import dev.tailrace.operators.RowStream;
import dev.tailrace.operators.Sinks;
import dev.tailrace.sql.Sql;
import java.nio.file.Path;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** SQL that is planned afresh for each start. This is the one module that sees SQL and the checkpoints together. */
class ChangedQueryTest {
    private static final String TOTALS = "SELECT symbol, SUM(qty) AS total FROM trades GROUP BY symbol";
    private static final String LIT = TOTALS.replace("GROUP", "WHERE venue = 'LIT' GROUP");
    private static final String DARK = LIT.replace("LIT", "DARK");

    @TempDir
    Path state;

    @ParameterizedTest
    @ValueSource(
            strings = {
                TOTALS,
                "select symbol, sum(t.qty) total from trades t group by t.symbol",
                "SELECT symbol, SUM(qty) AS total FROM trades WHERE qty > 0 GROUP BY symbol",
                "SELECT symbol, SUM(qty) AS total FROM trades WHERE venue <> 'DARK' GROUP BY symbol",
                "SELECT symbol, SUM(qty) AS total FROM trades GROUP BY symbol HAVING SUM(qty) > 0"
            })
    void aTotalGoesOnUnderAnotherSpellingOrFilter(String query) {
        assertThat(totalAfterOneTrade(sql -> sql.query(TOTALS))).isEqualTo(5L);
        assertThat(totalAfterOneTrade(sql -> sql.query(query))).isEqualTo(10L);
    }

    @Test
    void aTotalGoesOnWhenAnotherQueryIsPutBeforeIt() {
        assertThat(totalAfterOneTrade(sql -> sql.query(TOTALS))).isEqualTo(5L);
        assertThat(totalAfterOneTrade(sql -> {
                    sql.query("SELECT venue, COUNT(*) AS n FROM trades GROUP BY venue")
                            .to(Sinks.memory());
                    return sql.query(TOTALS);
                }))
                .isEqualTo(10L);
    }

    @Test
    void likeQueriesThatChangePlacesKeepTheirOwnTotals() {
        totalAfterOneTrade(sql -> {
            sql.query(DARK).to(Sinks.memory());
            return sql.query(LIT);
        });

        assertThat(totalAfterOneTrade(sql -> {
                    RowStream lit = sql.query(LIT);
                    sql.query(DARK).to(Sinks.memory());
                    return lit;
                }))
                .isEqualTo(10L);
    }

    @Test
    void likePartsOfAQueryThatChangePlacesAreRefused() {
        totalAfterOneTrade(sql -> sql.query(LIT + " UNION ALL " + DARK));

        assertThatThrownBy(() -> totalAfterOneTrade(sql -> sql.query(DARK + " UNION ALL " + LIT)))
                .hasMessageContaining("lose the state");
    }

    @Test
    void aQueryOfAnotherTableDoesNotTakeOverTheState() {
        totalAfterOneTrade(sql -> sql.query(TOTALS));

        assertThatThrownBy(() -> totalAfterOneTrade(sql -> {
                    sql.execute("CREATE TABLE orders (venue STRING, symbol STRING, qty BIGINT)");
                    sql.query(TOTALS.replace("trades", "orders")).to(Sinks.memory());
                    return sql.query("SELECT qty AS total FROM trades");
                }))
                .hasMessageContainingAll("lose the state", "aggregate(trades: symbol, total)");
    }

    private Object totalAfterOneTrade(Function<Sql, RowStream> queries) {
        Pipeline pipeline = Pipeline.named("totals");
        Sql sql = Sql.on(pipeline);
        sql.execute("CREATE TABLE trades (venue STRING, symbol STRING, qty BIGINT)");
        queries.apply(sql).output("totals");
        MemorySink totals = Sinks.memory();
        JobOptions.Builder options =
                JobOptions.builder().inline().checkpoints(Checkpoints.in(state)).sink("totals", totals);
        try (Job job = pipeline.start(options.build())) {
            Publisher trades = job.publisher("trades");
            trades.publish(trades.newRow()
                    .setObject("venue", "LIT")
                    .setObject("symbol", "A")
                    .setObject("qty", 5L));
        }
        return totals.rows().get(totals.rows().size() - 1).getObject("total");
    }
}
