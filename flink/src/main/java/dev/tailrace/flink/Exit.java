package dev.tailrace.flink;

import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.streaming.runtime.watermarkstatus.WatermarkStatus;

/**
 * Picks one link's frames out of all that a piece gives, and turns its time into Flink's watermarks. It is an operator of its
 * own because Flink has one watermark for each operator, where we have one for each stream.
 */
final class Exit extends AbstractStreamOperator<Frame> implements OneInputStreamOperator<Frame, Frame> {
    private static final long serialVersionUID = 1;

    /** A watermark goes to every subtask, so a fast stream sends one after this many rows for each, and does not wait for the timer. */
    private static final int ROWS_PER_WATERMARK = 1024;

    private final int link;
    private final boolean timed;
    private final long intervalMillis;

    private long rowsBetween;
    private long rowsLeft;
    private long reached = Long.MIN_VALUE;
    private long sent = Long.MIN_VALUE;

    /** With an interval of 0, each watermark is sent at once. */
    Exit(int link, boolean timed, long intervalMillis) {
        this.link = link;
        this.timed = timed;
        this.intervalMillis = intervalMillis;
    }

    @Override
    public void open() throws Exception {
        super.open();
        if (!timed) {
            Ticker.once(getProcessingTimeService(), this::holdNothingBack);
        } else if (intervalMillis > 0) {
            rowsBetween = (long) ROWS_PER_WATERMARK
                    * getRuntimeContext().getTaskInfo().getNumberOfParallelSubtasks();
            Ticker.every(getProcessingTimeService(), intervalMillis, this::sendWatermark);
        }
    }

    @Override
    public void processElement(StreamRecord<Frame> element) {
        Frame frame = element.getValue();
        if (frame.link() != link) {
            return;
        }
        switch (frame.type()) {
            case Frame.ROW -> {
                output.collect(element);
                rowsLeft--;
            }
            case Frame.WATERMARK -> {
                reached = Millis.toFlink(frame.watermark());
                if (rowsLeft <= 0 || reached == Long.MAX_VALUE) {
                    sendWatermark();
                }
            }
            default -> {
                sendWatermark();
                output.emitWatermarkStatus(frame.type() == Frame.IDLE ? WatermarkStatus.IDLE : WatermarkStatus.ACTIVE);
            }
        }
    }

    @Override
    public void prepareSnapshotPreBarrier(long checkpoint) {
        sendWatermark();
    }

    /** A short stream can end before its first timer. */
    @Override
    public void finish() {
        if (!timed) {
            holdNothingBack();
        }
    }

    @Override
    public void processWatermark(Watermark ofThePiece) {}

    @Override
    public void processWatermarkStatus(WatermarkStatus ofThePiece) {}

    private void holdNothingBack() {
        output.emitWatermarkStatus(WatermarkStatus.IDLE);
    }

    private void sendWatermark() {
        if (reached > sent) {
            sent = reached;
            rowsLeft = rowsBetween;
            output.emitWatermark(new Watermark(sent));
        }
    }
}
