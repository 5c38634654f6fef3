package dev.tailrace.core.internal.plan;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;

/** Gives every node of a graph a name of its own. */
final class Names {
    private Names() {}

    static Map<Node, String> of(List<Node> nodes) {
        Map<Node, String> names = new HashMap<>();
        Map<Node, Set<String>> origins = new HashMap<>();
        Set<String> taken = new HashSet<>();
        nodes.stream().map(Node::name).filter(Objects::nonNull).forEach(taken::add);
        for (Node node : nodes) {
            String given = node.name();
            Set<String> inputs = new TreeSet<>();
            if (node instanceof Node.Input) {
                inputs.add(requireNonNull(given));
            }
            node.inputs().forEach(port -> inputs.addAll(requireNonNull(origins.get(port.node()))));
            origins.put(node, inputs);
            names.put(node, given != null ? given : derive(node, inputs, taken));
        }
        return names;
    }

    private static String derive(Node node, Set<String> inputs, Set<String> taken) {
        if (node instanceof Node.Step step && !step.spec.keys().isEmpty()) {
            String name = stateName(step.spec, inputs);
            if (!taken.add(name)) {
                throw new IllegalArgumentException(
                        "Two operators would keep their state under the name '%s'. Give one of them a name with named(...)."
                                .formatted(name));
            }
            return name;
        }
        String kind = node instanceof Node.Step step ? step.spec.kind() : "sink";
        String name = kind;
        for (int n = 2; !taken.add(name); n++) {
            name = kind + "#" + n;
        }
        return name;
    }

    /** State is filed under this, so it must not depend on where the operator stands or on what comes before it. */
    private static String stateName(OperatorSpec spec, Set<String> inputs) {
        List<String> key = spec.keys().get(0).schema().names();
        List<String> results = new ArrayList<>(spec.outputs().get(0).schema().names());
        results.removeAll(key);
        return "%s(%s%s: %s)"
                .formatted(
                        spec.kind(),
                        String.join(", ", inputs),
                        key.isEmpty() ? "" : " by " + String.join(", ", key),
                        String.join(", ", results));
    }
}
