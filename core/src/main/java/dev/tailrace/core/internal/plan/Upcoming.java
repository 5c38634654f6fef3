package dev.tailrace.core.internal.plan;

import static java.util.Objects.requireNonNull;

import dev.tailrace.core.internal.ring.FrameReader;
import dev.tailrace.core.internal.ring.Frames;
import dev.tailrace.core.internal.row.Rows;
import dev.tailrace.core.internal.state.Prefetch;
import dev.tailrace.core.internal.time.Times;
import dev.tailrace.core.internal.words.Words;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.Schema;
import org.jspecify.annotations.Nullable;

/**
 * The next few inserts of a stream, which already wait in a queue. An operator may look at them to fetch their state, so that
 * the cache misses overlap. They come again through {@code onRow}, and no result may depend on what was seen here.
 */
public final class Upcoming {
    public static final int MOST = Prefetch.MOST;

    /** For a queue whose channels are all splits of one stream. */
    public static final int ANY_CHANNEL = -1;

    /** For rows with no event time. */
    public static final int UNTIMED = -1;

    /** Watermarks, markers and the rows of other streams lie between. */
    private static final int MOST_FRAMES = 4 * MOST;

    private final Receiver stream;
    private final Row view;
    private final int channel;
    private final int rowWord;
    private final int timeWord;

    private @Nullable FrameReader frames;
    private int untilNextLook;
    private int frame;
    private int framesLeft;
    private int rowsLeft;

    /** The words are counted from a frame's header. */
    public Upcoming(Receiver stream, Schema schema, int channel, int rowWord, int timeWord) {
        this.stream = stream;
        this.view = Rows.blank(schema);
        this.channel = channel;
        this.rowWord = rowWord;
        this.timeWord = timeWord;
    }

    /** Comes before each row of the stream is delivered from the queue's current frame. */
    public void beforeRow(FrameReader queue) {
        if (--untilNextLook < 0) {
            look(queue);
        }
    }

    /** Starts again from the first. */
    public void rewind() {
        frame = requireNonNull(frames).at();
        rowsLeft = MOST;
        framesLeft = MOST_FRAMES;
    }

    /** The next row, which holds until the next call, or null if there are no more. */
    public @Nullable Row next() {
        FrameReader queue = requireNonNull(frames);
        long[] words = queue.words();
        while (frame != FrameReader.NONE && rowsLeft > 0 && --framesLeft >= 0) {
            int at = frame;
            frame = queue.following(at);
            if (isInsert(words[at])) {
                rowsLeft--;
                Words.point(view, words, at + rowWord, Frames.length(words[at]) - rowWord);
                Words.setEventTime(view, timeWord == UNTIMED ? Times.START : words[at + timeWord]);
                return view;
            }
        }
        return null;
    }

    private void look(FrameReader queue) {
        untilNextLook = MOST - 1;
        // A row that is alone has nothing to overlap with, and should not wait for the look.
        if (queue.following(queue.at()) != FrameReader.NONE) {
            frames = queue;
            stream.lookAhead(this);
        }
    }

    private boolean isInsert(long header) {
        return Frames.type(header) == Frames.ROW
                && Frames.kind(header) == Rows.INSERT
                && (channel == ANY_CHANNEL || channel == Frames.channel(header));
    }
}
