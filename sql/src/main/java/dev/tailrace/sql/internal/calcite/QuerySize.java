package dev.tailrace.sql.internal.calcite;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlWith;
import org.apache.calcite.sql.SqlWithItem;
import org.jspecify.annotations.Nullable;

/**
 * How large a query is once its views and shorthands are written out. A short text can double at each level, so this is
 * measured, and bounded, before Calcite expands anything.
 */
final class QuerySize {
    private static final int MAX_TERMS = 50_000;
    private static final int MAX_READS = 200;
    private static final int MAX_DEPTH = 200;

    /** Those that Calcite rewrites to use an operand twice. */
    private static final Set<String> DOUBLING = Set.of(
            "NULLIF",
            "COALESCE",
            "IFNULL",
            "NVL",
            "BETWEEN",
            "NOT BETWEEN",
            "IS DISTINCT FROM",
            "IS NOT DISTINCT FROM");

    private final QueryText text;
    private Map<String, QuerySize> views;
    private long terms;
    private long reads;
    private int depth;

    private QuerySize(QueryText text, Map<String, QuerySize> views) {
        this.text = text;
        this.views = views;
    }

    /** Throws at the place where the query passes a limit. */
    static QuerySize of(SqlNode query, QueryText text, Map<String, QuerySize> views) {
        QuerySize size = new QuerySize(text, views);
        size.add(query, 1, 1, false);
        return size;
    }

    private void add(@Nullable SqlNode node, long copies, int level, boolean isTable) {
        if (node == null) {
            return;
        }
        grow(node, copies, 0, level);
        if (node instanceof SqlIdentifier name && isTable) {
            QuerySize view = views.get(name.names.get(name.names.size() - 1));
            grow(node, 0, copies, level);
            if (view != null) {
                grow(node, copies * view.terms, copies * view.reads, level + view.depth);
            }
        } else if (node instanceof SqlNodeList list) {
            list.forEach(each -> add(each, copies, level, false));
        } else if (node instanceof SqlWith with) {
            Map<String, QuerySize> outer = views;
            views = new HashMap<>(outer);
            for (SqlNode each : with.withList) {
                SqlWithItem item = (SqlWithItem) each;
                views.put(item.name.getSimple(), of(item.query, text, views));
            }
            add(with.body, copies, level + 1, false);
            views = outer;
        } else if (node instanceof SqlCall call) {
            addOperands(call, copies, level + 1, isTable);
        }
    }

    private void addOperands(SqlCall call, long copies, int level, boolean isTable) {
        List<SqlNode> operands = call.getOperandList();
        for (int i = 0; i < operands.size(); i++) {
            SqlNode operand = operands.get(i);
            boolean readsTable = call instanceof SqlSelect select
                    ? Objects.equals(operand, select.getFrom())
                    : call instanceof SqlJoin join
                            ? join.getLeft().equals(operand) || join.getRight().equals(operand)
                            : i == 0 && (isTable || call.getKind() == SqlKind.EXPLICIT_TABLE);
            add(operand, copies * uses(call, i), level, readsTable);
        }
    }

    private static int uses(SqlCall call, int operand) {
        if (call.getKind() == SqlKind.IN || call.getKind() == SqlKind.NOT_IN) {
            if (call.operand(1) instanceof SqlNodeList values) {
                return operand == 0 ? values.size() : 1;
            }
            // NOT IN of a subquery is up to three joins.
            return call.getKind() == SqlKind.NOT_IN ? 3 : 1;
        }
        String name = call.getOperator().getName().toUpperCase(Locale.ROOT).replaceAll(" A?SYMMETRIC", "");
        return DOUBLING.contains(name) ? 2 : 1;
    }

    private void grow(SqlNode at, long moreTerms, long moreReads, int level) {
        terms += moreTerms;
        reads += moreReads;
        depth = Math.max(depth, level);
        String problem = depth > MAX_DEPTH
                ? "is more than 200 levels deep. Each operator, join or union in a chain is a level, so group a long chain in brackets"
                : reads > MAX_READS
                        ? "reads tables and views more than 200 times. Split it into several"
                        : terms > MAX_TERMS
                                ? "has more than 50,000 terms. Split it into several, or join with a table of the values"
                                : null;
        if (problem != null) {
            throw text.at(at.getParserPosition()).error("With its views written out, the query %s.".formatted(problem));
        }
    }
}
