package dev.tailrace.core.internal.stage;

import dev.tailrace.core.internal.control.Counter;
import dev.tailrace.core.internal.control.LastChange;
import dev.tailrace.core.internal.state.KeyTally;
import dev.tailrace.core.internal.state.PagePool;
import dev.tailrace.core.internal.state.Table;
import dev.tailrace.core.internal.state.Timers;
import dev.tailrace.core.internal.time.Times;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/** The live counters of one node in one stage. That stage's thread writes them, and any thread may read. */
public final class NodeCounters {
    public final List<Counter> rowsIn = new ArrayList<>();
    public final List<Counter> rowsOut = new ArrayList<>();
    public final List<Table> tables = new ArrayList<>();
    public final Counter lateRows = new Counter();
    public final Counter skippedRows = new Counter();
    public final Counter badRecords = new Counter();
    public final Counter watermark = new Counter();

    /** The timers that results wait for. */
    public final List<Timers> dueByWatermark = new ArrayList<>();

    public final List<Timers> dueByClock = new ArrayList<>();

    /** Of an output: odd while the stage is inside it. */
    public final Counter calls = new Counter();

    public final LastChange lastCall = new LastChange();

    /** When a row was last late or bad. */
    public final LastChange lastLoss = new LastChange();

    /** Which of its inputs its watermark waits for, or {@link WatermarkMerger#NOBODY}. */
    public IntSupplier holder = () -> WatermarkMerger.NOBODY;

    /** Null for a node with no state. */
    private @Nullable KeyTally keys;

    public NodeCounters() {
        watermark.set(Times.START);
    }

    /** Makes a table that these counters cover. */
    Table newTable(PagePool pool, Set<Table.Feature> features) {
        keys = keys != null ? keys : new KeyTally();
        Table table = new Table(pool, features, keys);
        tables.add(table);
        return table;
    }

    public long stateEntries() {
        return tables.stream().mapToLong(Table::size).sum();
    }

    public long estimatedKeys() {
        return keys == null ? 0 : Math.min(keys.estimate(), stateEntries());
    }
}
