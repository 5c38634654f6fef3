package dev.tailrace.core.internal.plan;

import dev.tailrace.core.internal.settings.JobSettings;
import dev.tailrace.core.io.SequencedSink;
import dev.tailrace.core.io.Sink;
import dev.tailrace.core.io.Source;
import java.util.List;
import java.util.stream.Collectors;

/** Writes a plan for people to read. */
public final class PlanText {
    private PlanText() {}

    public static String of(Plan plan) {
        JobSettings options = plan.options();
        StringBuilder text = new StringBuilder(
                "Pipeline '%s', %s\n".formatted(plan.name(), options.isInline() ? "inline" : "threaded"));
        if (options.checkpoints().isPresent()) {
            text.append(plan.keepsJournal() ? "Checkpoints, and a journal\n" : "Checkpoints, and no journal\n");
        }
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

    /** All that decides a plan's results and their numbers, as far as it can be seen: its threads are left out. */
    public static String meaningOf(Plan plan) {
        StringBuilder text = new StringBuilder();
        for (Node.Input input : plan.inputs()) {
            text.append("%s %s%s %s %s\n"
                    .formatted(
                            plan.nameOf(input), input.schema(), changes(input), input.time(), plan.publishers(input)));
        }
        for (Node node : plan.steps()) {
            if (!plan.spec(node).startsStage()) {
                List<String> inputs =
                        node.inputs().stream().map(port -> producer(plan, port)).toList();
                text.append("%s %s %s\n"
                        .formatted(plan.nameOf(node), inputs, plan.spec(node).describe()));
            }
        }
        return text.toString();
    }

    private static String producer(Plan plan, Port port) {
        return port.node() instanceof Node.Step step && step.spec.startsStage()
                ? producer(plan, step.inputs().get(0))
                : plan.nameOf(port.node()) + "." + port.index();
    }

    static String guarantee(Plan plan, Sink sink) {
        if (sink == Plan.UNBOUND) {
            return "its guarantee depends on the sink that is bound";
        }
        if (sink instanceof ReplySink.Mailbox) {
            return "at most once: a reply is never repeated";
        }
        if (plan.options().checkpoints().isEmpty()) {
            return "no guarantee across a restart: there are no checkpoints";
        }
        if (sink instanceof SinkMirror) {
            return "restored with the job";
        }
        if (sink instanceof SinkBatching) {
            return "at least once: a batch that is repeated has the id and the rows that it had";
        }
        if (!(sink instanceof SequencedSink)) {
            return plan.keepsJournal()
                    ? "at least once: a repeat has its first number, and is flagged"
                    : "at least once: with no journal, a repeat is not flagged";
        }
        return plan.keepsJournal() || plan.isRepeatable()
                ? "exactly once"
                : "exactly once across a clean stop; with no journal, a crash needs a new epoch";
    }

    private static String input(Plan plan, Node.Input input) {
        String name = plan.nameOf(input);
        Source source = plan.options().sources().get(name);
        String feed = source == null
                ? (plan.publishers(input).isEmpty() ? "the journal" : "publishers " + plan.publishers(input))
                : source.bounded() ? "a bounded source" : "a source";
        return "  %s\n      input %s from %s%s\n      %s\n"
                .formatted(
                        name,
                        input.schema(),
                        feed,
                        changes(input),
                        input.time() == null ? "no event time" : input.time());
    }

    /** What an input takes besides inserts. */
    private static String changes(Node.Input input) {
        String table = input.isTable() ? ", as a table that is loaded first" : "";
        if (input.shape.updating()) {
            return table + ", as a changelog, " + input.shape;
        }
        return input.deleteKey().isEmpty()
                ? table
                : table + ", with deletes by (" + String.join(", ", input.deleteKey()) + ")";
    }

    private static String step(Plan plan, Node node) {
        String inputs = node.inputs().stream()
                .map(port -> plan.nameOf(port.node()) + (port.index() == 0 ? "" : " (side output)"))
                .collect(Collectors.joining(", "));
        SinkSession output = plan.session(node);
        String result = output != null
                ? "      " + guarantee(plan, output.sink()) + "\n"
                : "      " + node.shapes().get(0) + (plan.wantsUpdateBefore(node) ? ", with old values\n" : "\n");
        String what = output != null && output.sink() == Plan.UNBOUND
                ? "output in the mode of its sink"
                : plan.spec(node).describe();
        return "  %s <- %s\n      %s\n%s".formatted(plan.nameOf(node), inputs, what, result);
    }
}
