package dev.tailrace.core.internal.stage;

import dev.tailrace.core.internal.state.PagePool;
import dev.tailrace.core.internal.state.Table;
import dev.tailrace.core.internal.time.Times;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * What a checkpoint holds of one node in one stage: its tables, and the numbers that go with them.
 *
 * <p>Threading: the stage sets the numbers at a barrier, and the checkpoint's thread reads them once it has passed.
 */
public final class NodeState {
    /** By name, in the order they were declared. */
    public final Map<String, Table> tables = new LinkedHashMap<>();

    public final PagePool memory;
    public long watermark = Times.START;
    public long outputWatermark = Times.START;
    public long lateRows;
    public long skippedRows;
    public long badRecords;
    /** Whether the numbers come from a checkpoint. If not, {@link Line#resume} works them out from the node's inputs. */
    public boolean restored;

    NodeState(PagePool memory) {
        this.memory = memory;
    }
}
