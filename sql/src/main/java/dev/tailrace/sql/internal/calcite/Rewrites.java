package dev.tailrace.sql.internal.calcite;

import java.util.List;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptCostImpl;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.plan.RelRule;
import org.apache.calcite.plan.hep.HepPlanner;
import org.apache.calcite.plan.hep.HepProgram;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.TableFunctionScan;
import org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rel.rules.CoreRules;
import org.apache.calcite.sql2rel.RelFieldTrimmer;

/** Improves a plan by fixed rules, so that the same script always gives the same steps. */
public final class Rewrites {
    private Rewrites() {}

    /** Pushes filters down, and drops the columns that nothing uses. */
    public static RelNode apply(RelNode query) {
        List<RelOptRule> rules = Stream.<RelRule.Config>of(
                        CoreRules.FILTER_INTO_JOIN.config.withOperandSupplier(
                                filter -> FallibleFilters.movable(filter).oneInput(Rewrites::plainJoin)),
                        CoreRules.JOIN_CONDITION_PUSH.config.withOperandSupplier(Rewrites::plainJoin),
                        CoreRules.FILTER_AGGREGATE_TRANSPOSE.config.withOperandSupplier(
                                filter -> FallibleFilters.movable(filter).oneInput(Rewrites::plainAggregate)),
                        CoreRules.FILTER_PROJECT_TRANSPOSE.config,
                        CoreRules.FILTER_SET_OP_TRANSPOSE.config,
                        CoreRules.FILTER_MERGE.config.withOperandSupplier(top -> FallibleFilters.movable(top)
                                .oneInput(bottom ->
                                        FallibleFilters.movable(bottom).anyInputs())))
                .map(config -> config.withRelBuilderFactory(PlainBuilder::new).toRule())
                .toList();
        HepPlanner planner = new HepPlanner(
                HepProgram.builder()
                        .addRuleCollection(Stream.concat(rules.stream(), Stream.of(new FilterBelowAsOf()))
                                .toList())
                        .build(),
                null,
                true,
                null,
                RelOptCostImpl.FACTORY);
        planner.setRoot(
                query.accept(new Subqueries(query.getCluster().getRexBuilder())).accept(new FallibleFilters()));
        return new RelFieldTrimmer(null, new PlainBuilder(query.getCluster(), null)).trim(planner.findBestExp());
    }

    private static RelRule.Done plainJoin(RelRule.OperandBuilder join) {
        return join.operand(LogicalJoin.class)
                .predicate(node -> !AsOfJoins.isMarked(node))
                .anyInputs();
    }

    /** A filter on a window's bounds, between it and its aggregate, would cost a row for each window in place of slices. */
    private static RelRule.Done plainAggregate(RelRule.OperandBuilder aggregate) {
        return aggregate
                .operand(LogicalAggregate.class)
                .predicate(node -> !isWindow(node.getInput()))
                .anyInputs();
    }

    private static boolean isWindow(RelNode input) {
        RelNode node = input.stripped();
        return (node instanceof LogicalProject || node instanceof LogicalFilter)
                ? isWindow(node.getInput(0))
                : node instanceof TableFunctionScan;
    }
}
