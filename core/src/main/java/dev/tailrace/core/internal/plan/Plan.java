package dev.tailrace.core.internal.plan;

import static java.util.Objects.requireNonNull;

import dev.tailrace.core.internal.settings.Holders;
import dev.tailrace.core.internal.settings.JobSettings;
import dev.tailrace.core.io.SequencedSink;
import dev.tailrace.core.io.Sink;
import dev.tailrace.core.io.Source;
import dev.tailrace.core.job.Idling;
import dev.tailrace.core.job.JobOptions;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A graph made ready for one job: sinks bound, nodes named, and the line cut into segments. Immutable.
 *
 * <p>Segments are runs of the order in which the nodes were declared. Every call that crosses a cut travels through one
 * ring in the order it was made, and nothing flows back, so no choice of cuts can change the output.
 */
public final class Plan {
    /** The stage that the sequencer drives. */
    public static final String FIRST_STAGE = "stage-1";

    /**
     * A run of nodes on one thread, or one keyed operator on several. Parallel segments always lie between single ones,
     * which do their split and merge and may have no nodes.
     */
    public record Segment(List<Node> nodes, int stages) {
        public boolean isParallel() {
            return stages > 1;
        }
    }

    /** Stands in for the sink of a named output in a plan that is only to be shown. */
    static final Sink UNBOUND = (row, context) -> {};

    private final String name;
    private final JobSettings options;
    private final List<Node.Input> inputs = new ArrayList<>();
    /** All but the inputs, in order. */
    private final Map<Node, OperatorSpec> specs = new LinkedHashMap<>();

    private final Map<Node, String> names;
    private final List<Port> ports = new ArrayList<>();
    private final Set<Port> needUpdateBefore = new HashSet<>();
    private final List<Segment> segments = new ArrayList<>();
    private final List<ReplySink.Mailbox> mailboxes = new ArrayList<>();

    /** With {@code forJob} false the plan is only to be shown, so a named output needs no sink. */
    public Plan(Graph graph, JobOptions options, boolean forJob) {
        this(graph, options, forJob, sink -> sink);
    }

    /** Each output gets what {@code standIn} gives for its sink. */
    public Plan(Graph graph, JobOptions given, boolean forJob, UnaryOperator<Sink> standIn) {
        graph.checkComplete();
        this.name = graph.name();
        this.options = Holders.settings(given);
        this.names = Names.of(graph.nodes());
        Bindings.check(graph, options, forJob);
        for (Node node : graph.nodes()) {
            ports.addAll(node.outputs());
            if (node instanceof Node.Input input) {
                inputs.add(input);
            } else {
                specs.put(node, node instanceof Node.Step step ? step.spec : bind((Node.Output) node, standIn));
            }
        }
        if (mailboxes.size() > 1 || (!mailboxes.isEmpty() && forJob && !options.isInline())) {
            throw new IllegalArgumentException("Sinks.reply() answers call() on the caller's thread. "
                    + "Bind it to just one output, in a job with the inline() option.");
        }
        findUpdateBeforeNeeds();
        cutIntoSegments();
    }

    private Plan(Plan whole, List<Node> nodes) {
        name = whole.name;
        options = whole.options;
        names = whole.names;
        ports.addAll(whole.ports);
        whole.ports.stream().filter(port -> port.shape().updating()).forEach(needUpdateBefore::add);
        for (Node node : nodes) {
            if (node instanceof Node.Input input) {
                inputs.add(input);
            } else {
                specs.put(node, whole.spec(node));
            }
        }
        segments.add(new Segment(steps(), 1));
    }

    /** Some of its nodes as one stage, for another engine to drive. Every stream has its old values, since that may reorder them. */
    public Plan part(List<Node> nodes) {
        return new Plan(this, nodes);
    }

    public String name() {
        return name;
    }

    public JobSettings options() {
        return options;
    }

    public Idling idling() {
        return Idling.valueOf(options.idlingName());
    }

    public List<Node.Input> inputs() {
        return Collections.unmodifiableList(inputs);
    }

    /** The operators and outputs, in order. */
    public List<Node> steps() {
        return List.copyOf(specs.keySet());
    }

    public OperatorSpec spec(Node node) {
        return requireNonNull(specs.get(node));
    }

    public String nameOf(Node node) {
        return requireNonNull(names.get(node));
    }

    /** Every stream. Its place in the list is its channel in the rings. */
    public List<Port> ports() {
        return Collections.unmodifiableList(ports);
    }

    public List<Segment> segments() {
        return Collections.unmodifiableList(segments);
    }

    /** The stages that run a segment. */
    public List<String> stageNames(int segment) {
        String stage = "stage-" + (segment + 1);
        return segments.get(segment).isParallel()
                ? IntStream.rangeClosed(1, segments.get(segment).stages())
                        .mapToObj(i -> stage + "." + i)
                        .toList()
                : List.of(stage);
    }

    public boolean wantsUpdateBefore(Node node) {
        return needUpdateBefore.contains(new Port(node, 0));
    }

    public ReplySink.@Nullable Mailbox mailbox() {
        return mailboxes.isEmpty() ? null : mailboxes.get(0);
    }

    /** Null unless the node is an output. */
    public @Nullable SinkSession session(Node node) {
        return spec(node) instanceof SinkSpec output ? output.session() : null;
    }

    public List<SinkSession> sessions() {
        return steps().stream().map(this::session).filter(Objects::nonNull).toList();
    }

    /** The names of an input's publishers; none if something else feeds it. */
    public List<String> publishers(Node.Input input) {
        String inputName = nameOf(input);
        return options.sources().containsKey(inputName) || options.replay().isPresent()
                ? List.of()
                : options.publishers().getOrDefault(inputName, List.of(inputName));
    }

    /** Whether every input is bounded and no clock is read, so that reading the sources again gives the same log. */
    public boolean isRepeatable() {
        return options.sources().size() == inputs.size()
                && options.sources().values().stream().allMatch(Source::bounded)
                && (!needsTicks() || inputs.stream().anyMatch(input -> input.time() != null));
    }

    /** A job that can repeat itself needs a journal only to tell a plain sink which results it may have seen. */
    public boolean keepsJournal() {
        return options.checkpoints()
                .filter(settings -> settings.journal)
                .filter(settings -> settings.keepJournal != null
                        || settings.divertsFailingRows
                        || !isRepeatable()
                        || !sessions().stream().allMatch(output -> output.sink() instanceof SequencedSink))
                .isPresent();
    }

    /** Whether any operator reads processing time. */
    public boolean needsTicks() {
        return specs.values().stream().anyMatch(OperatorSpec::usesClock);
    }

    private SinkSpec bind(Node.Output output, UnaryOperator<Sink> standIn) {
        Shape stream = output.inputs().get(0).shape();
        Sink sink = output.sink != null ? output.sink : options.sinks().get(nameOf(output));
        if (sink == null) {
            return spec(output, standIn.apply(UNBOUND));
        }
        try {
            SinkSpec.check(sink, stream);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("Cannot bind output '" + nameOf(output) + "': " + e.getMessage(), e);
        }
        if (sink instanceof ReplySink) {
            ReplySink.Mailbox mailbox = new ReplySink.Mailbox(stream.schema());
            mailboxes.add(mailbox);
            return spec(output, mailbox);
        }
        return spec(output, standIn.apply(sink));
    }

    private SinkSpec spec(Node.Output output, Sink sink) {
        boolean checkpointed = options.checkpoints().isPresent();
        if (checkpointed && sink instanceof SequencedSink && output.name() == null && names.containsValue("sink#2")) {
            throw new IllegalArgumentException(
                    "The numbers of an exactly-once sink are kept under its name, and with several sinks it needs one of its own. "
                            + "Use output(name), and bind it in the options.");
        }
        SinkSpec spec = new SinkSpec(
                output,
                sink,
                new SinkSession(nameOf(output), output.inputs().get(0).shape(), sink, options));
        if (checkpointed && !spec.stateLayout().isEmpty() && output.name() == null && names.containsValue("sink#2")) {
            throw new IllegalArgumentException(
                    "The rows of a complete, table or batch sink are kept under its name, and with several sinks it needs one of its own. "
                            + "Use output(name), and bind it in the options.");
        }
        return spec;
    }

    private void findUpdateBeforeNeeds() {
        List<Node> steps = steps();
        for (int i = steps.size() - 1; i >= 0; i--) {
            Node node = steps.get(i);
            if (spec(node).needsUpdateBefore(wantsUpdateBefore(node))) {
                node.inputs().stream().filter(port -> port.shape().updating()).forEach(needUpdateBefore::add);
            }
        }
    }

    private void cutIntoSegments() {
        List<Node> run = new ArrayList<>();
        boolean afterBlocking = false;
        for (Node node : specs.keySet()) {
            OperatorSpec spec = spec(node);
            boolean parallel = options.parallelism() > 1
                    && !spec.keys().isEmpty()
                    && !spec.keys().get(0).schema().fields().isEmpty();
            boolean blocks = spec instanceof SinkSpec output && output.sink().blocking();
            boolean cuts = spec.startsStage() || blocks != afterBlocking;
            afterBlocking = blocks;
            if (parallel || (cuts && !options.isInline())) {
                segments.add(new Segment(List.copyOf(run), 1));
                run.clear();
            }
            if (parallel) {
                segments.add(new Segment(List.of(node), options.parallelism()));
            } else {
                run.add(node);
            }
        }
        segments.add(new Segment(List.copyOf(run), 1));
    }
}
