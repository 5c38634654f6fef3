package dev.tailrace.jdbc;

import static dev.tailrace.operators.Aggregates.sum;
import static dev.tailrace.operators.Expressions.col;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tailrace.checkpoint.Checkpoints;
import dev.tailrace.core.io.ResultNumber;
import dev.tailrace.core.io.SequencedSink;
import dev.tailrace.core.io.Sink;
import dev.tailrace.core.io.SinkContext;
import dev.tailrace.core.io.Source;
import dev.tailrace.core.io.SourceContext;
import dev.tailrace.core.job.Job;
import dev.tailrace.core.job.JobFailedException;
import dev.tailrace.core.job.JobOptions;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.RowBuilder;
import dev.tailrace.core.row.Schema;
import dev.tailrace.files.Csv;
import dev.tailrace.operators.Pipeline;
import dev.tailrace.operators.RowStream;
import dev.tailrace.operators.Sinks;
import java.io.BufferedReader;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.StringJoiner;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What holds on every database. */
abstract class DatabaseContract {
    static final Schema TRADE =
            Schema.builder().string("k").nullable().int64("v").build();

    @TempDir
    Path folder;

    abstract String url();

    @Test
    void everyTypeComesBackExactlyUnderAwkwardNames() throws Exception {
        create(
                "flag boolean, n int, f double precision, d numeric(38, 8), nanos bigint, t timestamp(6), z timestamp(3) with time zone, b bytea, \"a\"\" b;%s\" varchar(40)");
        Schema schema = Schema.builder()
                .bool("flag")
                .nullable()
                .int32("n")
                .float64("f")
                .decimal("d", 38, 8)
                .timestamp("nanos")
                .timestamp("t")
                .timestamp("z")
                .nullable()
                .bytes("b")
                .string("a\" b;%s")
                .build();
        Instant time = Instant.parse("2024-03-10T02:30:00.123Z");
        BigDecimal wide = new BigDecimal("-123456789012345678901234567890.12345678");
        Object[][] rows = {
            {true, -1, 0.1, wide, time.plusNanos(1), time.plusNanos(1000), time, new byte[] {0, -1}, "O'Neil; -- é😀"},
            {null, 0, -1e300, new BigDecimal("0E-8"), time, time, null, new byte[0], ""}
        };
        write(schema, database().appendBuilder("t").build(), rows);
        assertThat(read(schema, database().table("t")).stream()
                        .map(row -> schema.fields().stream().map(row::getObject).toArray()))
                .containsExactlyInAnyOrder(rows);
        assertThat(
                        sql(
                                "select d from \"t\" where t = timestamp '2024-03-10 02:30:00.123001' and z = timestamp with time zone '2024-03-10 03:30:00.123+01'"))
                .containsExactly(wide.toString());
    }

    @Test
    void nothingIsRoundedInEitherDirection() throws Exception {
        create("d numeric(9, 2), t timestamp(3), f real");
        Schema fine = Schema.builder().decimal("d", 3).build();
        assertThatThrownBy(() ->
                        write(fine, database().appendBuilder("t").build(), new Object[] {new BigDecimal("1.005")}))
                .hasStackTraceContaining("cannot hold 1.005");
        assertThatThrownBy(() -> write(
                        Schema.builder().timestamp("t").build(),
                        database().appendBuilder("t").build(),
                        new Object[] {Instant.ofEpochSecond(0, 1000)}))
                .hasStackTraceContaining("cannot hold 1970");
        assertThatThrownBy(() -> write(
                        Schema.builder().decimal("f", 2).build(),
                        database().appendBuilder("t").build()))
                .hasStackTraceContaining("not exact");
        write(fine, database().appendBuilder("t").build(), new Object[] {new BigDecimal("1.250")});
        assertThat(sql("select d from \"t\"")).containsExactly("1.25");
        assertThatThrownBy(() -> read(
                        Schema.builder().decimal("d", 1).build(),
                        database().query("select d from \"t\" where d > ?", 1)))
                .hasStackTraceContaining("1.25 does not fit");
    }

    @Test
    void upsertsAndDeletesFollowAnAggregate() throws Exception {
        create("k varchar(9), total bigint");
        Pipeline pipeline = Pipeline.named("sums");
        pipeline.input("in", TRADE)
                .groupBy("k")
                .aggregate(sum("v").as("total"))
                .where(col("total").gt(0))
                .to(database().upsertBuilder("t").batchRows(7).build());
        Map<String, Long> sums = new HashMap<>();
        Random random = new Random(1);
        try (Job job = pipeline.start()) {
            for (int i = 0; i < 600; i++) {
                String key = i % 9 == 0 ? null : "k" + random.nextInt(20);
                long value = random.nextInt(19) - (key == null ? 5L : 9L);
                sums.merge(key, value, Long::sum);
                publish(job, TRADE, key, value);
            }
            job.finish();
        }
        assertThat(sql("select k, total from \"t\""))
                .containsExactlyInAnyOrderElementsOf(sums.entrySet().stream()
                        .filter(entry -> entry.getValue() > 0)
                        .map(entry -> entry.getKey() + "|" + entry.getValue())
                        .toList());
    }

    @Test
    void aChangeIsStoredWholeOrNotAtAll() throws Exception {
        create("k varchar(9), v bigint check (v < 13)");
        Pipeline pipeline = Pipeline.named("pairs");
        RowStream in = pipeline.input("in", TRADE);
        in.union(in.select(col("k"), col("v").plus(1).as("v")))
                .to(database().appendBuilder("t").batchRows(1).build());
        assertThatThrownBy(() -> {
                    try (Job job = pipeline.start(JobOptions.builder().inline().build())) {
                        publish(job, TRADE, "a", 1L);
                        publish(job, TRADE, "b", 12L);
                    }
                })
                .isInstanceOf(JobFailedException.class);
        assertThat(sql("select v from \"t\" order by v")).containsExactly("1", "2");
    }

    @Test
    void aStaleWriterIsFenced() throws Exception {
        create("k varchar(9), v bigint");
        assertThatThrownBy(() -> {
                    try (Job stale = copy(TRADE)
                            .start(JobOptions.builder()
                                    .sink("out", database().appendBuilder("t").build())
                                    .build())) {
                        write(TRADE, database().appendBuilder("t").build(), new Object[] {"new", 1L});
                        publish(stale, TRADE, "old", 2L);
                        stale.finish();
                    }
                })
                .hasStackTraceContaining("Another writer");
        assertThat(sql("select k from \"t\"")).containsExactly("new");
    }

    /** A job that reads its input again expects its sink to be ahead, so the number alone would make it skip a row. */
    @Test
    void anotherJobsNumberIsNotTakenForItsOwn() throws Exception {
        create("k varchar(9), v bigint");
        Path file = folder.resolve("in.csv");
        Consumer<Checkpoints> run = state -> copy(TRADE)
                .run(JobOptions.builder()
                        .checkpoints(state)
                        .source("in", Csv.source(file))
                        .sink("out", database().appendBuilder("t").build())
                        .build());
        Checkpoints first = Checkpoints.in(folder.resolve("first"));
        Files.writeString(file, "k,v\nfirst,oops\n");
        assertThatThrownBy(() -> run.accept(first)).hasMessageContaining("oops");
        Files.writeString(file, "k,v\nsecond,1\n");
        run.accept(Checkpoints.in(folder.resolve("second")));
        Files.writeString(file, "k,v\nfirst,2\nfirst,3\n");

        assertThatThrownBy(() -> run.accept(first)).hasMessageContaining("another job wrote");
        run.accept(first.acceptNewEpoch());
        run.accept(first);
        assertThat(sql("select v from \"t\" order by v")).containsExactly("1", "2", "3");
    }

    @Test
    void aCommitWhoseAnswerIsLostCountsOnce() throws Exception {
        create("k varchar(9), v bigint");
        AtomicInteger commits = new AtomicInteger();
        ClassLoader loader = getClass().getClassLoader();
        DataSource flaky = (DataSource) Proxy.newProxyInstance(
                loader, new Class<?>[] {DataSource.class}, (source, connect, none) -> {
                    Connection real = DriverManager.getConnection(url());
                    return Proxy.newProxyInstance(
                            loader, new Class<?>[] {Connection.class}, (proxy, method, arguments) -> {
                                int commit = method.getName().equals("commit") ? commits.incrementAndGet() : 0;
                                if (commit == 2) {
                                    real.commit();
                                }
                                if (commit == 2 || commit == 4) {
                                    real.close();
                                    throw new SQLException("lost", "08006");
                                }
                                try {
                                    return method.invoke(real, arguments);
                                } catch (InvocationTargetException e) {
                                    throw e.getCause();
                                }
                            });
                });
        write(TRADE, Database.of(flaky).appendBuilder("t").batchRows(1).build(), new Object[][] {
            {"a", 1L}, {"b", 2L}, {"c", 3L}
        });
        assertThat(commits).hasValue(6);
        assertThat(sql("select v from \"t\" order by v")).containsExactly("1", "2", "3");
    }

    @Test
    void aLoadResumesOnlyInTheSameRows() throws Exception {
        create("k varchar(9), v bigint");
        sql("insert into \"t\" values "
                + IntStream.range(0, 1000).mapToObj(i -> "('a', " + i + ")").collect(Collectors.joining(",")));
        List<Object> seen = new ArrayList<>();
        Function<Source, Job> start = source -> copy(TRADE)
                .start(JobOptions.builder()
                        .inline()
                        .checkpoints(Checkpoints.in(folder.resolve("state")))
                        .source("in", source)
                        .sink("out", (row, context) -> seen.add(row.getObject("v")))
                        .build());
        try (Job job = start.apply(database().table("t"))) {
            while (seen.isEmpty()) {
                job.poll();
            }
        }
        assertThat(seen).hasSizeLessThan(1000);
        sql("update \"t\" set k = 'b' where v = 5");
        assertThatThrownBy(() -> start.apply(database().table("t"))).hasStackTraceContaining("have changed");
        sql("update \"t\" set k = 'a' where v = 5");
        try (Job job = start.apply(database().query("select * from \"t\" order by v desc"))) {
            job.await();
        }
        assertThat(seen).hasSize(1000).doesNotHaveDuplicates();
    }

    @Test
    void directoryToDatabaseSurvivesRepeatedKills() throws Exception {
        create("k varchar(9), v bigint");
        Path inbox = Files.createDirectory(folder.resolve("inbox"));
        for (int file = 0; file < 4; file++) {
            Path draft = Files.writeString(
                    folder.resolve("draft"),
                    IntStream.range(0, 3000)
                            .boxed()
                            .map(String::valueOf)
                            .collect(Collectors.joining("\nf" + file + ",", "k,v\nf" + file + ",", "\n")));
            Files.move(draft, inbox.resolve(file + ".csv"));
            killAfter(file * 3000 + 1700);
        }
        CrashingJob.run(folder, url(), 12_000, Job::close);
        assertThat(sql("select k, count(*), count(distinct v) from \"t\" group by k order by k"))
                .containsExactly("f0|3000|3000", "f1|3000|3000", "f2|3000|3000", "f3|3000|3000");
    }

    @Test
    void noMessageShowsAPassword() {
        Database nowhere = Database.at("jdbc:unknown:db?password=hunter2", Map.of());
        assertThatThrownBy(() -> read(TRADE, nowhere.table("t")))
                .hasStackTraceContaining("No suitable driver")
                .satisfies(e -> assertThat(org.assertj.core.util.Throwables.getStackTrace(e))
                        .doesNotContain("hunter2"));
    }

    private void killAfter(int rows) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC"));
        ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
                .filter(flag -> flag.startsWith("--add-"))
                .forEach(command::add);
        command.addAll(List.of(
                "-cp",
                System.getProperty("java.class.path"),
                CrashingJob.class.getName(),
                folder.toString(),
                url(),
                "" + rows));
        Process child = new ProcessBuilder(command).redirectErrorStream(true).start();
        try (BufferedReader output = child.inputReader(UTF_8)) {
            List<String> before = new ArrayList<>();
            assertThat(output.lines().peek(before::add).anyMatch("reached"::equals))
                    .as("%s", before)
                    .isTrue();
        } finally {
            child.destroyForcibly().onExit().join();
        }
    }

    /** The position is as the first release stores it. If this fails, mend the product and leave the position alone. */
    @Test
    void aSourceGoesOnFromAStoredPosition() throws Exception {
        create(
                "id int, flag boolean, f double precision, d numeric(20, 8), dt date, t timestamp(3), z timestamp(3) with time zone, b bytea, s varchar(20)");
        sql("insert into \"t\" (id, d) values (3, 0), (2, -1.5), (10, 0.0000001)");
        // JDK 17 prints this double as 1.9999999999999998E23, and later ones as 2.0E23.
        try (Connection connection = DriverManager.getConnection(url());
                PreparedStatement insert = connection.prepareStatement(
                        "insert into \"t\" values (1, true, 2e23, 100, date '2024-03-10', timestamp '2024-03-10 02:30:00', timestamp with time zone '2024-03-10 02:30:00+01', ?, 'O''Neil é')")) {
            insert.setBytes(1, new byte[] {0, -1});
            insert.executeUpdate();
        }
        Schema schema = Schema.builder()
                .int32("id")
                .bool("flag")
                .nullable()
                .float64("f")
                .nullable()
                .decimal("d", 8)
                .timestamp("dt")
                .nullable()
                .timestamp("t")
                .nullable()
                .timestamp("z")
                .nullable()
                .bytes("b")
                .nullable()
                .string("s")
                .nullable()
                .build();
        Source earlier = new Source() {
            @Override
            public void open(SourceContext context) {
                context.position(Schema.builder()
                                .int32("given")
                                .int32("total")
                                .int64("digest")
                                .build())
                        .setObject("given", 1)
                        .setObject("total", 4)
                        .setObject("digest", 0xCF70A6516FFF25FFL);
            }

            @Override
            public Progress poll(SourceContext context) {
                return Progress.NOTHING;
            }
        };
        List<Object> ids = new ArrayList<>();
        Function<Source, Job> start = source -> copy(schema)
                .start(storing()
                        .source("in", source)
                        .sink("out", Sinks.forEach(row -> ids.add(row.getObject("id"))))
                        .build());
        start.apply(earlier).close();

        try (Job job = start.apply(database().table("t"))) {
            job.finish();
        }
        assertThat(ids).containsExactly(10, 2, 3);
    }

    /** The table and its row are as the first release stores them. If this fails, mend the product and leave them alone. */
    @Test
    void aSinkGoesOnFromAStoredProgressRow() throws Exception {
        AtomicLong origin = new AtomicLong();
        SequencedSink earlier = new SequencedSink() {
            @Override
            public ResultNumber last(SinkContext context) {
                return ResultNumber.NONE;
            }

            @Override
            public void write(Row row, SinkContext context) {
                origin.set(context.origin());
            }
        };
        try (Job job = copy(TRADE).start(storing().sink("out", earlier).build())) {
            publish(job, TRADE, "a", 1L);
            publish(job, TRADE, "b", 2L);
        }
        create("k varchar(9), v bigint");
        sql(
                "create table \"tailrace_progress\" (sink varchar(500) primary key, writer varchar(36) not null, last_epoch bigint not null, last_sequence bigint not null, last_origin bigint not null)");
        sql("insert into \"tailrace_progress\" values ('t', '3f2b8c1e-7a54-4d09-9e6b-5c1d2a7f8e30', 1, 2, " + origin
                + ")");

        // The job refuses to start on any other number or origin.
        try (Job job = copy(TRADE)
                .start(storing()
                        .sink("out", database().appendBuilder("t").build())
                        .build())) {
            publish(job, TRADE, "c", 3L);
        }
        assertThat(sql("select k from \"t\"")).containsExactly("c");
        assertThat(sql("select sink, last_epoch, last_sequence, last_origin from \"tailrace_progress\""))
                .containsExactly("t|1|3|" + origin);
    }

    private JobOptions.Builder storing() {
        return JobOptions.builder()
                .inline()
                .checkpoints(Checkpoints.in(folder.resolve("state")).onDemandOnly());
    }

    static Pipeline copy(Schema schema) {
        Pipeline pipeline = Pipeline.named("copy");
        pipeline.input("in", schema).output("out");
        return pipeline;
    }

    private static void write(Schema schema, Sink sink, Object[]... rows) {
        try (Job job = copy(schema).start(JobOptions.builder().sink("out", sink).build())) {
            for (Object[] values : rows) {
                publish(job, schema, values);
            }
            job.finish();
        }
    }

    private static void publish(Job job, Schema schema, Object... values) {
        RowBuilder row = schema.newRow();
        for (int i = 0; i < values.length; i++) {
            row.setObject(schema.fields().get(i), values[i]);
        }
        job.publisher("in").publish(row);
    }

    private static List<Row> read(Schema schema, Source source) {
        List<Row> rows = new ArrayList<>();
        Pipeline pipeline = Pipeline.named("load");
        pipeline.table("in", schema).to((row, context) -> rows.add(row.copy()));
        pipeline.run(JobOptions.builder().source("in", source).build());
        return rows;
    }

    private Database database() {
        return Database.at(url(), Map.of());
    }

    private void create(String columns) throws SQLException {
        sql("drop table if exists \"t\"; drop table if exists \"tailrace_progress\"; create table \"t\" (" + columns
                + ")");
    }

    private List<String> sql(String text) throws SQLException {
        List<String> rows = new ArrayList<>();
        try (Connection connection = DriverManager.getConnection(url());
                Statement statement = connection.createStatement()) {
            if (statement.execute(text)) {
                try (ResultSet result = statement.getResultSet()) {
                    while (result.next()) {
                        StringJoiner row = new StringJoiner("|");
                        for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
                            row.add(result.getString(i));
                        }
                        rows.add(row.toString());
                    }
                }
            }
        }
        return rows;
    }
}
