package dev.tailrace.core.internal.stage;

import dev.tailrace.core.internal.plan.Port;
import dev.tailrace.core.internal.plan.Receiver;
import java.util.List;
import java.util.Map;

/** Sends every stream that a later stage needs, and every marker, through one ring. */
final class RingOutlet implements Outlet {
    private final Edge edge;
    private final Map<Port, Integer> channels;

    /** @param channels the streams that are needed beyond the ring */
    RingOutlet(Edge edge, Map<Port, Integer> channels) {
        this.edge = edge;
        this.channels = channels;
    }

    @Override
    public List<Receiver> consumers(Port stream) {
        Integer channel = channels.get(stream);
        return channel == null ? List.of() : List.of(edge.channel(channel));
    }

    @Override
    public void marker(int type, long value) {
        edge.marker(type, value);
    }
}
