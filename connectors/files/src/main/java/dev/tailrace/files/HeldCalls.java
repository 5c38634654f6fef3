package dev.tailrace.files;

import dev.tailrace.core.io.Split;
import dev.tailrace.core.row.Field;
import dev.tailrace.core.row.RowBuilder;
import dev.tailrace.core.row.Schema;
import dev.tailrace.core.row.TimestampField;
import java.util.ArrayList;
import java.util.List;

/** What a source has said in one poll, kept in order until it is due. Its rows and entries are used again. */
final class HeldCalls {
    /** The time of a call that waits only for those before it. */
    static final long UNTIMED = Long.MIN_VALUE;

    private interface Action {
        void on(Call call);
    }

    private static final class Call {
        final RowBuilder row;
        final RowBuilder before;
        Action action = call -> {};
        long time;
        long value;

        Call(Schema schema) {
            row = schema.newRow();
            before = schema.newRow();
        }
    }

    private final Schema schema;
    private final Field[] fields;
    private final TimestampField time;
    private final List<Call> calls = new ArrayList<>();
    private int next;
    private int size;

    HeldCalls(Schema schema, String timeColumn) {
        this.schema = schema;
        fields = schema.fields().toArray(Field[]::new);
        time = schema.timestampField(timeColumn);
    }

    boolean isEmpty() {
        return next == size;
    }

    long nextTime() {
        return calls.get(next).time;
    }

    void releaseNext() {
        Call call = calls.get(next++);
        if (isEmpty()) {
            next = 0;
            size = 0;
        }
        call.action.on(call);
    }

    void hold(Runnable untimed) {
        add(call -> untimed.run(), UNTIMED);
    }

    /** A split whose calls are held here on their way to this one. */
    Split before(Split target) {
        Action emit = call -> target.emit(call.row);
        Action delete = call -> target.delete(call.row);
        Action update = call -> target.update(call.before, call.row);
        Action watermark = call -> target.watermark(call.value);
        Action heartbeat = call -> target.heartbeat(call.time);
        return new Split() {
            @Override
            public void emit(RowBuilder row) {
                move(row, add(emit, timeOf(row)).row);
            }

            @Override
            public void delete(RowBuilder row) {
                move(row, add(delete, UNTIMED).row);
            }

            @Override
            public void update(RowBuilder before, RowBuilder after) {
                Call call = add(update, timeOf(after));
                move(before, call.before);
                move(after, call.row);
            }

            @Override
            public void watermark(long epochNanos) {
                add(watermark, UNTIMED).value = epochNanos;
            }

            @Override
            public void heartbeat(long epochNanos) {
                add(heartbeat, epochNanos);
            }

            @Override
            public void idle() {
                hold(target::idle);
            }

            @Override
            public void caughtUp(boolean caughtUp) {
                hold(() -> target.caughtUp(caughtUp));
            }

            @Override
            public void end() {
                hold(target::end);
            }
        };
    }

    private Call add(Action action, long at) {
        if (size == calls.size()) {
            calls.add(new Call(schema));
        }
        Call call = calls.get(size++);
        call.action = action;
        call.time = at;
        return call;
    }

    private long timeOf(RowBuilder row) {
        return !row.has(time) || row.isNull(time) ? UNTIMED : row.get(time);
    }

    private void move(RowBuilder from, RowBuilder to) {
        to.clear();
        for (Field field : fields) {
            // What is unset stays so, for the job to refuse.
            if (from.has(field)) {
                to.set(field, from, field);
            }
        }
        from.clear();
    }
}
