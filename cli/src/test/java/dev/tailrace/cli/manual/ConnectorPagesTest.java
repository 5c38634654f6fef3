package dev.tailrace.cli.manual;

import static dev.tailrace.cli.manual.Desk.TRADE;
import static dev.tailrace.operators.Aggregates.sum;
import static dev.tailrace.operators.Expressions.col;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.core.io.Format;
import dev.tailrace.core.job.Job;
import dev.tailrace.core.job.JobOptions;
import dev.tailrace.core.row.Schema;
import dev.tailrace.files.Csv;
import dev.tailrace.files.DateOrder;
import dev.tailrace.files.FileSource;
import dev.tailrace.files.Json;
import dev.tailrace.jdbc.Database;
import dev.tailrace.operators.Join;
import dev.tailrace.operators.Pipeline;
import dev.tailrace.operators.RowStream;
import dev.tailrace.parquet.Parquet;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Files and databases. */
class ConnectorPagesTest {
    @TempDir
    Path folder;

    @Test
    void csv() throws IOException {
        Pipeline pipeline = Desk.barsPipeline();
        Path trades = Files.writeString(
                folder.resolve("trades.csv"), "Date,Time,Symbol,Price,Qty\n01/06/2024,09:30,A,10,100\n");
        Path bars = folder.resolve("bars.csv");
        pipeline.run(JobOptions.builder()
                .source(
                        "trades",
                        Csv.sourceBuilder(trades)
                                .column("ts", "Date+Time")
                                .dateOrder(DateOrder.DMY)
                                .build())
                .sink("bars", Csv.sink(bars))
                .build());
        assertThat(bars).hasContent("symbol,volume\nA,100");
    }

    @Test
    void json() throws IOException {
        Pipeline pipeline = Pipeline.named("page");
        pipeline.input(
                        "trades",
                        Schema.builder().timestamp("received").string("symbol").build())
                .output("bars");
        try (OutputStream log = new GZIPOutputStream(Files.newOutputStream(folder.resolve("feed.log.gz")))) {
            log.write("""
                    1618677817.129: {"type":"match","product_id":"A"}
                    1618677817.130: {"type":"open","product_id":"B"}
                    """.getBytes(UTF_8));
        }
        Format matches = Json.formatBuilder()
                .prefix("received")
                .keep("type", "match")
                .column("symbol", "product_id")
                .build();
        pipeline.run(JobOptions.builder()
                .source(
                        "trades",
                        FileSource.builder(folder.resolve("feed.log.gz"), matches)
                                .build())
                .sink("bars", Json.sink(folder.resolve("bars.jsonl")))
                .build());
        assertThat(folder.resolve("bars.jsonl"))
                .hasContent("{\"received\":\"2021-04-17T16:43:37.129Z\",\"symbol\":\"A\"}");
    }

    @Test
    void parquet() throws IOException {
        Pipeline writer = Pipeline.named("writer");
        writer.input("trades", TRADE)
                .select(col("ts"), col("symbol"), col("price"), col("qty").as("size"))
                .to(Parquet.sink(folder.resolve("trades.parquet")));
        try (Job job = writer.start()) {
            Desk.tradeAndFinish(job);
        }
        Pipeline pipeline = Desk.barsPipeline();
        pipeline.run(JobOptions.builder()
                .source(
                        "trades",
                        Parquet.sourceBuilder(folder.resolve("trades.parquet"))
                                .aliases("qty", "size", "volume")
                                .build())
                .sink("bars", Parquet.sink(folder.resolve("bars.parquet")))
                .build());
        assertThat(Parquet.inferSchema(folder.resolve("bars.parquet")).names()).containsExactly("symbol", "volume");
    }

    /** The page's table of progress is made first, so the sinks must be able to use it. */
    @Test
    void jdbc() throws SQLException {
        String url = "jdbc:h2:mem:manual;DATABASE_TO_LOWER=TRUE";
        String user = "desk";
        String password = "secret";
        Database database = Database.at(url, Map.of("user", user, "password", password));

        JobOptions options = JobOptions.builder()
                .source("instruments", database.table("instruments"))
                .sink("fills", database.appendBuilder("fills").build())
                .sink("positions", database.upsertBuilder("positions").build())
                .build();

        Pipeline pipeline = Pipeline.named("page");
        RowStream fills = pipeline.input("trades", TRADE)
                .semiJoin(
                        pipeline.table(
                                "instruments", Schema.builder().string("symbol").build()),
                        Join.on("symbol"))
                .select("symbol", "qty");
        fills.output("fills");
        fills.groupBy("symbol").aggregate(sum("qty").as("qty")).output("positions");
        try (Connection connection = DriverManager.getConnection(url, user, password);
                Statement sql = connection.createStatement()) {
            for (Page.Block block :
                    Page.at(Page.ROOT.resolve("docs/jdbc.md")).blocks().toList()) {
                if (block.language().equals("sql")) {
                    sql.execute(block.code());
                }
            }
            sql.execute("""
                    CREATE TABLE instruments (symbol VARCHAR) AS VALUES 'A';
                    CREATE TABLE fills (symbol VARCHAR, qty BIGINT);
                    CREATE TABLE positions (symbol VARCHAR PRIMARY KEY, qty BIGINT)
                    """);
            try (Job job = pipeline.start(options)) {
                Desk.tradeAndFinish(job);
            }
            try (ResultSet stored = sql.executeQuery(
                    "SELECT f.qty + p.qty, (SELECT COUNT(*) FROM tailrace_progress) FROM fills f, positions p")) {
                assertThat(stored.next()).isTrue();
                assertThat(List.of(stored.getInt(1), stored.getInt(2))).containsExactly(200, 2);
            }
        }
    }
}
