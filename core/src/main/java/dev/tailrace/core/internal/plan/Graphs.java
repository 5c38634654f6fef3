package dev.tailrace.core.internal.plan;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.Map;

/** What Tailrace's other packages need to know of a pipeline. */
public final class Graphs {
    private Graphs() {}

    public static Graph of(GraphHolder pipeline) {
        return pipeline.held;
    }

    /** The outputs that each job binds a sink to, by name. */
    public static Map<String, Shape> namedOutputs(Graph graph) {
        Map<String, Shape> outputs = new LinkedHashMap<>();
        for (Node node : graph.nodes()) {
            if (node instanceof Node.Output output && output.sink == null) {
                outputs.put(requireNonNull(node.name()), node.inputs().get(0).shape());
            }
        }
        return outputs;
    }
}
