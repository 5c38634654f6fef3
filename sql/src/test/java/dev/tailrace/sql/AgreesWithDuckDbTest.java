package dev.tailrace.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.tailrace.operators.Pipeline;
import dev.tailrace.operators.test.TestJob;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Properties;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A stream's final table is a batch query's answer. For a longer run, set {@code tailrace.seeds}. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class AgreesWithDuckDbTest {
    private static final List<String> STREAMS = List.of("t0", "t1", "t2");
    private static final List<String> TIMED_BY_KEY = List.of("u0", "u1");
    private static final String LAST_ROWS =
            "VIEW last1 AS SELECT k, v, d, s, ts FROM (SELECT *, ROW_NUMBER() OVER (PARTITION BY k ORDER BY ts DESC) AS rn FROM t1) r WHERE rn = 1";
    private static final String COLUMNS = "k INT, v BIGINT, d DECIMAL(8, 2), s STRING";

    private final Connection duck;

    AgreesWithDuckDbTest() throws SQLException {
        Properties settings = new Properties();
        settings.setProperty("autoinstall_known_extensions", "false");
        settings.setProperty("autoload_known_extensions", "false");
        settings.setProperty("enable_external_access", "false");
        settings.setProperty("default_null_order", "NULLS_FIRST_ON_ASC_LAST_ON_DESC");
        settings.setProperty("threads", "1");
        duck = DriverManager.getConnection("jdbc:duckdb:", settings);
    }

    static IntStream seeds() {
        // The first moves a condition on a column that is never NULL below an outer join.
        return IntStream.concat(IntStream.of(536), IntStream.range(0, Integer.getInteger("tailrace.seeds", 60)));
    }

    @AfterAll
    void close() throws SQLException {
        duck.close();
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void theFinalTableIsTheBatchAnswer(int seed) throws SQLException {
        Random random = new Random(new SplittableRandom(seed).nextLong());
        check(new RandomQuery(random).query(random.nextInt(4)), random);
    }

    @ParameterizedTest
    @ValueSource(strings = {"INNER", "LEFT", "RIGHT", "FULL"})
    void soIsThatOfAWindowJoinOfUpdatingInputs(String type) throws SQLException {
        Random random = new Random(type.hashCode());
        for (int i = 0; i < Integer.getInteger("tailrace.seeds", 60) / 15; i++) {
            check(new RandomQuery(random).windowJoinOfUpdates(type), random);
        }
    }

    @Test
    void soIsThatOfAnAggregateOrATopByTheWindowsOfUpdatingInput() throws SQLException {
        Random random = new Random(1);
        for (int i = 0; i < Integer.getInteger("tailrace.seeds", 60) / 15; i++) {
            check(new RandomQuery(random).byWindowOfUpdates(), random);
        }
    }

    private void check(RandomQuery.Text query, Random random) throws SQLException {
        Pipeline pipeline = Pipeline.named("random");
        Sql sql = Sql.on(pipeline);
        sql.execute("CREATE TABLE p (%s, PRIMARY KEY (k) NOT ENFORCED)".formatted(COLUMNS));
        run("CREATE OR REPLACE TABLE p (%s)".formatted(COLUMNS));
        for (String table : STREAMS) {
            sql.execute("CREATE TABLE %s (%s, ts TIMESTAMP(3), WATERMARK FOR ts AS ts - INTERVAL '8' SECOND)"
                    .formatted(table, COLUMNS));
            run("CREATE OR REPLACE TABLE %s (%s, ts TIMESTAMP)".formatted(table, COLUMNS));
        }
        for (String table : TIMED_BY_KEY) {
            sql.execute("CREATE TABLE %s (%s, ts TIMESTAMP(3), WATERMARK FOR ts AS ts, PRIMARY KEY (k) NOT ENFORCED)"
                    .formatted(table, COLUMNS));
            run("CREATE OR REPLACE TABLE %s (%s, ts TIMESTAMP)".formatted(table, COLUMNS));
        }
        sql.execute("CREATE " + LAST_ROWS);
        run("CREATE OR REPLACE " + LAST_ROWS);
        assertThatCode(() -> sql.query(query.ours()).output("out"))
                .as(query.ours())
                .doesNotThrowAnyException();

        try (TestJob job = TestJob.of(pipeline)) {
            feed(job, query.ours(), random);
            List<List<Object>> table = Tables.after(job.finish().take("out")).stream()
                    .map(AgreesWithDuckDbTest::comparable)
                    .toList();
            assertThat(table).as(query.ours()).containsExactlyInAnyOrderElementsOf(answer(query.duck()));
        }
    }

    /** Rows come out of order, but never late, except that an update may be of any age. */
    private void feed(TestJob job, String query, Random random) throws SQLException {
        List<String> tables = Stream.of("t0", "t1", "t2", "p", "u0", "u1")
                .filter(List.of(query.replace("last1", "t1").split("\\W+"))::contains)
                .toList();
        for (int step = 0; step < 40; step++) {
            for (String table : tables) {
                if (random.nextInt(3) != 0) {
                    continue;
                }
                List<@Nullable Object> row = new ArrayList<>(Arrays.asList(
                        orNull(random, random.nextInt(4)),
                        orNull(random, random.nextLong(-1, 6)),
                        orNull(random, BigDecimal.valueOf(random.nextInt(-4, 8) * 50L, 2)),
                        orNull(random, List.of("a", "b", "", "né€").get(random.nextInt(4)))));
                if (table.equals("p")) {
                    row.set(0, random.nextInt(5));
                    run("DELETE FROM p WHERE k = " + row.get(0));
                    if (random.nextInt(5) == 0) {
                        job.delete(table, row.toArray());
                        continue;
                    }
                    run("INSERT INTO p VALUES (?, ?, ?, ?)", row.toArray());
                } else if (TIMED_BY_KEY.contains(table)) {
                    change(job, table, row, random);
                    continue;
                } else {
                    int second = (step ^ 5) - 10;
                    run(
                            "INSERT INTO %s VALUES (?, ?, ?, ?, make_timestamp(%d))"
                                    .formatted(table, second * 1_000_000L),
                            row.toArray());
                    row.add(Instant.ofEpochSecond(second));
                }
                job.publish(table, row.toArray());
            }
            if (step == 20) {
                job.restore();
            }
        }
    }

    /** Deletes a key's row, or gives it new values and a new time, and so perhaps other windows. */
    private void change(TestJob job, String table, List<@Nullable Object> row, Random random) throws SQLException {
        row.set(0, random.nextInt(5));
        run("DELETE FROM %s WHERE k = %s".formatted(table, row.get(0)));
        int second = random.nextInt(18, 30);
        boolean deletes = random.nextInt(5) == 0;
        if (!deletes) {
            run(
                    "INSERT INTO %s VALUES (?, ?, ?, ?, make_timestamp(%d))".formatted(table, second * 1_000_000L),
                    row.toArray());
        }
        row.add(Instant.ofEpochSecond(second));
        if (deletes) {
            job.delete(table, row.toArray());
        } else {
            job.publish(table, row.toArray());
        }
    }

    private void run(String statement, @Nullable Object... values) throws SQLException {
        try (PreparedStatement prepared = duck.prepareStatement(statement)) {
            for (int i = 0; i < values.length; i++) {
                prepared.setObject(i + 1, values[i]);
            }
            prepared.execute();
        }
    }

    private List<List<Object>> answer(String query) throws SQLException {
        List<List<Object>> table = new ArrayList<>();
        try (Statement statement = duck.createStatement();
                ResultSet rows = statement.executeQuery(query)) {
            while (rows.next()) {
                table.add(comparable(
                        Arrays.asList(rows.getObject(1), rows.getObject(2), rows.getObject(3), rows.getObject(4))));
            }
        }
        return table;
    }

    private static List<Object> comparable(List<Object> row) {
        return row.stream()
                .map(value -> value instanceof Number ? new BigDecimal(value.toString()).stripTrailingZeros() : value)
                .toList();
    }

    private static @Nullable Object orNull(Random random, Object value) {
        return random.nextInt(6) == 0 ? null : value;
    }
}
