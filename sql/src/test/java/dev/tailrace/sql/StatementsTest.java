package dev.tailrace.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tailrace.core.io.BadRecord;
import dev.tailrace.core.job.JobOptions;
import dev.tailrace.core.row.Schema;
import dev.tailrace.operators.MemorySink;
import dev.tailrace.operators.Pipeline;
import dev.tailrace.operators.Sinks;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StatementsTest {
    private final Pipeline pipeline = Pipeline.named("statements");
    private Sql sql;
    private Path folder;

    @BeforeEach
    void writeRows(@TempDir Path temporary) throws IOException {
        folder = temporary;
        Files.writeString(
                folder.resolve("t.csv"),
                "k,n,ts\na,1,2024-01-01T00:00:01Z\nb,,2024-01-01T00:01:01Z\na,4,2024-01-01T00:00:02Z\n");
        sql = Sql.on(pipeline).relativeTo(folder);
    }

    @Test
    void explainAddsNothingAndChangesNoLaterName() {
        sql.stream("s", pipeline.input("s", Schema.builder().string("k").build()));
        sql.query("SELECT k FROM s").output("copy");
        String before = pipeline.explain();
        String query = "SELECT s.k, COUNT(*) AS c FROM s JOIN 't.csv' AS t ON s.k = t.k GROUP BY s.k";
        assertThat(sql.execute("CREATE TABLE o (k STRING, c BIGINT); EXPLAIN %s; EXPLAIN PLAN FOR INSERT INTO o %1$s"
                        .formatted(query)))
                .isEmpty();
        assertThat(pipeline.explain()).isEqualTo(before);
        assertThat(sql.explanations())
                .hasSize(2)
                .allSatisfy(plan -> assertThat(plan).contains("join", "t.csv"));
        sql.execute("INSERT INTO o " + query);
        assertThat(pipeline.explain()).contains("join", "t.csv");
    }

    @Test
    void aStringAfterAnotherKindOfFromIsNoFile() {
        sql.query("SELECT k FROM 't.csv' WHERE k IS DISTINCT FROM 'a'").output("o");
        assertThat(run()).containsExactly(List.of("b"));
    }

    @Test
    void severalInsertsFillOneTableAndLeaveUnlistedColumnsNull() {
        sql.execute("""
                CREATE TABLE o (k STRING NOT NULL, n INT);
                EXECUTE STATEMENT SET BEGIN
                INSERT INTO o (n, k) SELECT n, k FROM 't.csv' WHERE n = 4;
                INSERT INTO o (k) (SELECT k FROM 't.csv' WHERE k = 'b');
                INSERT INTO o SELECT 'all', COUNT(*) FROM 't.csv';
                END""");
        assertThat(run()).containsExactlyInAnyOrder(List.of("a", 4), Arrays.asList("b", null), List.of("all", 3));
    }

    @Test
    void aNullForANotNullColumnIsRefusedOrFailsTheJob() {
        sql.execute("CREATE TABLE o (k STRING, n INT NOT NULL)");
        assertThatThrownBy(() -> sql.execute("INSERT INTO o (k) SELECT k FROM 't.csv'"))
                .hasMessageContaining("'n' cannot be NULL");
        assertThatThrownBy(() -> sql.execute("INSERT INTO o (kk) SELECT k FROM 't.csv'"))
                .hasMessageContaining("Did you mean 'k'?");
        Pipeline other = Pipeline.named("other");
        Sql again = Sql.on(other).relativeTo(folder);
        again.execute(
                "CREATE TABLE o (k STRING, n INT NOT NULL) WITH ('connector' = 'blackhole'); INSERT INTO o SELECT k, n FROM 't.csv'");
        assertThatThrownBy(() -> other.run(again.bind(JobOptions.builder()).build()))
                .hasMessageContaining("'n' of table 'o' cannot be NULL");
    }

    @Test
    void aTableWithAnotherKeyThanItsQueryKeepsARowWhileAnyHasThatKey() {
        sql.execute(
                "CREATE TABLE o (c BIGINT PRIMARY KEY NOT ENFORCED, k STRING); INSERT INTO o SELECT COUNT(*), k FROM 't.csv' GROUP BY k");
        assertThat(pipeline.explain()).contains("updating by (c)");
        assertThat(run()).containsExactlyInAnyOrder(List.of(1L, "b"), List.of(2L, "a"));
    }

    @Test
    void theWatermarkOfAComputedColumnMovesAfterEveryRow() {
        sql.query("""
                CREATE TABLE t (n INT, ts TIMESTAMP(3), later AS ts + INTERVAL '1' HOUR, twice AS n * 2, WATERMARK FOR later AS later)
                WITH ('connector' = 'filesystem', 'path' = 't.csv',
                      'scan.watermark.idle-timeout' = '1 min', 'scan.watermark.follow-clock' = '36500 d');
                SELECT window_start, SUM(twice) FROM TABLE(TUMBLE(TABLE t, DESCRIPTOR(later), INTERVAL '1' MINUTE))
                GROUP BY window_start, window_end""").output("o");
        assertThat(pipeline.explain()).contains("idle after", "follows the clock");
        assertThat(run())
                .containsExactly(
                        List.of(Instant.parse("2024-01-01T01:00:00Z"), 2L),
                        Arrays.asList(Instant.parse("2024-01-01T01:01:00Z"), null));
    }

    @Test
    void aComputedTimeThatIsNullIsABadRecord() {
        sql.query("""
                CREATE TABLE t (k STRING, n INT, ts TIMESTAMP(3), later AS CASE WHEN n > 0 THEN ts END, WATERMARK FOR later AS later)
                WITH ('connector' = 'filesystem', 'path' = 't.csv');
                SELECT k FROM t""").output("o");
        List<BadRecord> bad = new ArrayList<>();
        MemorySink rows = Sinks.memory();
        pipeline.run(sql.bind(JobOptions.builder().inline())
                .divertBadRecords(bad::add)
                .sink("o", rows)
                .build());
        assertThat(Tables.after(rows.rows())).containsExactly(List.of("a"), List.of("a"));
        assertThat(bad)
                .singleElement()
                .satisfies(record -> assertThat(record.where()).contains("k=b"));
    }

    @Test
    void aHintAboutThePlanIsPassedOver() {
        sql.query("SELECT /*+ BROADCAST(options) */ k FROM 't.csv' AS options WHERE n = 4")
                .output("o");
        assertThat(run()).containsExactly(List.of("a"));
    }

    @Test
    void aCastTakesTheTypeThatATableDeclares() {
        sql.query("SELECT CAST('2024-01-01 00:00:01.25' AS TIMESTAMP_LTZ(1)) FROM 't.csv' WHERE n = 4")
                .output("o");
        assertThat(run()).containsExactly(List.of(Instant.parse("2024-01-01T00:00:01.2Z")));
    }

    @ParameterizedTest
    @ValueSource(strings = {"n, k", "k, 1.5", "k, 1e0", "ts, n", "k, n > 1"})
    void anInsertRefusesAColumnOfAnotherKind(String columns) {
        sql.execute("CREATE TABLE o (k STRING, n INT)");
        assertThatThrownBy(() -> sql.execute("INSERT INTO o SELECT %s FROM 't.csv'".formatted(columns)))
                .hasMessageContaining("Check their order, or use CAST");
    }

    @Test
    void anInsertRoundsADoubleAsACastDoes() {
        sql.execute(
                "CREATE TABLE o (d DECIMAL(4, 2), n INT); INSERT INTO o SELECT n * 2.675e0, NULL FROM 't.csv' WHERE n = 1");
        assertThat(run()).containsExactly(Arrays.asList(new BigDecimal("2.68"), null));
    }

    @Test
    void aDeclaredDateIsADate() throws IOException {
        Files.writeString(folder.resolve("days.csv"), "d\n2024-02-28\n");
        sql.query("""
                CREATE TABLE days (d DATE) WITH ('connector' = 'filesystem', 'path' = 'days.csv');
                CREATE VIEW later COMMENT 'a day on' AS SELECT d + INTERVAL '1' DAY AS d FROM days;
                SELECT CAST(d AS STRING) FROM later""").output("o");
        assertThat(run()).containsExactly(List.of("2024-02-29"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"t.csv", "./t.csv", "copy.csv"})
    void aJobCannotOverwriteAFileThatItReadsOrWrites(String path) {
        assertThatThrownBy(() -> sql.execute("""
                CREATE TABLE a WITH ('connector' = 'filesystem', 'path' = 'copy.csv');
                CREATE TABLE b WITH ('connector' = 'filesystem', 'path' = '%s');
                INSERT INTO a SELECT k FROM 't.csv';
                INSERT INTO b SELECT k FROM 't.csv'""".formatted(path)))
                .hasMessageContaining("Table 'b' would overwrite the file of table");
    }

    private List<List<Object>> run() {
        MemorySink changes = Sinks.memory();
        pipeline.run(sql.bind(JobOptions.builder()).sink("o", changes).build());
        return Tables.after(changes.rows());
    }
}
