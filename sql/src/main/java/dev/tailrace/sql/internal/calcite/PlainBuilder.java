package dev.tailrace.sql.internal.calcite;

import org.apache.calcite.plan.Contexts;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.RelOptSchema;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.tools.RelBuilder;
import org.jspecify.annotations.Nullable;

/** Builds just what it is told to. Calcite's simplifications follow its own arithmetic, and assume tables that do not change. */
final class PlainBuilder extends RelBuilder {
    PlainBuilder(RelOptCluster cluster, @Nullable RelOptSchema schema) {
        super(Contexts.of(plain(RelBuilder.Config.DEFAULT)), cluster, schema);
    }

    static RelBuilder.Config plain(RelBuilder.Config config) {
        return config.withSimplify(false).withAggregateUnique(true);
    }

    /** A stream with no rows still has its time, so it stays in the plan. */
    @Override
    public RelBuilder empty() {
        return push(LogicalFilter.create(build(), literal(false)));
    }
}
