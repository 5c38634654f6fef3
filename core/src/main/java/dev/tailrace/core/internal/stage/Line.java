package dev.tailrace.core.internal.stage;

import static java.util.Objects.requireNonNull;

import dev.tailrace.core.internal.control.Control;
import dev.tailrace.core.internal.control.Scheduler;
import dev.tailrace.core.internal.control.Task;
import dev.tailrace.core.internal.control.Waiter;
import dev.tailrace.core.internal.plan.Node;
import dev.tailrace.core.internal.plan.Plan;
import dev.tailrace.core.internal.plan.Port;
import dev.tailrace.core.internal.plan.Receiver;
import dev.tailrace.core.internal.ring.Ring;
import dev.tailrace.core.internal.ring.RingReader;
import dev.tailrace.core.internal.state.PagePool;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Builds the stages of a plan and the rings between them. The first stage is left for the sequencer to drive. */
public final class Line {
    private final Plan plan;
    private final Control control;
    private final Scheduler scheduler;
    private final List<Stage> stages = new ArrayList<>();
    private final List<Task> tasks = new ArrayList<>();
    private final Map<Node, List<NodeCounters>> counters = new HashMap<>();

    public Line(Plan plan, Control control, Scheduler scheduler) {
        this.plan = plan;
        this.control = control;
        this.scheduler = scheduler;
        build(0);
    }

    public Stage first() {
        return stages.get(0);
    }

    public List<Stage> stages() {
        return stages;
    }

    /** The duty cycles of all the stages but the first. */
    public List<Task> tasks() {
        return tasks;
    }

    /** One for each stage that runs the node. */
    public List<NodeCounters> counters(Node node) {
        return requireNonNull(counters.get(node));
    }

    /** Builds a single stage and all that follows it. */
    private Stage build(int segment) {
        Stage stage = newStage(segment);
        fuse(stage, segment, segment == plan.segments().size() - 1 ? Outlet.NONE : buildAfter(stage, segment));
        return stage;
    }

    private Outlet buildAfter(Stage stage, int segment) {
        boolean splits = plan.segments().get(segment + 1).isParallel();
        int next = segment + (splits ? 2 : 1);
        Ring ring = newRing();
        Edge edge = edge(stage, ring, awaitsChangeEnd(segment + 1));
        Outlet outlet = new RingOutlet(edge, neededFrom(next));
        List<RingReader> answers = new ArrayList<>();
        if (splits) {
            outlet = split(stage, segment + 1, edge, outlet, answers);
        }
        addTask(build(next), next, ring, answers);
        return outlet;
    }

    /** Makes the operators of a single stage, last first, since each needs its consumers. */
    private void fuse(Stage stage, int segment, Outlet outlet) {
        Map<Port, List<Receiver>> consumers = new HashMap<>();
        plan.ports().forEach(port -> consumers.put(port, new ArrayList<>(outlet.consumers(port))));
        List<Node> nodes = plan.segments().get(segment).nodes();
        List<Host> hosts = new ArrayList<>();
        for (int i = nodes.size() - 1; i >= 0; i--) {
            Node node = nodes.get(i);
            Host host = host(stage, node, port -> requireNonNull(consumers.get(port)));
            hosts.add(0, host);
            for (int input = node.inputs().size() - 1; input >= 0; input--) {
                requireNonNull(consumers.get(node.inputs().get(input))).add(0, host.link(input));
            }
        }
        Map<Port, Receiver> entrances = new HashMap<>();
        consumers.forEach((port, receivers) -> entrances.put(port, FanOut.of(receivers)));
        stage.assemble(hosts, entrances, outlet);
    }

    private void addTask(Stage stage, int segment, Ring entry, List<RingReader> parallel) {
        Inlet inlet = new Inlet(
                stage, plan.ports(), plan.ports().stream().map(stage::entrance).toList());
        Merge merge = null;
        if (!parallel.isEmpty()) {
            Node keyed = plan.segments().get(segment - 1).nodes().get(0);
            List<Receiver> timed = keyed.outputs().stream()
                    .filter(port -> port.shape().timed())
                    .map(stage::entrance)
                    .toList();
            merge = new Merge(parallel, inlet, timed);
        }
        tasks.add(new StageTask("stage-" + (segment + 1), stage, entry.reader(), inlet, merge, null));
    }

    /** Makes the stages of a parallel segment, and adds the rings that they answer through to {@code answers}. */
    private Outlet split(Stage before, int segment, Edge toMerge, Outlet passingBy, List<RingReader> answers) {
        Node node = plan.segments().get(segment).nodes().get(0);
        List<Edge> edges = new ArrayList<>();
        for (int i = 0; i < plan.segments().get(segment).stages(); i++) {
            Stage stage = newStage(segment);
            Ring in = newRing();
            Ring out = newRing();
            MergeOutlet outlet = new MergeOutlet(edge(stage, out, false), neededFrom(segment + 1));
            Host host = host(stage, node, outlet::consumers);
            stage.assemble(List.of(host), Map.of(), outlet);
            Inlet inlet = new Inlet(
                    stage,
                    node.inputs(),
                    IntStream.range(0, node.inputs().size())
                            .mapToObj(host::link)
                            .toList());
            tasks.add(new StageTask(
                    "stage-%d.%d".formatted(segment + 1, i + 1), stage, in.reader(), inlet, null, outlet));
            edges.add(edge(before, in, false));
            answers.add(out.reader());
        }
        return new SplitOutlet(node, plan.spec(node), edges, toMerge, passingBy);
    }

    private Host host(Stage stage, Node node, Function<Port, List<Receiver>> consumers) {
        Host host = new Host(
                stage,
                plan,
                node,
                node.outputs().stream().map(consumers).map(FanOut::of).toList());
        counters.computeIfAbsent(node, key -> new ArrayList<>()).add(host.counters);
        return host;
    }

    private Stage newStage(int segment) {
        int withState = plan.segments().stream()
                .filter(this::hasState)
                .mapToInt(Plan.Segment::stages)
                .sum();
        long reserved = hasState(plan.segments().get(segment)) ? plan.options().reservedStateBytes() / withState : 0;
        Stage stage = new Stage(control, new PagePool(reserved));
        stages.add(stage);
        return stage;
    }

    private boolean hasState(Plan.Segment segment) {
        return segment.nodes().stream().anyMatch(node -> !plan.spec(node).keys().isEmpty());
    }

    private Ring newRing() {
        return new Ring(plan.options().ringSlots());
    }

    private Edge edge(Stage from, Ring ring, boolean marksChangeEnds) {
        Waiter waiter =
                Waiter.of(control, scheduler.newIdleStrategy(plan.options().idling()));
        return new Edge(from, ring.writer(waiter), marksChangeEnds);
    }

    private Stream<Node> nodesFrom(int segment) {
        return plan.segments().stream().skip(segment).flatMap(each -> each.nodes().stream());
    }

    private boolean awaitsChangeEnd(int fromSegment) {
        return nodesFrom(fromSegment).anyMatch(node -> plan.spec(node).awaitsChangeEnd());
    }

    /** The streams that this segment or a later one consumes, with their channels. */
    private Map<Port, Integer> neededFrom(int segment) {
        return nodesFrom(segment)
                .flatMap(node -> node.inputs().stream())
                .distinct()
                .collect(Collectors.toMap(port -> port, plan.ports()::indexOf));
    }
}
