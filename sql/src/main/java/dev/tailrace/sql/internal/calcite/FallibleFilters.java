package dev.tailrace.sql.internal.calcite;

import java.util.List;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.plan.RelRule;
import org.apache.calcite.rel.RelHomogeneousShuttle;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeUtil;

/**
 * Gives the conditions that divide or parse a filter of their own, which stays where it is. Below a join or a {@code HAVING} they
 * would meet rows that those leave out, and could fail the job on one.
 */
final class FallibleFilters extends RelHomogeneousShuttle {
    /** Matches a filter that may be moved. */
    static RelRule.OperandDetailBuilder<LogicalFilter> movable(RelRule.OperandBuilder filter) {
        return filter.operand(LogicalFilter.class).predicate(node -> !canFail(node.getCondition()));
    }

    @Override
    public RelNode visit(RelNode node) {
        RelNode rewritten = super.visit(node);
        if (!(rewritten instanceof LogicalFilter filter) || !canFail(filter.getCondition())) {
            return rewritten;
        }
        List<RexNode> conjuncts = RelOptUtil.conjunctions(filter.getCondition());
        return new PlainBuilder(filter.getCluster(), null)
                .push(filter.getInput())
                .filter(conjuncts.stream()
                        .filter(conjunct -> !canFail(conjunct))
                        .toList())
                .filter(conjuncts.stream().filter(FallibleFilters::canFail).toList())
                .build();
    }

    private static boolean canFail(RexNode value) {
        if (!(value instanceof RexCall call)) {
            return false;
        }
        List<RexNode> operands = call.getOperands();
        boolean divides = (call.isA(SqlKind.DIVIDE) || call.isA(SqlKind.MOD))
                && !(RexUtil.removeCast(operands.get(1)) instanceof RexLiteral);
        boolean parses = call.isA(SqlKind.CAST)
                && !(operands.get(0) instanceof RexLiteral)
                && SqlTypeUtil.isCharacter(operands.get(0).getType())
                && !SqlTypeUtil.isCharacter(call.getType());
        return divides || parses || operands.stream().anyMatch(FallibleFilters::canFail);
    }
}
