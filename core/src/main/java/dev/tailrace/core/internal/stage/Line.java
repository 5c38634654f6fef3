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
import dev.tailrace.core.internal.ring.Pressure;
import dev.tailrace.core.internal.ring.Ring;
import dev.tailrace.core.internal.ring.RingReader;
import dev.tailrace.core.internal.settings.JobSettings;
import dev.tailrace.core.internal.state.PagePool;
import dev.tailrace.core.internal.time.Times;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.LongConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Builds the stages of a plan and the rings between them. The first stage is left for the sequencer to drive. */
public final class Line {
    private final Plan plan;
    private final Control control;
    private final Scheduler scheduler;
    private final List<Stage> stages = new ArrayList<>();
    private final List<Ring> rings = new ArrayList<>();
    private final @Nullable Latencies latencies;
    private final Guards guards;
    private final Outlet last;
    private final Map<Node, Receiver[]> entrancesOf = new HashMap<>();
    private final Map<Stage, Task> tasks = new LinkedHashMap<>();
    private final Map<Node, List<Host>> hostsOf = new HashMap<>();
    private final Map<Node, Merge> merges = new HashMap<>();

    /** The consumers that streams have after the last stage, if the plan is only part of one, are {@code beyond}. */
    public Line(Plan plan, Control control, Scheduler scheduler, Guards guards, Function<Port, List<Receiver>> beyond) {
        this.last = new Outlet() {
            @Override
            public List<Receiver> consumers(Port stream) {
                return beyond.apply(stream);
            }
        };
        this.guards = guards;
        this.plan = plan;
        this.control = control;
        this.scheduler = scheduler;
        build(0);
        latencies = plan.options().latencySampling() == 0 ? null : new Latencies(scheduler);
        stages.get(stages.size() - 1).latencies = latencies;
    }

    /** Null unless the job samples latency. */
    public @Nullable Latencies latencies() {
        return latencies;
    }

    /** Those between stages. */
    public List<Ring> rings() {
        return rings;
    }

    public Stage first() {
        return stages.get(0);
    }

    public List<Stage> stages() {
        return stages;
    }

    /** The duty cycles of all the stages but the first. */
    public Map<Stage, Task> tasks() {
        return tasks;
    }

    /** The way into each input of a node that one stage runs. */
    public List<Receiver> entrances(Node node) {
        return List.of(requireNonNull(entrancesOf.get(node)));
    }

    /** One for each stage that runs the node. */
    public List<NodeCounters> counters(Node node) {
        return hosts(node).map(host -> host.counters).toList();
    }

    /** One for each stage that runs the node, in the order of their key groups. */
    public List<NodeState> states(Node node) {
        return hosts(node).map(host -> host.state).toList();
    }

    /** Takes up from restored state. It adds the time of every other stream to those of the inputs. */
    public void resume(Map<Port, StreamTime> times, long entry, long clock) {
        for (Node node : plan.steps()) {
            List<StreamTime> inputs = node.inputs().stream().map(times::get).toList();
            StreamTime result =
                    hosts(node).map(host -> host.resume(inputs)).toList().get(0);
            node.outputs().forEach(port -> times.put(port, result));
            Optional.ofNullable(merges.get(node)).ifPresent(merge -> merge.resume(result));
        }
        for (Stage stage : stages) {
            stage.position = entry;
            stage.now = clock == Times.START ? 0 : clock;
        }
    }

    /** The first stage that has not passed the barrier, or null if all have. Any thread may ask. */
    public @Nullable Stage notPast(int barrier) {
        for (int i = 0; i < stages.size(); i++) {
            if (!stages.get(i).hasPassed(barrier)) {
                return stages.get(i);
            }
        }
        return null;
    }

    /** The stages that a writer is waiting for, and that wait for no ring themselves. */
    public List<Stage> holdingUp() {
        List<Pressure> full = rings.stream()
                .map(ring -> ring.pressure)
                .filter(Pressure::isBlocked)
                .toList();
        return stages.stream()
                .filter(stage -> full.stream().anyMatch(ring -> ring.to.equals(stage.name())))
                .filter(stage -> full.stream().noneMatch(ring -> ring.from.equals(stage.name())))
                .toList();
    }

    /** Of the barrier that every stage has just passed. */
    public long longestPause() {
        return stages.stream().mapToLong(Stage::pauseNanos).max().orElseThrow();
    }

    /** When the last stage passed that barrier. */
    public long passedAt() {
        return stages.get(stages.size() - 1).passedAt();
    }

    public boolean isClosed() {
        return stages.stream().allMatch(Stage::isClosed);
    }

    public boolean isDrained() {
        return stages.stream().allMatch(Stage::isDrained);
    }

    /** Whether the job has failed on a row that could be left out. */
    public boolean failedOnRow() {
        return plan.steps().stream().flatMap(this::hosts).anyMatch(host -> host.failureOfRow() != null);
    }

    private Stream<Host> hosts(Node node) {
        return requireNonNull(hostsOf.get(node)).stream();
    }

    /** The way into one input of an operator, behind whatever the job's options put before it. */
    private Receiver entrance(Stage stage, Node node, Host host, int input) {
        Receiver entrance = host.link(input);
        LongConsumer awaitDurable = guards.awaitDurable();
        if (awaitDurable != null && node instanceof Node.Output) {
            Runnable guard = () -> awaitDurable.accept(stage.position);
            requireNonNull(plan.session(node)).guardWith(guard);
            entrance = Relay.after(guard, entrance);
        }
        if (plan.options().stateBudgetBytes() != PagePool.NO_BUDGET && !host.state.tables.isEmpty()) {
            entrance = Relay.after(stage::trim, entrance);
        }
        if (host.diverter != null) {
            entrance = host.diverter.before(input, entrance);
        }
        return plan.options().checksRowLifetimes() ? Relay.lending(entrance) : entrance;
    }

    /** Builds a single stage and all that follows it. */
    private Stage build(int segment) {
        Stage stage = newStage(segment, 0);
        fuse(stage, segment, segment == plan.segments().size() - 1 ? last : buildAfter(stage, segment));
        return stage;
    }

    private Outlet buildAfter(Stage stage, int segment) {
        boolean splits = plan.segments().get(segment + 1).isParallel();
        int next = segment + (splits ? 2 : 1);
        Ring ring = newRing(stage.name(), plan.stageNames(next).get(0));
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
            Receiver[] ways = new Receiver[node.inputs().size()];
            entrancesOf.put(node, ways);
            for (int input = ways.length - 1; input >= 0; input--) {
                ways[input] = entrance(stage, node, host, input);
                requireNonNull(consumers.get(node.inputs().get(input))).add(0, ways[input]);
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
            merges.put(keyed, merge);
        }
        tasks.put(stage, new StageTask(stage, entry.reader(), inlet, merge, null));
    }

    /** Makes the stages of a parallel segment, and adds the rings that they answer through to {@code answers}. */
    private Outlet split(Stage before, int segment, Edge toMerge, Outlet passingBy, List<RingReader> answers) {
        Node node = plan.segments().get(segment).nodes().get(0);
        List<Edge> edges = new ArrayList<>();
        for (int i = 0; i < plan.segments().get(segment).stages(); i++) {
            Stage stage = newStage(segment, i);
            Ring in = newRing(before.name(), stage.name());
            Ring out = newRing(stage.name(), plan.stageNames(segment + 1).get(0));
            MergeOutlet outlet = new MergeOutlet(edge(stage, out, false), neededFrom(segment + 1));
            Host host = host(stage, node, outlet::consumers);
            stage.assemble(List.of(host), Map.of(), outlet);
            Inlet inlet = new Inlet(
                    stage,
                    node.inputs(),
                    IntStream.range(0, node.inputs().size())
                            .mapToObj(input -> entrance(stage, node, host, input))
                            .toList());
            tasks.put(stage, new StageTask(stage, in.reader(), inlet, null, outlet));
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
                node.outputs().stream().map(consumers).map(FanOut::of).toList(),
                guards.diversions());
        hostsOf.computeIfAbsent(node, key -> new ArrayList<>()).add(host);
        return host;
    }

    private Stage newStage(int segment, int index) {
        int withState = plan.segments().stream()
                .filter(this::hasState)
                .mapToInt(Plan.Segment::stages)
                .sum();
        JobSettings options = plan.options();
        PagePool pages = hasState(plan.segments().get(segment))
                ? new PagePool(
                        options.reservedStateBytes() / withState,
                        options.stateBudgetBytes() / withState,
                        options.spillFolder().orElse(null))
                : new PagePool(0, PagePool.NO_BUDGET, null);
        Stage stage = new Stage(plan.stageNames(segment).get(index), control, scheduler, pages);
        stages.add(stage);
        return stage;
    }

    private boolean hasState(Plan.Segment segment) {
        return segment.nodes().stream().anyMatch(node -> !plan.spec(node).keys().isEmpty());
    }

    private Ring newRing(String from, String to) {
        Ring ring = new Ring(plan.options().ringSlots(), new Pressure(plan.name(), from, to, scheduler));
        rings.add(ring);
        return ring;
    }

    private Edge edge(Stage from, Ring ring, boolean marksChangeEnds) {
        Waiter waiter = Waiter.of(control, scheduler.newIdleStrategy(plan.idling()));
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
