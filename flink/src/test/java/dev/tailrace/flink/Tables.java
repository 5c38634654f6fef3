package dev.tailrace.flink;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.core.job.JobOptions;
import dev.tailrace.core.row.ChangeKind;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.Schema;
import dev.tailrace.files.Csv;
import dev.tailrace.operators.MemorySink;
import dev.tailrace.operators.Pipeline;
import dev.tailrace.operators.Sinks;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** The table that a changelog leaves. */
final class Tables {
    private Tables() {}

    static List<List<Object>> after(Collection<Row> changes) {
        List<List<Object>> table = new ArrayList<>();
        for (Row row : changes) {
            List<Object> values = row.schema().fields().stream()
                    .map(row::getObject)
                    .map(Tables::rounded)
                    .toList();
            if (row.kind() == ChangeKind.INSERT || row.kind() == ChangeKind.UPDATE_AFTER) {
                table.add(values);
            } else {
                assertThat(table.remove(values)).as("%s was there", row).isTrue();
            }
        }
        return table;
    }

    static List<String> sorted(Collection<Row> changes) {
        return after(changes).stream().map(List::toString).sorted().toList();
    }

    static List<List<Object>> read(Path csv, Schema schema) {
        Pipeline pipeline = Pipeline.named("read");
        MemorySink rows = Sinks.memory();
        pipeline.input("in", schema).to(rows);
        pipeline.run(JobOptions.builder().inline().source("in", Csv.source(csv)).build());
        return after(rows.rows());
    }

    /** Floats add up differently in another order. */
    private static Object rounded(Object value) {
        return value instanceof Double number && Double.isFinite(number)
                ? BigDecimal.valueOf(number).round(new MathContext(11)).doubleValue()
                : value;
    }
}
