package dev.tailrace.flink;

import static java.util.Objects.requireNonNull;

import dev.tailrace.core.internal.plan.Graph;
import dev.tailrace.core.internal.plan.Graphs;
import dev.tailrace.core.internal.plan.Node;
import dev.tailrace.core.internal.plan.OperatorSpec;
import dev.tailrace.core.internal.plan.Plan;
import dev.tailrace.core.internal.plan.PlanText;
import dev.tailrace.core.internal.plan.Port;
import dev.tailrace.core.internal.recovery.MemoryCheckpoint;
import dev.tailrace.core.internal.settings.Holders;
import dev.tailrace.core.job.JobOptions;
import dev.tailrace.operators.internal.join.TableJoinSpec;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * A plan cut into pieces at its changes of key. A piece is an input or a keyed operator, with the steps after it that keep no
 * state. The client and every subtask cut the plan for themselves, and get the same pieces.
 */
final class Cut {
    enum Kind {
        INPUT,
        KEYED,
        /** A join with a static table, which every subtask gets whole. */
        LOOKUP,
        /** A union of other pieces. */
        MERGE,
        /** An output with a Tailrace sink. */
        SINK,
        /** An output that becomes a Flink stream. */
        STREAM
    }

    /** Only its head reads streams of other pieces. It is static if all its rows come from tables. */
    record Piece(int id, Kind kind, List<Node> nodes, boolean isStatic) {
        Node head() {
            return nodes.get(0);
        }
    }

    /** All that one piece sends another, as one Flink stream so that it stays in order. */
    record Link(int id, Piece from, Piece to, List<Integer> inputs) {
        Port port(int input) {
            return to.head().inputs().get(input);
        }

        boolean isTimed() {
            return inputs.stream().anyMatch(input -> port(input).shape().timed());
        }

        /** Whether the other links into its piece wait for its end. */
        boolean loadsFirst() {
            return from.isStatic() && !to.isStatic();
        }
    }

    final Plan plan;
    final List<Piece> pieces = new ArrayList<>();

    private final List<Link> links = new ArrayList<>();
    private final Map<Node, Piece> pieceOf = new HashMap<>();

    private Cut(Plan plan) {
        this.plan = plan;
        plan.inputs().forEach(input -> start(input, Kind.INPUT, input.isTable()));
        plan.steps().forEach(this::place);
    }

    static Cut of(FlinkPipeline.BindingFactory factory, boolean checkpointed) {
        JobOptions.Builder options = JobOptions.builder();
        Graph graph = Graphs.of(factory.create(options));
        Refusals.checkOptions(Holders.settings(options.build()));
        Refusals.checkOutputs(new Plan(graph, options.build(), false), factory instanceof Script);
        if (checkpointed) {
            options.checkpoints(MemoryCheckpoint.options());
        }
        return new Cut(new Plan(KeyOrder.restoreAtOutputs(graph), options.build(), false));
    }

    String meaning() {
        return PlanText.meaningOf(plan);
    }

    String nameOf(Piece piece) {
        return plan.nameOf(piece.head());
    }

    List<Link> linksInto(Piece piece) {
        return links.stream().filter(link -> link.to().id() == piece.id()).toList();
    }

    List<Link> linksFrom(Piece piece) {
        return links.stream().filter(link -> link.from().id() == piece.id()).toList();
    }

    private void place(Node node) {
        Map<Integer, List<Integer>> inputsByPiece = new TreeMap<>();
        for (int input = 0; input < node.inputs().size(); input++) {
            Piece from = requireNonNull(pieceOf.get(node.inputs().get(input).node()));
            inputsByPiece.computeIfAbsent(from.id(), id -> new ArrayList<>()).add(input);
        }
        List<Piece> producers = inputsByPiece.keySet().stream().map(pieces::get).toList();
        Kind kind = kindOf(node);
        if (kind == Kind.MERGE && producers.size() == 1) {
            producers.get(0).nodes().add(node);
            pieceOf.put(node, producers.get(0));
            return;
        }
        Piece piece = start(node, kind, producers.stream().allMatch(Piece::isStatic));
        inputsByPiece.forEach((from, inputs) -> links.add(new Link(links.size(), pieces.get(from), piece, inputs)));
    }

    private Kind kindOf(Node node) {
        if (node instanceof Node.Output) {
            return plan.options().sinks().containsKey(plan.nameOf(node)) ? Kind.SINK : Kind.STREAM;
        }
        OperatorSpec spec = plan.spec(node);
        return spec instanceof TableJoinSpec ? Kind.LOOKUP : spec.keys().isEmpty() ? Kind.MERGE : Kind.KEYED;
    }

    private Piece start(Node head, Kind kind, boolean isStatic) {
        Piece piece = new Piece(pieces.size(), kind, new ArrayList<>(List.of(head)), isStatic);
        pieces.add(piece);
        pieceOf.put(head, piece);
        return piece;
    }
}
