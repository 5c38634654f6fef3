package dev.tailrace.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.core.job.JobOptions;
import dev.tailrace.core.row.Row;
import dev.tailrace.operators.MemorySink;
import dev.tailrace.operators.Pipeline;
import dev.tailrace.operators.RowStream;
import dev.tailrace.operators.Sinks;
import dev.tailrace.operators.test.TestJob;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The final tables that Apache Flink 2.3.0 gave for our own scripts and inputs. */
class ConformanceTest {
    private static final Pattern TABLE =
            Pattern.compile("CREATE TABLE (\\w+) ([^;]*?) WITH \\([^;]*?'path'='([^']*)'[^;]*\\)");

    static Stream<Arguments> cases() throws IOException, URISyntaxException {
        try (Stream<Path> folders = Files.list(
                Path.of(ConformanceTest.class.getResource("/conformance").toURI()))) {
            List<Path> all = folders.sorted().toList();
            assertThat(all).hasSize(30);
            return all.stream().map(folder -> Arguments.of(folder.getFileName().toString(), folder));
        }
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("cases")
    void givesFlinksTableInlineAndInParallel(String name, Path folder) throws IOException {
        Pipeline pipeline = Pipeline.named(name);
        Sql sql = Sql.on(pipeline).relativeTo(folder);
        RowStream result = sql.query(Files.readString(folder.resolve("query.sql")));
        result.output("out");
        List<List<Object>> expected = Tables.read(folder.resolve("expected.csv"), result.schema());

        for (JobOptions.Builder options :
                List.of(JobOptions.builder().inline(), JobOptions.builder().parallelism(3))) {
            MemorySink changes = Sinks.memory();
            pipeline.run(sql.bind(options).sink("out", changes).build());
            assertThat(Tables.after(changes.rows())).containsExactlyInAnyOrderElementsOf(expected);
        }
    }

    /** With no connector, a table is an input that the test feeds: from the same files, a row of each in turn. */
    @ParameterizedTest(name = "{0}")
    @MethodSource("cases")
    void givesFlinksTableWithARestoreAfterEveryRow(String name, Path folder) throws IOException {
        Matcher tables = TABLE.matcher(Files.readString(folder.resolve("query.sql")));
        Pipeline pipeline = Pipeline.named(name);
        RowStream result = Sql.on(pipeline).query(tables.replaceAll("CREATE TABLE $1 $2"));
        result.output("out");

        try (TestJob job = TestJob.of(pipeline).restoringAfterEveryStep()) {
            Map<String, Iterator<Row>> inputs = new LinkedHashMap<>();
            tables.reset()
                    .results()
                    .forEach(table -> inputs.put(
                            table.group(1),
                            Tables.rows(
                                            folder.resolve(table.group(3)),
                                            job.newRow(table.group(1)).schema())
                                    .iterator()));
            while (!inputs.isEmpty()) {
                inputs.values().removeIf(rows -> !rows.hasNext());
                inputs.forEach((input, rows) -> job.publish(input, new Object[] {rows.next()}));
            }
            assertThat(Tables.after(job.finish().take("out")))
                    .containsExactlyInAnyOrderElementsOf(Tables.read(folder.resolve("expected.csv"), result.schema()));
        }
    }
}
