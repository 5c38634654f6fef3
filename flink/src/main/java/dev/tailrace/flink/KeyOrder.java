package dev.tailrace.flink;

import dev.tailrace.core.internal.plan.Graph;
import dev.tailrace.core.internal.plan.KeySelector;
import dev.tailrace.core.internal.plan.Node;
import dev.tailrace.core.internal.plan.Port;
import dev.tailrace.core.internal.plan.Shape;
import dev.tailrace.operators.internal.ranking.Ranks;
import dev.tailrace.operators.internal.ranking.SortColumn;
import dev.tailrace.operators.internal.ranking.TopSpec;
import java.util.List;
import java.util.Set;

/**
 * Keeps the changes of each key of an output in order. After a shuffle, a key's new row can overtake the delete of its old one,
 * and a sink that goes by key would then be left with neither. A top of one, by that key, shows one of them at a time.
 */
final class KeyOrder {
    /** These give each key of their result from one subtask. */
    private static final Set<String> OWNERS = Set.of("aggregate", "window", "fill", "top", "deduplicate", "upsert");

    private KeyOrder() {}

    static Graph restoreAtOutputs(Graph graph) {
        Graph result = graph;
        for (Node node : graph.nodes()) {
            if (node instanceof Node.Output output) {
                Port stream = output.inputs().get(0);
                Shape shape = stream.shape();
                if (shape.updating() && shape.key() != null && !isInOrder(stream.node())) {
                    Ranks first = new Ranks(
                            1, List.of(new SortColumn(shape.schema().names().get(0), false, false)), null);
                    result = result.withStepBefore(
                            output,
                            TopSpec.of(shape, KeySelector.of(shape.schema(), shape.key()), first),
                            "order of " + output.name());
                }
            }
        }
        return result;
    }

    private static boolean isInOrder(Node node) {
        if (!(node instanceof Node.Step step)) {
            return true;
        }
        return step.spec().keys().isEmpty()
                ? step.inputs().size() == 1 && isInOrder(step.inputs().get(0).node())
                : OWNERS.contains(step.spec().kind());
    }
}
