package dev.tailrace.sql.internal.session;

import static java.util.Objects.requireNonNull;

import dev.tailrace.sql.internal.calcite.AsOfJoins;
import dev.tailrace.sql.internal.catalog.Definition;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.TableScan;

/**
 * The tables on each side of a query's {@code FOR SYSTEM_TIME} joins. A join by the clock waits for nothing, so it finds a file's
 * rows only if that is read before the rows that ask for them.
 */
final class Lookups {
    final Set<Definition.Given> lookedUp = new LinkedHashSet<>();
    final Set<Definition.Given> asking = new LinkedHashSet<>();

    Lookups(RelNode plan) {
        find(plan);
    }

    static List<Definition.Given> tablesOf(RelNode plan) {
        return RelOptUtil.findAllTables(plan).stream()
                .map(table -> requireNonNull(table.unwrap(Definition.Given.class)))
                .distinct()
                .toList();
    }

    private void find(RelNode node) {
        if (node instanceof Join join && AsOfJoins.asksForVersion(join)) {
            lookedUp.addAll(tablesOf(join.getRight()));
            addAsking(join.getLeft());
        }
        node.getInputs().forEach(this::find);
    }

    /** Most joins give no row until their left side does. */
    private void addAsking(RelNode node) {
        if (node instanceof TableScan) {
            asking.addAll(tablesOf(node));
        } else if (node instanceof Join join && !join.getJoinType().generatesNullsOnLeft()) {
            addAsking(join.getLeft());
        } else {
            node.getInputs().forEach(this::addAsking);
        }
    }
}
