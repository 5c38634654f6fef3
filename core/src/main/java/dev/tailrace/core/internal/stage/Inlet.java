package dev.tailrace.core.internal.stage;

import dev.tailrace.core.internal.plan.Port;
import dev.tailrace.core.internal.plan.Receiver;
import dev.tailrace.core.internal.plan.Upcoming;
import dev.tailrace.core.internal.ring.Frames;
import dev.tailrace.core.internal.ring.RingReader;
import dev.tailrace.core.internal.row.Rows;
import dev.tailrace.core.internal.words.Words;
import dev.tailrace.core.row.Row;
import java.util.List;
import java.util.stream.IntStream;

/** Turns frames from another stage back into calls on this one. */
final class Inlet {
    private final Stage stage;
    private final Receiver[] channels;
    private final Row[] views;
    private final Upcoming[] upcoming;
    private boolean stopped;

    /** The lists are indexed by channel. */
    Inlet(Stage stage, List<Port> streams, List<Receiver> receivers) {
        this.stage = stage;
        this.channels = receivers.toArray(Receiver[]::new);
        this.views =
                streams.stream().map(port -> Rows.blank(port.shape().schema())).toArray(Row[]::new);
        this.upcoming = IntStream.range(0, channels.length)
                .mapToObj(channel ->
                        new Upcoming(channels[channel], views[channel].schema(), channel, Edge.ROW, Edge.VALUE))
                .toArray(Upcoming[]::new);
    }

    boolean hasStopped() {
        return stopped;
    }

    /** Delivers the ring's current frame. */
    void deliver(RingReader ring) {
        long header = ring.header();
        int channel = Frames.channel(header);
        long value = ring.word(Edge.VALUE);
        stage.position = ring.word(Edge.POSITION);
        switch (Frames.type(header)) {
            case Frames.ROW -> {
                upcoming[channel].beforeRow(ring);
                Row row = views[channel];
                ring.show(Edge.ROW, row);
                Words.setEventTime(row, value);
                channels[channel].onRow(row);
            }
            case Frames.WATERMARK -> channels[channel].onWatermark(value);
            case Frames.IDLE -> channels[channel].onIdle(value != 0);
            case Frames.CLOCK -> stage.setClock(value);
            case Frames.TICK -> stage.tick();
            case Frames.FINISH -> stage.finish();
            case Frames.CHANGE_END -> stage.closeChange();
            case Frames.BARRIER -> stage.barrier((int) (value >>> 32), (int) value);
            case Frames.STAMP -> stage.stamp(value);
            case Frames.DRAIN -> stage.drain();
            case Frames.STOP -> {
                stage.stop(value != 0);
                stopped = true;
            }
            default -> throw new IllegalStateException("Unknown frame " + Long.toHexString(header));
        }
    }
}
