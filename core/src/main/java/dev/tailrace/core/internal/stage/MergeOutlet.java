package dev.tailrace.core.internal.stage;

import dev.tailrace.core.internal.plan.Port;
import dev.tailrace.core.internal.plan.Receiver;
import dev.tailrace.core.internal.ring.Frames;
import java.util.List;
import java.util.Map;

/** The way from one parallel stage to its merge. Markers stop here: the split has sent the merge its own. */
final class MergeOutlet implements Outlet {
    private final Edge edge;
    private final Outlet streams;

    MergeOutlet(Edge edge, Map<Port, Integer> channels) {
        this.edge = edge;
        this.streams = new RingOutlet(edge, channels);
    }

    @Override
    public List<Receiver> consumers(Port stream) {
        return streams.consumers(stream);
    }

    @Override
    public void firing(long time, int keyGroup) {
        edge.send(Frames.FIRING, keyGroup, time);
    }

    void eventDone() {
        edge.send(Frames.DONE, 0, 0);
    }
}
