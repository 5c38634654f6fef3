package dev.tailrace.core.internal.input;

import dev.tailrace.core.internal.plan.Node;
import dev.tailrace.core.internal.plan.Port;
import dev.tailrace.core.internal.plan.Receiver;
import dev.tailrace.core.internal.row.Rows;
import dev.tailrace.core.internal.settings.TimeSettings;
import dev.tailrace.core.internal.stage.NodeCounters;
import dev.tailrace.core.internal.stage.Stage;
import dev.tailrace.core.internal.stage.StreamTime;
import dev.tailrace.core.internal.stage.WatermarkMerger;
import dev.tailrace.core.internal.time.Times;
import dev.tailrace.core.internal.words.WordBuffer;
import dev.tailrace.core.internal.words.Words;
import dev.tailrace.core.row.Row;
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
    final Receiver deletes;
    final Receiver diverted;
    final boolean isChangelog;
    final boolean isTable;

    /** Empty unless it feeds an upsert. */
    final List<String> deleteKey;

    final Changelog changelog;
    final WatermarkMerger watermarks = new WatermarkMerger();
    final boolean timed;
    final int timeOffset;
    /** These three are negative where they do not apply. */
    long delay;

    final long idleTimeout;
    final long clockLag;

    /** With no limit, it is the longest time and needs no votes. */
    final long jumpLimit;

    final int jumpVotes;

    /** Whether any of its lanes has a {@link JumpGuard}. */
    boolean guarded;

    /** The source's last position: the fingerprint of its schema, then its words. Empty until it gives one. */
    final WordBuffer position = Words.newBuffer();

    long rejectsAtPosition;
    boolean exhausted;

    Input(int id, String name, Node.Input node, Stage stage, boolean wantsUpdateBefore) {
        TimeSettings time = node.time();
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
        jumpLimit = time == null
                ? Long.MAX_VALUE
                : time.jumpLimit().map(Duration::toNanos).orElse(Long.MAX_VALUE);
        jumpVotes = time == null ? 0 : time.rowsToDecideJump();
        deletes = stage.entrance(new Port(node, Node.Input.DELETES));
        diverted = stage.entrance(new Port(node, Node.Input.DIVERTED));
        deleteKey = node.deleteKey();
        isTable = node.isTable();
        isChangelog = port.shape().updating();
        changelog = new Changelog(this, wantsUpdateBefore);
        counters.rowsOut.addAll(List.of(stream.rows, deletes.rows));
        counters.rowsIn.addAll(List.of(stream.rows, deletes.rows, diverted.rows));
    }

    /** Before the first row: leaves its watermark to those that it is given. */
    public void ignoreDelay() {
        delay = -1;
    }

    public boolean limitsJumps() {
        return jumpVotes > 0;
    }

    /** The watermark that a row of this time gives. */
    public long watermarkAt(long time) {
        return delay < 0 ? Times.START : Math.min(Times.minus(time, delay), Times.END - 1);
    }

    /** {@link Times#START} if the input has none. */
    long eventTime(Row row) {
        return timed ? Words.get(row, timeOffset) : Times.START;
    }

    public StreamTime time() {
        return new StreamTime(watermarks.merged(), watermarks.allIdle());
    }

    /** The lane that its watermark waits for. Any thread may ask. */
    public Optional<Lane> watermarkHolder() {
        int holder = timed ? watermarks.holder() : WatermarkMerger.NOBODY;
        return lanes.stream().filter(lane -> lane.number == holder).findFirst();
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
