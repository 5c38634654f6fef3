package dev.tailrace.core.internal.input;

import dev.tailrace.core.internal.plan.Node;
import dev.tailrace.core.internal.plan.Port;
import dev.tailrace.core.internal.plan.Receiver;
import dev.tailrace.core.internal.row.Rows;
import dev.tailrace.core.internal.stage.NodeCounters;
import dev.tailrace.core.internal.stage.Stage;
import dev.tailrace.core.internal.stage.StreamTime;
import dev.tailrace.core.internal.stage.WatermarkMerger;
import dev.tailrace.core.internal.time.Times;
import dev.tailrace.core.internal.words.WordBuffer;
import dev.tailrace.core.internal.words.Words;
import dev.tailrace.core.job.EventTime;
import dev.tailrace.core.row.Schema;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;

/** One input of a running job: its lanes, their merged watermark, and the way into the first stage. */
public final class Input {
    /** Its channel in the journal. */
    public final int id;

    public final String name;
    public final Schema schema;
    public final Port port;
    public final NodeCounters counters = new NodeCounters();
    /** Only ever added to, by the sequencer. */
    public final List<Lane> lanes = new CopyOnWriteArrayList<>();

    // Filled at a barrier, and read by the checkpoint's thread once that has passed.
    public final long[] saved = new long[4];
    public final WordBuffer savedPosition = Words.newBuffer();
    private int savedLanes;

    final Map<String, Lane> lanesByName = new HashMap<>();
    final Receiver stream;
    final WatermarkMerger watermarks = new WatermarkMerger();
    final boolean timed;
    final int timeOffset;
    /** These three are negative where they do not apply. */
    final long delay;

    final long idleTimeout;
    final long clockLag;

    /** The source's last position: the fingerprint of its schema, then its words. Empty until it gives one. */
    final WordBuffer position = Words.newBuffer();

    long rejectsAtPosition;
    boolean exhausted;

    Input(int id, String name, Node.Input node, Stage stage) {
        EventTime time = node.time();
        this.id = id;
        this.name = name;
        schema = node.schema();
        port = new Port(node, 0);
        stream = stage.entrance(port);
        timed = time != null;
        timeOffset = time == null ? 0 : Rows.cell(schema, time.column()).offset();
        delay = time == null ? -1 : nanos(time.delay());
        idleTimeout = time == null ? -1 : nanos(time.idleTimeout());
        clockLag = time == null ? -1 : nanos(time.clockLag());
        counters.rowsOut.add(stream.rows);
        counters.rowsIn.add(stream.rows);
    }

    /** The event time of the row that starts at {@code words[at]}, or {@link Times#START} if the input has none. */
    public long eventTime(long[] words, int at) {
        return timed ? words[at + timeOffset] : Times.START;
    }

    public StreamTime time() {
        return new StreamTime(watermarks.merged(), watermarks.allIdle());
    }

    public void save() {
        saved[0] = watermarks.merged();
        saved[1] = counters.badRecords.own();
        saved[2] = rejectsAtPosition;
        saved[3] = exhausted ? 1 : 0;
        Words.copy(position, savedPosition);
        savedLanes = lanes.size();
        for (int i = 0; i < savedLanes; i++) {
            lanes.get(i).save();
        }
    }

    public List<Lane> savedLanes() {
        return List.copyOf(lanes).subList(0, savedLanes);
    }

    /** Takes the numbers that {@link #saved} and {@link #savedPosition} once had. */
    public void restore(long[] numbers, long[] positionWords) {
        watermarks.restoreMerged(numbers[0]);
        counters.watermark.set(numbers[0]);
        counters.badRecords.set(numbers[1]);
        rejectsAtPosition = numbers[2];
        exhausted = numbers[3] != 0;
        Words.point(position, positionWords, 0, positionWords.length);
    }

    boolean watchesClock() {
        return idleTimeout >= 0 || clockLag >= 0;
    }

    private static long nanos(Optional<Duration> duration) {
        return duration.map(Duration::toNanos).orElse(-1L);
    }
}
