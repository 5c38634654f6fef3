package dev.tailrace.core.internal.stage;

import dev.tailrace.core.internal.plan.KeySelector;
import dev.tailrace.core.internal.plan.Node;
import dev.tailrace.core.internal.plan.OperatorSpec;
import dev.tailrace.core.internal.plan.Port;
import dev.tailrace.core.internal.plan.Receiver;
import dev.tailrace.core.internal.ring.Frames;
import dev.tailrace.core.internal.words.Hashes;
import dev.tailrace.core.internal.words.Words;
import dev.tailrace.core.row.Row;
import java.util.ArrayList;
import java.util.List;

/**
 * Feeds a keyed operator that runs in parallel stages: a row goes to the stage that owns its key, a marker to all.
 *
 * <p>For each event it tells the {@link Merge}, through the ring that also carries the streams passing by, which stages
 * got it. That is how the merge restores the order.
 */
final class SplitOutlet implements Outlet {
    private final Node node;
    private final OperatorSpec spec;
    private final Edge[] stages;
    private final Edge toMerge;
    private final Outlet passingBy;

    SplitOutlet(Node node, OperatorSpec spec, List<Edge> stages, Edge toMerge, Outlet passingBy) {
        this.node = node;
        this.spec = spec;
        this.stages = stages.toArray(Edge[]::new);
        this.toMerge = toMerge;
        this.passingBy = passingBy;
    }

    @Override
    public List<Receiver> consumers(Port stream) {
        List<Receiver> consumers = new ArrayList<>();
        for (int input = 0; input < node.inputs().size(); input++) {
            if (node.inputs().get(input).equals(stream)) {
                consumers.add(new Router(input));
            }
        }
        consumers.addAll(passingBy.consumers(stream));
        return consumers;
    }

    @Override
    public void marker(int type, long value) {
        boolean wanted = switch (type) {
            case Frames.CLOCK, Frames.TICK -> spec.usesClock();
            case Frames.CHANGE_END -> spec.awaitsChangeEnd();
            case Frames.STAMP -> false; // The merge takes it in turn, so behind their results.
            default -> true;
        };
        if (wanted) {
            broadcast(type, 0, value);
        }
        passingBy.marker(type, value);
    }

    private void broadcast(int type, int input, long value) {
        for (Edge stage : stages) {
            stage.send(type, input, value);
        }
        toMerge.send(Frames.SENT_TO_ALL, 0, 0);
    }

    /** In the rings to the parallel stages, a frame's channel is the operator's input. */
    private final class Router extends Receiver {
        private final int input;
        private final KeySelector selector;
        private final Row key;

        Router(int input) {
            this.input = input;
            this.selector = spec.keys().get(input);
            this.key = selector.newKey();
        }

        @Override
        public void onRow(Row row) {
            rows.add(1);
            selector.select(row, key);
            int owner = Hashes.owner(Hashes.keyGroup(Words.array(key), 0, Words.length(key)), stages.length);
            stages[owner].send(input, row);
            toMerge.send(Frames.SENT_TO_ONE, owner, 0);
        }

        @Override
        public void onWatermark(long watermark) {
            broadcast(Frames.WATERMARK, input, watermark);
        }

        @Override
        public void onIdle(boolean idle) {
            broadcast(Frames.IDLE, input, idle ? 1 : 0);
        }
    }
}
