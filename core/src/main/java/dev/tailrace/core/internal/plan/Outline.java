package dev.tailrace.core.internal.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The shape of a plan, for drawing. It has names and kinds, and none of the expressions, which may hold a user's constants. */
public record Outline(String name, boolean inline, int ringSlots, List<Segment> segments) {
    /** A job that can give its outline. */
    public interface Holder {
        Outline outline();
    }

    /** A run of boxes, and the names of the stages that run it: several if it is parallel. */
    public record Segment(int number, List<String> stages, List<Box> boxes) {}

    /**
     * An input, operator or output, under the name that its metrics have.
     *
     * @param kind "input", "output", or the kind of operator
     * @param guarantee of an output
     */
    public record Box(
            String name, String kind, List<Arrow> inputs, boolean unboundedState, Optional<String> guarantee) {}

    /** A stream into a box. */
    public record Arrow(String from, boolean side, boolean updating) {}

    public static Outline of(Plan plan) {
        List<Segment> segments = new ArrayList<>();
        for (Plan.Segment segment : plan.segments()) {
            List<Box> boxes = new ArrayList<>();
            if (segments.isEmpty()) {
                plan.inputs()
                        .forEach(input ->
                                boxes.add(new Box(plan.nameOf(input), "input", List.of(), false, Optional.empty())));
            }
            segment.nodes().forEach(node -> boxes.add(box(plan, node)));
            segments.add(new Segment(segments.size() + 1, plan.stageNames(segments.size()), List.copyOf(boxes)));
        }
        return new Outline(
                plan.name(), plan.options().isInline(), plan.options().ringSlots(), List.copyOf(segments));
    }

    private static Box box(Plan plan, Node node) {
        SinkSession output = plan.session(node);
        return new Box(
                plan.nameOf(node),
                output == null ? plan.spec(node).kind() : "output",
                node.inputs().stream()
                        .map(port -> new Arrow(
                                plan.nameOf(port.node()),
                                port.index() != 0,
                                port.shape().updating()))
                        .toList(),
                plan.spec(node).hasUnboundedState(),
                Optional.ofNullable(output).map(session -> PlanText.guarantee(plan, session.sink())));
    }
}
