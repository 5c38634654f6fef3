package dev.tailrace.core.internal.input;

import dev.tailrace.core.internal.plan.Node;
import dev.tailrace.core.internal.plan.Port;
import dev.tailrace.core.internal.plan.Receiver;
import dev.tailrace.core.internal.row.Rows;
import dev.tailrace.core.internal.stage.NodeCounters;
import dev.tailrace.core.internal.stage.Stage;
import dev.tailrace.core.internal.stage.WatermarkMerger;
import dev.tailrace.core.job.EventTime;
import dev.tailrace.core.row.Schema;
import java.time.Duration;
import java.util.Optional;

/** One input of a running job: the merged watermark of its lanes, and the way into the first stage. */
public final class Input {
    public final String name;
    public final Schema schema;
    public final NodeCounters counters = new NodeCounters();

    final Receiver stream;
    final WatermarkMerger watermarks = new WatermarkMerger();
    final boolean timed;
    final int timeOffset;
    /** These three are negative where they do not apply. */
    final long delay;

    final long idleTimeout;
    final long clockLag;

    public Input(String name, Node.Input node, Stage stage) {
        EventTime time = node.time();
        this.name = name;
        schema = node.schema();
        stream = stage.entrance(new Port(node, 0));
        timed = time != null;
        timeOffset = time == null ? 0 : Rows.cell(schema, time.column()).offset();
        delay = time == null ? -1 : nanos(time.delay());
        idleTimeout = time == null ? -1 : nanos(time.idleTimeout());
        clockLag = time == null ? -1 : nanos(time.clockLag());
        counters.rowsOut.add(stream.rows);
        counters.rowsIn.add(stream.rows);
    }

    boolean watchesClock() {
        return idleTimeout >= 0 || clockLag >= 0;
    }

    private static long nanos(Optional<Duration> duration) {
        return duration.map(Duration::toNanos).orElse(-1L);
    }
}
