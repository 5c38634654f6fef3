package dev.tailrace.sql.internal.calcite;

import dev.tailrace.sql.internal.text.Refusal;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelHomogeneousShuttle;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.CorrelationId;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexCorrelVariable;
import org.apache.calcite.rex.RexFieldAccess;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;

/**
 * Turns {@code IN}, {@code EXISTS} and their negations into semi and anti joins, where they are conjuncts of a filter. Calcite's
 * own rules would count the subquery's rows, and on a stream a count of none is no row at all.
 */
final class Subqueries extends RelHomogeneousShuttle {
    /** A subquery as its rows before any correlation, with its columns and conditions in terms of those. */
    private record Pulled(RelNode rows, List<RexNode> columns, List<RexNode> conditions) {}

    private final RexBuilder rex;

    Subqueries(RexBuilder rex) {
        this.rex = rex;
    }

    @Override
    public RelNode visit(RelNode node) {
        RelNode rewritten = super.visit(node);
        if ((rewritten instanceof LogicalProject project && RexUtil.SubQueryFinder.containsSubQuery(project))
                || (rewritten instanceof LogicalJoin join && RexUtil.SubQueryFinder.containsSubQuery(join))) {
            throw misplaced();
        }
        if (!(rewritten instanceof LogicalFilter filter) || !RexUtil.SubQueryFinder.containsSubQuery(filter)) {
            return rewritten;
        }
        RelNode rows = filter.getInput();
        List<RexNode> others = new ArrayList<>();
        for (RexNode conjunct : RelOptUtil.conjunctions(filter.getCondition())) {
            boolean negated = conjunct.isA(SqlKind.NOT);
            RexNode test = negated ? ((RexCall) conjunct).getOperands().get(0) : conjunct;
            if (test instanceof RexSubQuery subquery && (test.isA(SqlKind.IN) || test.isA(SqlKind.EXISTS))) {
                rows = join(rows, subquery, negated, filter.getVariablesSet());
            } else if (RexUtil.SubQueryFinder.find(conjunct) != null) {
                throw misplaced();
            } else {
                others.add(conjunct);
            }
        }
        return others.isEmpty() ? rows : LogicalFilter.create(rows, RexUtil.composeConjunction(rex, others));
    }

    private RelNode join(RelNode left, RexSubQuery subquery, boolean negated, Set<CorrelationId> outer) {
        Pulled right = pull(subquery.rel.accept(this));
        int width = left.getRowType().getFieldCount();
        List<RexNode> conditions = right.conditions().stream()
                .map(condition -> overBoth(condition, width, outer))
                .toList();
        List<RexNode> values = subquery.getOperands();
        List<RexNode> candidates = right.columns().stream()
                .limit(values.size())
                .map(column -> overBoth(column, width, outer))
                .toList();
        List<RexNode> equal = IntStream.range(0, values.size())
                .mapToObj(i -> rex.makeCall(SqlStdOperatorTable.EQUALS, values.get(i), candidates.get(i)))
                .toList();
        if (!negated) {
            return join(left, right, JoinRelType.SEMI, conditions, equal);
        }
        if (values.size() != 1) {
            return join(
                    left,
                    right,
                    JoinRelType.ANTI,
                    conditions,
                    equal.stream()
                            .map(test -> rex.makeCall(SqlStdOperatorTable.IS_NOT_FALSE, test))
                            .toList());
        }
        // NOT IN is also ruled out by a NULL on either side. One join for each reason lets each have a key.
        RelNode rows = join(left, right, JoinRelType.ANTI, conditions, equal);
        for (RexNode side : List.of(values.get(0), candidates.get(0))) {
            if (side.getType().isNullable()) {
                RexNode isNull = rex.makeCall(
                        SqlStdOperatorTable.EQUALS,
                        rex.makeCall(SqlStdOperatorTable.IS_NULL, side),
                        rex.makeLiteral(true));
                rows = join(rows, right, JoinRelType.ANTI, conditions, List.of(isNull));
            }
        }
        return rows;
    }

    private RelNode join(RelNode left, Pulled right, JoinRelType type, List<RexNode> conditions, List<RexNode> more) {
        RexNode all = RexUtil.composeConjunction(
                rex, Stream.concat(conditions.stream(), more.stream()).toList());
        return LogicalJoin.create(left, right.rows(), List.of(), all, Set.of(), type);
    }

    private Pulled pull(RelNode node) {
        if (RelOptUtil.getVariablesUsed(node).isEmpty()) {
            return new Pulled(node, List.copyOf(rex.identityProjects(node.getRowType())), List.of());
        }
        if (node instanceof LogicalProject project && !project.containsOver()) {
            Pulled input = pull(project.getInput());
            return new Pulled(
                    input.rows(),
                    project.getProjects().stream()
                            .map(column -> substitute(column, input))
                            .toList(),
                    input.conditions());
        }
        // Repeated rows change nothing for IN or EXISTS.
        if (node instanceof LogicalAggregate distinct
                && distinct.getAggCallList().isEmpty()
                && distinct.getGroupCount() > 0) {
            Pulled input = pull(distinct.getInput());
            return new Pulled(
                    input.rows(),
                    distinct.getGroupSet().asList().stream()
                            .map(input.columns()::get)
                            .toList(),
                    input.conditions());
        }
        if (node instanceof LogicalFilter filter) {
            Pulled input = pull(filter.getInput());
            return new Pulled(
                    input.rows(),
                    input.columns(),
                    Stream.concat(input.conditions().stream(), Stream.of(substitute(filter.getCondition(), input)))
                            .toList());
        }
        throw tooCorrelated();
    }

    private static RexNode substitute(RexNode value, Pulled input) {
        return value.accept(new RexShuttle() {
            @Override
            public RexNode visitInputRef(RexInputRef column) {
                return input.columns().get(column.getIndex());
            }
        });
    }

    /** A value of the subquery, over the columns of the join. */
    private static RexNode overBoth(RexNode value, int leftWidth, Set<CorrelationId> outer) {
        return RexUtil.shift(value, leftWidth).accept(new RexShuttle() {
            @Override
            public RexNode visitFieldAccess(RexFieldAccess access) {
                if (access.getReferenceExpr() instanceof RexCorrelVariable row && outer.contains(row.id)) {
                    return new RexInputRef(access.getField().getIndex(), access.getType());
                }
                throw tooCorrelated();
            }
        });
    }

    private static Refusal misplaced() {
        return new Refusal(
                "SELECT",
                "A subquery is supported in FROM, and after IN, NOT IN, EXISTS or NOT EXISTS in a WHERE or HAVING, with no OR around it. Write this one as a join.");
    }

    private static Refusal tooCorrelated() {
        return new Refusal(
                "WHERE",
                "A subquery can use the columns of the query just outside it, and only in its own WHERE and SELECT. Write this one as a join.");
    }
}
