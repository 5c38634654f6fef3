package dev.tailrace.core.internal.recovery;

import dev.tailrace.core.internal.plan.Node;
import dev.tailrace.core.internal.plan.Plan;
import dev.tailrace.core.internal.plan.Port;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A restored table is not read again, so a step that starts empty would never get its rows, and would give wrong results for good. */
final class LoadedTables {
    private LoadedTables() {}

    /** The first such step, with the cure; or null if there is none. */
    static @Nullable String problem(Plan plan, List<String> kept) {
        for (Node step : plan.steps()) {
            if (!hasState(step) || kept.contains(plan.nameOf(step))) {
                continue;
            }
            for (Node.Input table : plan.inputs()) {
                if (table.isTable() && kept.contains(plan.nameOf(table)) && reads(step, table, new HashSet<>())) {
                    return "'%s' would start empty and stay so, as table '%s' is not read again. Give it a table of a new name to read"
                            .formatted(plan.nameOf(step), plan.nameOf(table));
                }
            }
        }
        return null;
    }

    /** Whether the table's rows come to it, other than joined to those of another input. */
    private static boolean reads(Node node, Node.Input table, Set<Node> seen) {
        return seen.add(node)
                && node.inputs().stream()
                        .map(Port::node)
                        .anyMatch(from -> from.equals(table)
                                || ((from.inputs().size() == 1 || !hasState(from)) && reads(from, table, seen)));
    }

    private static boolean hasState(Node node) {
        return node instanceof Node.Step step && !step.spec().stateLayout().isEmpty();
    }
}
