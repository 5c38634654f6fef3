package dev.tailrace.core.internal.stage;

import dev.tailrace.core.internal.plan.Receiver;
import dev.tailrace.core.internal.ring.Frames;
import dev.tailrace.core.internal.ring.RingWriter;
import dev.tailrace.core.internal.words.Words;
import dev.tailrace.core.row.Row;

/** The writing end of a ring between two stages. Every frame is published at once. */
final class Edge {
    static final int POSITION = 1;
    static final int VALUE = 2;
    static final int ROW = 3;

    private final Stage stage;
    private final RingWriter ring;
    private final boolean marksChangeEnds;

    /** @param marksChangeEnds whether anything beyond the ring needs to know where a change ends */
    Edge(Stage stage, RingWriter ring, boolean marksChangeEnds) {
        this.stage = stage;
        this.ring = ring;
        this.marksChangeEnds = marksChangeEnds;
    }

    /** Sends one stream through the ring. */
    Receiver channel(int channel) {
        return new Receiver() {
            @Override
            public void onRow(Row row) {
                rows.add(1);
                send(channel, row);
            }

            @Override
            public void onWatermark(long watermark) {
                send(Frames.WATERMARK, channel, watermark);
            }

            @Override
            public void onIdle(boolean idle) {
                send(Frames.IDLE, channel, idle ? 1 : 0);
            }
        };
    }

    void send(int channel, Row row) {
        int at = ring.claim(Frames.header(Frames.ROW, channel, Words.kindCode(row), ROW + Words.length(row)));
        Words.copyTo(row, ring.words(), at + ROW);
        publish(at, Words.eventTime(row));
        stage.changeOpen |= marksChangeEnds;
    }

    void send(int type, int channel, long value) {
        publish(ring.claim(Frames.header(type, channel, 0, ROW)), value);
        stage.changeOpen |= marksChangeEnds;
    }

    /** Sends an event that concerns the whole stage. */
    void marker(int type, long value) {
        if (type != Frames.CHANGE_END || marksChangeEnds) {
            send(type, 0, value);
            stage.changeOpen &= type != Frames.CHANGE_END;
        }
    }

    private void publish(int at, long value) {
        long[] words = ring.words();
        words[at + POSITION] = stage.position;
        words[at + VALUE] = value;
        ring.publish();
    }
}
