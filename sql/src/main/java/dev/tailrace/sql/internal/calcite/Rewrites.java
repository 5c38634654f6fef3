package dev.tailrace.sql.internal.calcite;

import java.util.List;
import org.apache.calcite.plan.RelOptCostImpl;
import org.apache.calcite.plan.RelRule;
import org.apache.calcite.plan.hep.HepPlanner;
import org.apache.calcite.plan.hep.HepProgram;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.RelFactories;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rel.rules.CoreRules;
import org.apache.calcite.sql2rel.RelFieldTrimmer;
import org.apache.calcite.tools.RelBuilder;

/** Improves a plan by fixed rules, so that the same script always gives the same steps. */
public final class Rewrites {
    private Rewrites() {}

    /** Pushes filters down, and drops the columns that nothing uses. */
    public static RelNode apply(RelNode query) {
        HepPlanner planner = new HepPlanner(
                HepProgram.builder()
                        .addRuleCollection(List.of(
                                CoreRules.FILTER_INTO_JOIN
                                        .config
                                        .withOperandSupplier(filter -> filter.operand(LogicalFilter.class)
                                                .oneInput(Rewrites::plainJoin))
                                        .toRule(),
                                CoreRules.JOIN_CONDITION_PUSH
                                        .config
                                        .withOperandSupplier(Rewrites::plainJoin)
                                        .toRule(),
                                CoreRules.FILTER_PROJECT_TRANSPOSE,
                                CoreRules.FILTER_SET_OP_TRANSPOSE,
                                CoreRules.FILTER_AGGREGATE_TRANSPOSE))
                        .build(),
                null,
                true,
                null,
                RelOptCostImpl.FACTORY);
        planner.setRoot(query.accept(new Subqueries(query.getCluster().getRexBuilder())));
        RelBuilder builder = RelFactories.LOGICAL_BUILDER
                .create(query.getCluster(), null)
                .transform(config -> config.withSimplify(false).withAggregateUnique(true));
        return new RelFieldTrimmer(null, builder).trim(planner.findBestExp());
    }

    private static RelRule.Done plainJoin(RelRule.OperandBuilder join) {
        return join.operand(LogicalJoin.class)
                .predicate(node -> !AsOfJoins.isMarked(node))
                .anyInputs();
    }
}
