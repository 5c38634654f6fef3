package dev.tailrace.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.core.io.TableOptions;
import dev.tailrace.core.job.Job;
import dev.tailrace.core.job.JobOptions;
import dev.tailrace.core.row.RowBuilder;
import dev.tailrace.core.row.Schema;
import dev.tailrace.operators.MemorySink;
import dev.tailrace.operators.Pipeline;
import dev.tailrace.operators.Sinks;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JdbcConnectorTest {
    private static final Schema POSITION =
            Schema.builder().string("SYMBOL").int64("QTY").build();

    @TempDir
    Path folder;

    @Test
    void aTableWithAKeyIsUpsertedAndReadBack() throws SQLException {
        String url = "jdbc:h2:" + folder.resolve("database");
        try (Connection connection = DriverManager.getConnection(url, "desk", "secret");
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE TABLE POSITIONS (SYMBOL VARCHAR PRIMARY KEY, QTY BIGINT)");
        }
        Map<String, String> options = Map.of(
                "connector",
                "jdbc",
                "url",
                url,
                "table-name",
                "POSITIONS",
                "username",
                "desk",
                "password",
                "secret",
                "sink.buffer-flush.max-rows",
                "2");
        TableOptions table = TableOptions.builder("t", options)
                .schema(POSITION)
                .key(List.of("SYMBOL"))
                .build();
        Pipeline copy = Pipeline.named("copy");
        copy.input("in", POSITION).output("out");

        try (Job job = copy.start(
                JobOptions.builder().sink("out", table.connector().sink(table)).build())) {
            job.publisher("in").publish(position("A", 1));
            job.publisher("in").publish(position("B", 2));
            job.publisher("in").publish(position("A", 3));
            job.finish();
        }
        assertThat(table.asked()).containsAll(options.keySet());

        MemorySink rows = Sinks.memory();
        copy.run(JobOptions.builder()
                .source("in", table.connector().source(table))
                .sink("out", rows)
                .build());
        assertThat(rows.rows())
                .containsExactlyInAnyOrder(
                        position("A", 3).copy(), position("B", 2).copy());
    }

    private static RowBuilder position(String symbol, long qty) {
        return POSITION.newRow().setObject("SYMBOL", symbol).setObject("QTY", qty);
    }
}
