package dev.tailrace.sql.internal.calcite;

import java.util.Locale;
import java.util.Map;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlDynamicParam;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlWithItem;
import org.apache.calcite.sql.util.SqlBasicVisitor;
import org.jspecify.annotations.Nullable;

/** Refuses by name, and at its place, what is valid SQL but has no meaning or no plan on a stream. */
final class Unsupported extends SqlBasicVisitor<@Nullable Void> {
    private static final Map<SqlKind, String> CURES = Map.ofEntries(
            Map.entry(
                    SqlKind.ORDER_BY,
                    "ORDER BY, LIMIT and FETCH are not supported on a stream. For the top rows, filter on ROW_NUMBER() OVER (ORDER BY ...)."),
            Map.entry(SqlKind.INTERSECT, "INTERSECT is not supported. Use WHERE EXISTS."),
            Map.entry(SqlKind.EXCEPT, "EXCEPT is not supported. Use WHERE NOT EXISTS."),
            Map.entry(SqlKind.GROUPING_SETS, "GROUPING SETS is not supported. Use UNION ALL of several aggregates."),
            Map.entry(SqlKind.ROLLUP, "ROLLUP is not supported. Use UNION ALL of several aggregates."),
            Map.entry(SqlKind.CUBE, "CUBE is not supported. Use UNION ALL of several aggregates."),
            Map.entry(SqlKind.MATCH_RECOGNIZE, "MATCH_RECOGNIZE is not supported. Use a processor in the Java API."),
            Map.entry(
                    SqlKind.UNNEST,
                    "UNNEST is not supported, since there are no arrays. The JSON format can unnest one as it reads."),
            Map.entry(SqlKind.TABLESAMPLE, "TABLESAMPLE is not supported."),
            Map.entry(SqlKind.LATERAL, "LATERAL is not supported. Write it as a join."),
            Map.entry(
                    SqlKind.SNAPSHOT,
                    "FOR SYSTEM_TIME AS OF is supported only on the right side of a JOIN with an ON."),
            Map.entry(SqlKind.PIVOT, "PIVOT is not supported. Use aggregates with FILTER."),
            Map.entry(SqlKind.UNPIVOT, "UNPIVOT is not supported. Use UNION ALL."),
            Map.entry(SqlKind.SOME, "ANY and SOME are not supported. Use IN or EXISTS."),
            Map.entry(SqlKind.ALL, "A comparison with ALL is not supported. Use NOT IN or NOT EXISTS."));

    private final QueryText text;

    Unsupported(QueryText text) {
        this.text = text;
    }

    @Override
    public @Nullable Void visit(SqlCall call) {
        String problem = call instanceof SqlWithItem item && item.recursive.booleanValue()
                ? "WITH RECURSIVE is not supported."
                : CURES.getOrDefault(call.getKind(), byName(call));
        if (problem != null) {
            throw text.at(call.getParserPosition()).error(problem);
        }
        return super.visit(call);
    }

    @Override
    public @Nullable Void visit(SqlDynamicParam parameter) {
        throw text.at(parameter.getParserPosition()).error("Parameters are not supported.");
    }

    private static @Nullable String byName(SqlCall call) {
        if (call instanceof SqlSelect select && select.getQualify() != null) {
            return "QUALIFY is not supported. Compute ROW_NUMBER() in a subquery, and filter on it.";
        }
        String name = call.getOperator().getName().toUpperCase(Locale.ROOT);
        return switch (name) {
            case "RANK", "DENSE_RANK", "PERCENT_RANK", "CUME_DIST", "NTILE" ->
                name + " is not supported. Use ROW_NUMBER.";
            case "LEAD" -> "LEAD is not supported on a stream. Use LAG, on the later row.";
            default -> null;
        };
    }
}
