package dev.tailrace.flink;

import static java.util.Objects.requireNonNull;

import dev.tailrace.core.row.Row;
import dev.tailrace.operators.Pipeline;
import dev.tailrace.operators.RowStream;
import dev.tailrace.sql.Sql;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/**
 * Runs a SQL script on Flink. It needs {@code tailrace-sql}, and the modules of the script's connectors.
 *
 * <p>Any thread may call it; what it gives is for one.
 */
public final class FlinkSql {
    private FlinkSql() {}

    /**
     * The script as a pipeline. A table with a connector is read or written by one subtask. A table with none is an input or an
     * output under its own name. The rows of the queries are the outputs {@code query 1}, {@code query 2} and so on.
     *
     * @param folder what relative paths start from, here and on every task manager
     */
    public static FlinkPipeline script(String script, Path folder) {
        String home = folder.toAbsolutePath().toUri().toString();
        Script factory = options -> {
            Pipeline pipeline = Pipeline.named("sql");
            Sql sql = Sql.on(pipeline).relativeTo(Path.of(URI.create(home)));
            List<RowStream> queries = sql.execute(script);
            for (int i = 0; i < queries.size(); i++) {
                queries.get(i).output("query " + (i + 1));
            }
            sql.bind(options);
            return pipeline;
        };
        return FlinkPipeline.binding(factory);
    }

    /** For {@code flink run}: submits the script in the file that is its one argument. Queries print on the task managers. */
    public static void main(String[] arguments) throws Exception {
        if (arguments.length != 1) {
            throw new IllegalArgumentException("Give one argument: the file of a SQL script.");
        }
        Path file = Path.of(arguments[0]).toAbsolutePath();
        StreamExecutionEnvironment environment = StreamExecutionEnvironment.getExecutionEnvironment();
        FlinkOutputs outputs =
                script(read(file), requireNonNull(file.getParent())).addTo(environment);
        for (String name : outputs.names()) {
            outputs.output(name, Types.STRING, Row::toString).print(name);
        }
        environment.execute(file.getFileName().toString());
    }

    private static String read(Path file) {
        try {
            return Files.readString(file);
        } catch (IOException e) {
            throw new IllegalArgumentException(
                    "Cannot read the script %s: %s. Give a file of UTF-8 text.".formatted(file, e), e);
        }
    }
}
