package dev.tailrace.sql.internal.calcite;

import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.plan.RelRule;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rel.rules.CoreRules;
import org.apache.calcite.rex.RexNode;

/** Pushes a filter into the left side of an as-of join. On the right, an older row would take the place of one that it drops. */
final class FilterBelowAsOf extends RelRule<RelRule.Config> {
    FilterBelowAsOf() {
        // A configuration can only be had by copying one.
        super(CoreRules.FILTER_MERGE
                .config
                .withDescription("FilterBelowAsOf")
                .withRelBuilderFactory(PlainBuilder::new)
                .withOperandSupplier(filter -> FallibleFilters.movable(filter)
                        .oneInput(join -> join.operand(LogicalJoin.class)
                                .predicate(AsOfJoins::isMarked)
                                .anyInputs())));
    }

    @Override
    public void onMatch(RelOptRuleCall call) {
        LogicalFilter filter = call.rel(0);
        LogicalJoin join = call.rel(1);
        int width = join.getLeft().getRowType().getFieldCount();
        List<RexNode> below = new ArrayList<>();
        List<RexNode> above = new ArrayList<>();
        for (RexNode conjunct : RelOptUtil.conjunctions(filter.getCondition())) {
            (RelOptUtil.InputFinder.bits(conjunct).length() <= width ? below : above).add(conjunct);
        }
        if (!below.isEmpty() && !join.getJoinType().generatesNullsOnLeft()) {
            RelNode left = call.builder().push(join.getLeft()).filter(below).build();
            call.transformTo(call.builder()
                    .push(join.copy(join.getTraitSet(), List.of(left, join.getRight())))
                    .filter(above)
                    .build());
        }
    }
}
