package dev.tailrace.sql;

import dev.tailrace.core.job.JobOptions;
import dev.tailrace.operators.Pipeline;
import dev.tailrace.operators.RowStream;
import dev.tailrace.operators.UserAggregate;
import dev.tailrace.operators.UserScalar;
import dev.tailrace.sql.internal.catalog.Definition;
import dev.tailrace.sql.internal.session.Session;
import dev.tailrace.sql.internal.translate.UserFunctions;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * Adds steps to a pipeline from SQL. They are the same steps that the Java API makes, so nothing of SQL is left when a job runs.
 *
 * <pre>{@code
 * RowStream volumes = Sql.on(pipeline).stream("trades", trades, "ts").query("SELECT symbol, SUM(qty) FROM trades GROUP BY symbol");
 * }</pre>
 *
 * <p>Use it on one thread, while the pipeline is being built. A mistake throws {@code IllegalArgumentException} with its line
 * and column, and may leave steps in the pipeline.
 */
public final class Sql {
    private final Session session;

    private Sql(Pipeline pipeline) {
        session = new Session(pipeline);
    }

    /** A session with no tables, whose statements add their steps to this pipeline. */
    public static Sql on(Pipeline pipeline) {
        return new Sql(pipeline);
    }

    /** Lets later statements call a scalar function by its name, in any case. The name must be new. */
    public Sql function(UserScalar function) {
        UserFunctions.add(session.library(), function);
        return this;
    }

    /** Lets later statements call an aggregate by its name, in any case. The name must be new. */
    public Sql function(UserAggregate function) {
        UserFunctions.add(session.library(), function);
        return this;
    }

    /** Lets queries read a stream of the pipeline as a table with no time attribute. */
    public Sql stream(String name, RowStream rows) {
        session.add(new Definition.Given(name, rows.schema(), Set.of(), null, () -> rows));
        return this;
    }

    /** Lets queries read a stream of the pipeline, and window it by a column that must equal its rows' event time. */
    public Sql stream(String name, RowStream rows, String timeColumn) {
        rows.schema().timestampField(timeColumn);
        if (!rows.hasEventTime()) {
            throw new IllegalArgumentException(
                    "Stream '%s' has no event time. Declare its input with EventTime.of(column).".formatted(name));
        }
        session.add(new Definition.Given(name, rows.schema(), Set.of(), timeColumn, () -> rows));
        return this;
    }

    /** Makes the relative paths of later statements relative to this folder, and not to the working directory. */
    public Sql relativeTo(Path folder) {
        session.relativeTo(folder);
        return this;
    }

    /** Makes the windows of later queries show each row at once and never expire, as complete output needs. */
    public Sql neverExpire() {
        session.neverExpire();
        return this;
    }

    /**
     * Runs the statements of a script, and returns the rows of its queries, in order. A table with no {@code WITH} options is an
     * input or an output of the pipeline under its own name, for the job to publish to or bind.
     */
    public List<RowStream> execute(String script) {
        List<RowStream> queries = new ArrayList<>();
        session.execute(script, queries::add);
        return List.copyOf(queries);
    }

    /** Runs a script that has exactly one query, and returns its rows. */
    public RowStream query(String script) {
        List<RowStream> queries = execute(script);
        if (queries.size() != 1) {
            throw new IllegalArgumentException(
                    "The script has %d queries. Give one, or use execute.".formatted(queries.size()));
        }
        return queries.get(0);
    }

    /** The plan of each {@code EXPLAIN} so far. Those statements add nothing to the pipeline. */
    public List<String> explanations() {
        return session.explanations();
    }

    /** Refuses later tables that have no connector, for a job that will publish nothing and bind nothing else. */
    public Sql requireConnectors() {
        session.requireConnectors();
        return this;
    }

    /** Gives a job new sources and sinks for the tables with connectors that the statements read and write. */
    public JobOptions.Builder bind(JobOptions.Builder options) {
        session.bind(options);
        return options;
    }
}
