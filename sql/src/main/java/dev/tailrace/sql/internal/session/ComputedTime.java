package dev.tailrace.sql.internal.session;

import dev.tailrace.core.row.DataType;
import dev.tailrace.core.row.Schema;
import dev.tailrace.operators.Pipeline;
import dev.tailrace.operators.RowStream;
import dev.tailrace.operators.Trigger;
import dev.tailrace.sql.internal.calcite.Types;
import dev.tailrace.sql.internal.catalog.Definition;
import dev.tailrace.sql.internal.text.Token;
import dev.tailrace.sql.internal.translate.Emit;
import dev.tailrace.sql.internal.translate.Library;
import dev.tailrace.sql.internal.translate.StepNames;
import dev.tailrace.sql.internal.translate.Translator;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;

/**
 * Computes a table's time column before its rows enter the job, since a watermark must move after each row of each split.
 *
 * @param pipeline from the input {@link #ROWS} to the output {@link #TIME}, whose one column is the time
 * @param stored the columns that the source gives
 * @param schema those, and then the time
 */
record ComputedTime(Pipeline pipeline, Schema stored, Schema schema) {
    static final String ROWS = "rows";
    static final String TIME = "time";

    private static final List<String> CLOCKS =
            List.of("PROCTIME", "NOW", "CURRENT_TIMESTAMP", "LOCALTIMESTAMP", "CURRENT_DATE", "CURRENT_ROW_TIMESTAMP");

    static ComputedTime plan(Definition.Table table, Definition.Column column, Library library) {
        Token name = column.name();
        if (table.options().isEmpty()) {
            throw name.error(
                    "A watermark on a computed column needs a connector. Publish the time as a TIMESTAMP column.");
        }
        if (column.expression().stream().anyMatch(token -> CLOCKS.stream().anyMatch(token::is))) {
            throw name.error("A watermark cannot follow the clock. Leave it out, and window by a PROCTIME() column.");
        }
        Schema stored = table.storedColumns();
        Pipeline pipeline = Pipeline.named(table.name() + "." + name.text());
        RowStream rows = pipeline.input(ROWS, stored);
        Definition.Given read =
                new Definition.Given(table.name() + " as read", stored, table.dates(), null, () -> rows);
        library.planner().add(read);

        List<Token> query = new ArrayList<>(name.as("SELECT"));
        query.addAll(column.expression());
        query.addAll(name.as("FROM"));
        query.add(name.as(Token.Kind.QUOTED, read.name()));
        RelNode plan = library.planner().plan(query);
        DataType type = Types.of(plan.getRowType().getFieldList().get(0).getType());
        if (type.kind() != DataType.Kind.TIMESTAMP
                || RelOptUtil.findAllTables(plan).size() != 1) {
            throw name.error("A watermark needs a TIMESTAMP that is computed from the row alone, and '%s' is %s."
                    .formatted(name.text(), type.notNull()));
        }
        new Translator(
                        library,
                        new Emit(Trigger.atWatermark(), Duration.ZERO, false, false),
                        new StepNames(pipeline),
                        name.text(),
                        part -> false)
                .result(plan, List.of(name.text()), List.of(type))
                .output(TIME);

        Schema.Builder schema = Schema.builder();
        stored.fields().forEach(field -> schema.column(field.name(), field.type()));
        return new ComputedTime(
                pipeline, stored, schema.column(name.text(), type.notNull()).build());
    }
}
