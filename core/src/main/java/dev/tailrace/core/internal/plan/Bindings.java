package dev.tailrace.core.internal.plan;

import dev.tailrace.core.internal.settings.JobSettings;
import dev.tailrace.core.io.Source;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;

/** Checks that a job's options name the inputs and outputs that its pipeline has. */
final class Bindings {
    private Bindings() {}

    static void check(Graph graph, JobSettings options, boolean forJob) {
        List<String> inputs = namesOf(graph, Node.Input.class);
        List<String> outputs = namesOf(graph, Node.Output.class);
        checkKnown("input", options.sources().keySet(), inputs);
        checkKnown("input", options.publishers().keySet(), inputs);
        checkKnown("output", options.sinks().keySet(), outputs);
        for (String input : options.publishers().keySet()) {
            if (options.sources().containsKey(input)) {
                throw new IllegalArgumentException(
                        "Input '%s' has both a source and publishers. Declare two inputs and union them."
                                .formatted(input));
            }
        }
        for (Node node : graph.nodes()) {
            Source source = node instanceof Node.Input input && input.isTable()
                    ? options.sources().get(input.name())
                    : null;
            if (source != null && !source.bounded()) {
                throw new IllegalArgumentException(
                        "Table '%s' has a source that never ends, so no other input would be read. Bind a bounded one, or declare it with input(...)."
                                .formatted(node.name()));
            }
        }
        if (!forJob) {
            return;
        }
        if (graph.nodes().stream().noneMatch(Node.Output.class::isInstance)) {
            throw new IllegalArgumentException(
                    "Pipeline '%s' has no output. End a stream with to(sink) or output(name).".formatted(graph.name()));
        }
        for (String output : outputs) {
            if (!options.sinks().containsKey(output)) {
                throw new IllegalArgumentException(
                        "Output '%s' has no sink. Bind one with JobOptions.builder().sink(\"%s\", ...)."
                                .formatted(output, output));
            }
        }
    }

    static List<String> namesOf(Graph graph, Class<? extends Node> kind) {
        return graph.nodes().stream()
                .filter(kind::isInstance)
                .map(Node::name)
                .filter(Objects::nonNull)
                .toList();
    }

    private static void checkKnown(String what, Set<String> bound, List<String> declared) {
        for (String name : new TreeSet<>(bound)) {
            if (!declared.contains(name)) {
                throw new IllegalArgumentException("The options name an %s '%s', but the pipeline's %ss are %s."
                        .formatted(what, name, what, declared));
            }
        }
    }
}
