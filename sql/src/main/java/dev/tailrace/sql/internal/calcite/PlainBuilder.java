package dev.tailrace.sql.internal.calcite;

import java.util.Set;
import org.apache.calcite.plan.Contexts;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.RelOptSchema;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.CorrelationId;
import org.apache.calcite.rel.core.RelFactories;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.tools.RelBuilder;
import org.jspecify.annotations.Nullable;

/** Builds just what it is told to. Calcite's simplifications follow its own arithmetic, and assume tables that do not change. */
final class PlainBuilder extends RelBuilder {
    PlainBuilder(RelOptCluster cluster, @Nullable RelOptSchema schema) {
        super(
                Contexts.of(plain(RelBuilder.Config.DEFAULT), (RelFactories.FilterFactory) PlainBuilder::newFilter),
                cluster,
                schema);
    }

    static RelBuilder.Config plain(RelBuilder.Config config) {
        return config.withSimplify(false).withAggregateUnique(true);
    }

    /** A stream with no rows still has its time, so it stays in the plan. */
    @Override
    public RelBuilder empty() {
        return push(LogicalFilter.create(build(), literal(false)));
    }

    /** A condition that moves below an outer join can gain a cast, which a filter refuses. */
    private static RelNode newFilter(RelNode input, RexNode condition, Set<CorrelationId> variables) {
        return RelFactories.DEFAULT_FILTER_FACTORY.createFilter(
                input, RexUtil.removeNullabilityCast(input.getCluster().getTypeFactory(), condition), variables);
    }
}
