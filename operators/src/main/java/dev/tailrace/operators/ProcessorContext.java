package dev.tailrace.operators;

import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.RowBuilder;
import dev.tailrace.operators.internal.process.Call;
import org.jspecify.annotations.Nullable;

/**
 * What a {@link Processor}'s handler works with: the current key, its state and timers, the time, and the outputs.
 *
 * <p>It is valid only during the call and on its thread, as is every row that it gives. Of the rows read from one list
 * or map, only the latest eight are valid (for a map, eight keys and eight values). A row given to it is copied. Nothing
 * here allocates once warm. Times are nanoseconds since the epoch.
 */
public final class ProcessorContext {
    private final Call call;

    ProcessorContext(Call call) {
        this.call = call;
    }

    /** The current key. Its schema is the columns that the first input is grouped by. */
    public Row key() {
        return call.key();
    }

    /** Clears every state of the key and cancels its timers. Rows that wait for event time are still handled. */
    public void forgetKey() {
        call.forgetKey();
    }

    /** The one reusable row of the main result, cleared. */
    public RowBuilder newRow() {
        return call.newRow();
    }

    /** The one reusable row of a side output, cleared. */
    public RowBuilder newRow(SideOutput side) {
        return call.newRow(side.slot);
    }

    /** The one reusable row for appending to a list, cleared. */
    public RowBuilder newRow(ListState list) {
        return call.list(list.slot).newRow();
    }

    /** Passes a row on as an insert, at {@link #eventTime()}. The row from {@link #newRow()} is cleared; any other is left as it is. */
    public void emit(Row row) {
        call.emit(row);
    }

    /** As {@link #emit(Row)}, to a side output. */
    public void emit(SideOutput side, Row row) {
        call.emit(side.slot, row);
    }

    /**
     * The time of the row or the event timer. For a processing timer it is the event time of the call that set it, or the
     * watermark if that is later.
     */
    public long eventTime() {
        return call.eventTime();
    }

    /** The least watermark of the inputs; {@code Long.MIN_VALUE} before the first. */
    public long watermark() {
        return call.watermark();
    }

    /** The time of the job's latest tick. See {@link Processor#withClock()}. */
    public long processingTime() {
        return call.processingTime();
    }

    /** The time for which the timer that is firing was set. */
    public long timerTime() {
        return call.timerTime();
    }

    /** Whether the end of input caused this call. A timer that would set another should then finish its work instead. */
    public boolean inputEnded() {
        return call.inputEnded();
    }

    /**
     * Sets a timer that fires when the watermark moves past this time. A time that the key already has is one timer. An
     * event timer may set only later ones.
     */
    public void setEventTimer(long time) {
        call.setEventTimer(time);
    }

    /** Cancels the key's event timer for this time, if it has one. */
    public void cancelEventTimer(long time) {
        call.cancelEventTimer(time);
    }

    /**
     * Sets a timer that fires at the next tick that is at or after this time. A time that the key already has is one timer.
     * A processing timer may set only later ones.
     */
    public void setProcessingTimer(long time) {
        call.setProcessingTimer(time);
    }

    /** Cancels the key's processing timer for this time, if it has one. */
    public void cancelProcessingTimer(long time) {
        call.cancelProcessingTimer(time);
    }

    /** The key's row, which shows later edits too. Until it is set, nullable columns are NULL and the rest zero or empty. */
    public Row get(ValueState value) {
        return call.value(value.slot).get();
    }

    /** The row at an index from 0, the oldest. */
    public Row get(ListState list, int index) {
        return call.list(list.slot).get(index);
    }

    /** The row under a map key, or one of NULLs and zeros if the map has none. */
    public Row get(MapState map, Row mapKey) {
        return call.map(map.slot).get(mapKey);
    }

    /** The key's row, to change in place. It is stored when the handler returns. */
    public RowBuilder edit(ValueState value) {
        return call.value(value.slot).edit();
    }

    /** The row under a map key, added if need be, to change in place. It is valid until another of this map is edited. */
    public RowBuilder edit(MapState map, Row mapKey) {
        return call.map(map.slot).edit(mapKey);
    }

    /** Replaces the key's row with a copy of this one. */
    public void put(ValueState value, Row row) {
        call.value(value.slot).put(row);
    }

    /** A map key that is already there keeps its place in the order. */
    public void put(MapState map, Row mapKey, Row row) {
        call.map(map.slot).put(mapKey, row);
    }

    /** Whether the key's row has been put or edited since it was last cleared. */
    public boolean has(ValueState value) {
        return !call.value(value.slot).isEmpty();
    }

    /** Map keys are equal as the keys of {@code groupBy} are. */
    public boolean has(MapState map, Row mapKey) {
        return call.map(map.slot).contains(mapKey);
    }

    /** Adds a copy of the row at the end of the list. */
    public void append(ListState list, Row row) {
        call.list(list.slot).append(row);
    }

    /** Removes the oldest row of a list that is not empty, and returns it. */
    public Row removeFirst(ListState list) {
        return call.list(list.slot).removeFirst();
    }

    /** Returns whether the map had that key. */
    public boolean remove(MapState map, Row mapKey) {
        return call.map(map.slot).remove(mapKey);
    }

    public int size(ListState list) {
        return call.list(list.slot).size();
    }

    public int size(MapState map) {
        return call.map(map.slot).size();
    }

    /** The one reusable row of the map's key schema, cleared. It keeps its values when it is used. */
    public RowBuilder newKey(MapState map) {
        return call.map(map.slot).newKey();
    }

    /** Starts a walk of the map's keys in the order they were added, and returns the first; null if there is none. */
    public @Nullable Row firstKey(MapState map) {
        return call.map(map.slot).firstKey();
    }

    /** The next key of the walk, or null. The map may change meanwhile: a key that is added is visited, and one removed is not. */
    public @Nullable Row nextKey(MapState map) {
        return call.map(map.slot).nextKey();
    }

    /** Drops the key's row. */
    public void clear(ValueState value) {
        call.value(value.slot).clear();
    }

    /** Empties the key's list. */
    public void clear(ListState list) {
        call.list(list.slot).clear();
    }

    /** Empties the key's map. */
    public void clear(MapState map) {
        call.map(map.slot).clear();
    }
}
