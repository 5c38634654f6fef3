package dev.tailrace.core.internal.plan;

import dev.tailrace.core.io.Source;
import dev.tailrace.core.job.JobOptions;
import java.util.List;
import java.util.stream.Collectors;

/** Writes a plan for people to read. */
public final class PlanText {
    private PlanText() {}

    public static String of(Plan plan) {
        JobOptions options = plan.options();
        StringBuilder text = new StringBuilder(
                "Pipeline '%s', %s\n".formatted(plan.name(), options.isInline() ? "inline" : "threaded"));
        List<Plan.Segment> segments = plan.segments();
        for (int i = 0; i < segments.size(); i++) {
            Plan.Segment segment = segments.get(i);
            if (i > 0) {
                String edge = segment.isParallel()
                        ? "split by key into rings"
                        : segments.get(i - 1).isParallel() ? "merged in input order from rings" : "ring";
                text.append("  | %s of %d slots\n".formatted(edge, options.ringSlots()));
            }
            text.append("Stage ").append(i + 1);
            if (i == 0) {
                text.append(plan.needsTicks() ? ", with the sequencer and clock ticks\n" : ", with the sequencer\n");
                plan.inputs().forEach(input -> text.append(input(plan, input)));
            } else {
                text.append(segment.isParallel() ? ", on " + segment.stages() + " threads\n" : "\n");
            }
            segment.nodes().forEach(node -> text.append(step(plan, node)));
        }
        return text.toString();
    }

    private static String input(Plan plan, Node.Input input) {
        String name = plan.nameOf(input);
        Source source = plan.options().sources().get(name);
        String feed = source == null
                ? "publishers " + plan.options().publishers().getOrDefault(name, List.of(name))
                : source.bounded() ? "a bounded source" : "a source";
        return "  %s\n      input %s from %s\n      %s\n"
                .formatted(name, input.schema(), feed, input.time() == null ? "no event time" : input.time());
    }

    private static String step(Plan plan, Node node) {
        String inputs = node.inputs().stream()
                .map(port -> plan.nameOf(port.node()) + (port.index() == 0 ? "" : " (side output)"))
                .collect(Collectors.joining(", "));
        String result = node.shapes().isEmpty()
                ? ""
                : "      " + node.shapes().get(0) + (plan.wantsUpdateBefore(node) ? ", with old values\n" : "\n");
        return "  %s <- %s\n      %s\n%s"
                .formatted(plan.nameOf(node), inputs, plan.spec(node).describe(), result);
    }
}
