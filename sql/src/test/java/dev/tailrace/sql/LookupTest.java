package dev.tailrace.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tailrace.core.job.JobOptions;
import dev.tailrace.operators.MemorySink;
import dev.tailrace.operators.Pipeline;
import dev.tailrace.operators.Sinks;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Joins by the clock with a file, which is longer than the one that looks it up and has the wanted rows at its end. */
class LookupTest {
    private final Pipeline pipeline = Pipeline.named("lookups");
    private Sql sql;

    @BeforeEach
    void declareFiles(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("orders.csv"), "symbol\nA\nB\nC\n");
        Files.writeString(
                folder.resolve("names.csv"), "symbol,name\n" + "X,other\n".repeat(5_000) + "A,first\nB,old\nB,new\n");
        sql = Sql.on(pipeline).relativeTo(folder);
        sql.execute("""
            CREATE TABLE orders (symbol STRING, proc AS PROCTIME()) WITH ('connector' = 'filesystem', 'path' = 'orders.csv');
            CREATE TABLE names (symbol STRING, name STRING) WITH ('connector' = 'filesystem', 'path' = 'names.csv');
            CREATE TABLE wide (symbol STRING, name STRING PRIMARY KEY NOT ENFORCED)
            WITH ('connector' = 'filesystem', 'path' = 'names.csv');
            CREATE TABLE keyed (symbol STRING PRIMARY KEY NOT ENFORCED, name STRING)
            WITH ('connector' = 'filesystem', 'path' = 'names.csv');
            """);
    }

    @Test
    void aFileWithAKeyGivesTheLastRowOfEach() {
        assertThat(lookUp("keyed"))
                .containsExactly(List.of("A", "first"), List.of("B", "new"), Arrays.asList("C", null));
    }

    @Test
    void aFileWithNoKeyGivesEveryRowThatMatches() {
        assertThat(lookUp("names"))
                .containsExactlyInAnyOrder(
                        List.of("A", "first"), List.of("B", "old"), List.of("B", "new"), Arrays.asList("C", null));
    }

    @Test
    void aFileGivesEveryRowThatMatchesOnOtherColumnsThanItsKey() {
        assertThat(lookUp("wide"))
                .containsExactlyInAnyOrder(
                        List.of("A", "first"), List.of("B", "old"), List.of("B", "new"), Arrays.asList("C", null));
    }

    @Test
    void aFileThatIsAlreadyReadAsAStreamIsRefused() {
        sql.query("SELECT * FROM names");
        assertThatThrownBy(() -> lookUp("names")).hasMessageContaining("Declare it twice");
    }

    @Test
    void aFileCannotLookItselfUp() {
        assertThatThrownBy(() -> sql.query(
                        "SELECT 1 FROM orders a JOIN orders FOR SYSTEM_TIME AS OF a.proc b ON a.symbol = b.symbol"))
                .hasMessageContaining("Declare it twice");
    }

    private List<List<Object>> lookUp(String table) {
        MemorySink rows = Sinks.memory();
        sql.query(
                        "SELECT o.symbol, name FROM orders o LEFT JOIN %s FOR SYSTEM_TIME AS OF o.proc n ON o.symbol = n.symbol"
                                .formatted(table))
                .to(rows);
        pipeline.run(sql.bind(JobOptions.builder()).build());
        return Tables.after(rows.rows());
    }
}
