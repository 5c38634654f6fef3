package dev.tailrace.sql.internal.calcite;

import java.util.Map;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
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
            Map.entry(SqlKind.DYNAMIC_PARAM, "Parameters are not supported."));

    private final QueryText text;

    Unsupported(QueryText text) {
        this.text = text;
    }

    @Override
    public @Nullable Void visit(SqlCall call) {
        String problem = call instanceof SqlWithItem item && item.recursive.booleanValue()
                ? "WITH RECURSIVE is not supported."
                : CURES.get(call.getKind());
        if (problem != null) {
            throw text.at(call.getParserPosition()).error(problem);
        }
        return super.visit(call);
    }
}
