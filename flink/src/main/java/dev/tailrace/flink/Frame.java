package dev.tailrace.flink;

import dev.tailrace.core.internal.row.Rows;
import dev.tailrace.core.internal.time.Times;
import dev.tailrace.core.internal.words.Words;
import dev.tailrace.core.row.Row;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Arrays;

/**
 * What one piece sends another: a row, both halves of an update, or news of its time. Its sender uses it again, so whoever keeps
 * one takes a {@link #copy}.
 *
 * <pre>
 * | header | the sender's watermark | event time | row | event time | row |      the last two only in an update
 * header:  | words in the first row: 24 | link: 14 | input: 14 | group: 8 | change kind: 2 | type: 2 |
 * </pre>
 */
final class Frame {
    static final int ROW = 0;
    static final int WATERMARK = 1;
    static final int IDLE = 2;
    static final int ACTIVE = 3;

    private static final int SENDERS_WATERMARK = 1;
    private static final int FIRST = 2;

    private long[] words = new long[16];
    private int length;

    void setSignal(int type, int link, long watermark) {
        words[0] = (long) link << 26 | type;
        words[SENDERS_WATERMARK] = watermark;
        length = FIRST;
    }

    /** The group is a key group, or for a link with no key the number of the sender. */
    void setRow(int link, int input, int group, int kind, long watermark, Row row) {
        words[0] = (long) Words.length(row) << 40
                | (long) link << 26
                | (long) input << 12
                | (long) group << 4
                | (long) kind << 2;
        words[SENDERS_WATERMARK] = watermark;
        length = FIRST;
        addRow(row);
    }

    /** Adds the new half of an update. */
    void addRow(Row row) {
        int at = length;
        resize(at + 1 + Words.length(row));
        words[at] = Words.eventTime(row);
        Words.copyTo(row, words, at + 1);
    }

    void setKind(int kind) {
        words[0] = (words[0] & ~0xCL) | (long) kind << 2;
    }

    void forgetWatermark() {
        words[SENDERS_WATERMARK] = Times.START;
    }

    int type() {
        return (int) words[0] & 3;
    }

    int group() {
        return (int) words[0] >>> 4 & 0xFF;
    }

    int input() {
        return (int) words[0] >>> 12 & 0x3FFF;
    }

    int link() {
        return (int) (words[0] >>> 26) & 0x3FFF;
    }

    long watermark() {
        return words[SENDERS_WATERMARK];
    }

    boolean isUpdate() {
        return second() < length;
    }

    /** Whether a row in it is behind its sender's watermark. */
    boolean isBehind() {
        return words[FIRST] < watermark() || (isUpdate() && words[second()] < watermark());
    }

    /** About what a copy takes on the heap. */
    long bytes() {
        return 64 + 8L * length;
    }

    Row showFirst(Row view) {
        return show(view, FIRST, second(), (int) words[0] >>> 2 & 3);
    }

    Row showSecond(Row view) {
        return show(view, second(), length, Rows.UPDATE_AFTER);
    }

    Frame copy() {
        Frame copy = new Frame();
        copy.words = Arrays.copyOf(words, length);
        copy.length = length;
        return copy;
    }

    void write(DataOutput out) throws IOException {
        Stored.writeWords(out, words, 0, length);
    }

    Frame read(DataInput in) throws IOException {
        resize(in.readInt());
        for (int i = 0; i < length; i++) {
            words[i] = in.readLong();
        }
        return this;
    }

    private int second() {
        return FIRST + 1 + (int) (words[0] >>> 40);
    }

    private Row show(Row view, int from, int to, int kind) {
        Words.point(view, words, from + 1, to - from - 1);
        Words.setEventTime(view, words[from]);
        Words.setKindCode(view, kind);
        return view;
    }

    private void resize(int newLength) {
        if (newLength > words.length) {
            words = Arrays.copyOf(words, Math.max(newLength, 2 * words.length));
        }
        length = newLength;
    }
}
