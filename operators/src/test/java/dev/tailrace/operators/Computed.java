package dev.tailrace.operators;

import dev.tailrace.core.job.EventTime;
import dev.tailrace.core.job.Job;
import dev.tailrace.core.job.JobFailedException;
import dev.tailrace.core.job.JobOptions;
import dev.tailrace.core.job.Publisher;
import dev.tailrace.core.row.ChangeKind;
import dev.tailrace.core.row.DataType;
import dev.tailrace.core.row.Field;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.RowBuilder;
import dev.tailrace.core.row.Schema;
import java.util.List;
import java.util.function.UnaryOperator;

/** Runs expressions and aggregates over rows in an inline job. What fails the job is thrown as it is. */
final class Computed {
    private Computed() {}

    static DataType type(Expression expression, Schema schema) {
        return input(Pipeline.named("type"), schema)
                .select(expression.as("x"))
                .schema()
                .field("x")
                .type();
    }

    static Schema schema(Schema schema, Aggregate... aggregates) {
        return input(Pipeline.named("schema"), schema)
                .groupBy()
                .aggregate(aggregates)
                .schema();
    }

    static Object value(Expression expression, Row row) {
        return values(expression, List.of(row)).get(0);
    }

    static List<Object> values(Expression expression, List<Row> rows) {
        return run(rows, input -> input.select(expression.as("x"))).stream()
                .map(row -> row.getObject("x"))
                .toList();
    }

    /** The results after each row, all as inserts. A column called {@code ts} is the event time. */
    static List<Row> running(List<Row> rows, Aggregate... aggregates) {
        return run(rows, input -> input.groupBy().aggregate(aggregates)).stream()
                .filter(row -> row.kind() != ChangeKind.UPDATE_BEFORE)
                .map(row -> fill(row.schema().newRow(), row).copy())
                .toList();
    }

    /** Allocates nothing. */
    static RowBuilder fill(RowBuilder target, Row source) {
        List<Field> fields = source.schema().fields();
        for (int i = 0; i < fields.size(); i++) {
            target.set(fields.get(i), source, fields.get(i));
        }
        return target;
    }

    private static List<Row> run(List<Row> rows, UnaryOperator<RowStream> steps) {
        Pipeline pipeline = Pipeline.named("computed");
        MemorySink results = Sinks.memory();
        steps.apply(input(pipeline, rows.get(0).schema())).to(results);
        try (Job job = pipeline.start(JobOptions.builder().inline().build())) {
            Publisher in = job.publisher("in");
            RowBuilder builder = in.newRow();
            rows.forEach(row -> in.publish(fill(builder, row)));
        } catch (JobFailedException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
        return results.rows();
    }

    private static RowStream input(Pipeline pipeline, Schema schema) {
        return schema.has("ts")
                ? pipeline.input("in", schema, EventTime.of("ts").unordered())
                : pipeline.input("in", schema);
    }
}
