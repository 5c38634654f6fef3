package dev.tailrace.flink;

import dev.tailrace.core.internal.plan.KeySelector;
import dev.tailrace.core.internal.plan.Receiver;
import dev.tailrace.core.internal.plan.Shape;
import dev.tailrace.core.internal.row.Rows;
import dev.tailrace.core.internal.stage.WatermarkMerger;
import dev.tailrace.core.internal.time.Times;
import dev.tailrace.core.internal.words.Hashes;
import dev.tailrace.core.internal.words.Words;
import dev.tailrace.core.row.Row;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Makes frames of the streams of one link. */
final class Sender {
    private final Cut.Link link;
    private final int subtask;
    private final Consumer<Frame> out;
    private final Frame frame = new Frame();
    private final Frame signal = new Frame();
    private final WatermarkMerger watermarks = new WatermarkMerger();
    private long sentMillis = Long.MIN_VALUE;

    Sender(Cut.Link link, int subtask, Consumer<Frame> out) {
        this.link = link;
        this.subtask = subtask;
        this.out = out;
    }

    /** To be asked once for each input. */
    Receiver channel(int input, @Nullable KeySelector selector) {
        return new Channel(input, selector);
    }

    private void announce() {
        long millis = Millis.toFlink(watermarks.merged());
        if (millis > sentMillis) {
            sentMillis = millis;
            signal(Frame.WATERMARK);
        }
    }

    private void signal(int type) {
        signal.setSignal(type, link.id(), watermarks.merged());
        out.accept(signal);
    }

    private final class Channel extends Receiver {
        private final int input;
        private final @Nullable KeySelector selector;
        private final Row key;
        private final int inMerger;

        /** The old half of an update waits here for the new. */
        private final Frame update = new Frame();

        private long watermark = Times.START;

        Channel(int input, @Nullable KeySelector selector) {
            Shape shape = link.port(input).shape();
            this.input = input;
            this.selector = selector;
            this.key = Rows.blank(selector == null ? shape.schema() : selector.schema());
            this.inMerger = shape.timed() ? watermarks.add() : WatermarkMerger.NOBODY;
        }

        @Override
        public void onRow(Row row) {
            rows.add(1);
            int kind = Words.kindCode(row);
            int group = groupOf(row);
            if (kind == Rows.UPDATE_BEFORE) {
                update.setRow(link.id(), input, group, kind, watermark, row);
            } else if (kind != Rows.UPDATE_AFTER) {
                send(row, group, kind);
            } else if (update.group() == group) {
                // As one frame, so that no other sender's row can come between the halves.
                update.addRow(row);
                out.accept(update);
            } else {
                update.setKind(Rows.DELETE);
                out.accept(update);
                send(row, group, Rows.INSERT);
            }
        }

        @Override
        public void onWatermark(long newWatermark) {
            watermark = newWatermark;
            if (watermarks.advance(inMerger, newWatermark)) {
                announce();
            }
        }

        @Override
        public void onIdle(boolean idle) {
            boolean wasIdle = watermarks.allIdle();
            if (watermarks.setIdle(inMerger, idle)) {
                announce();
            }
            if (watermarks.allIdle() != wasIdle) {
                signal(wasIdle ? Frame.ACTIVE : Frame.IDLE);
            }
        }

        private void send(Row row, int group, int kind) {
            frame.setRow(link.id(), input, group, kind, watermark, row);
            out.accept(frame);
        }

        private int groupOf(Row row) {
            if (selector == null) {
                return subtask & 0xFF;
            }
            selector.select(row, key);
            return Hashes.keyGroup(Words.array(key), 0, Words.length(key));
        }
    }
}
