package dev.tailrace.operators.internal.ranking;

import dev.tailrace.core.internal.plan.KeySelector;
import dev.tailrace.core.internal.plan.Operator;
import dev.tailrace.core.internal.plan.OperatorContext;
import dev.tailrace.core.internal.row.Rows;
import dev.tailrace.core.internal.state.ChangedKeys;
import dev.tailrace.core.internal.state.Table;
import dev.tailrace.core.internal.time.Times;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.Schema;
import dev.tailrace.operators.internal.bag.RowBag;
import dev.tailrace.operators.internal.ordered.RowList;
import org.jspecify.annotations.Nullable;

/**
 * Runs a {@link TopSpec}. A key's top is noted when a change first touches it, and compared at the end of the change. A row
 * that ranks below a full top touches nothing.
 */
final class ContinuousTop extends Operator {
    // A head's words: its entrants now and ever, the node in last place of a full top, and whether this change has
    // touched it.
    private static final int COUNT = 0;
    private static final int ARRIVALS = 1;
    private static final int LAST_PLACE = 2;
    private static final int TOUCHED = 3;
    private static final int OLD_SIZE = 4;
    private static final int WORDS = 5;

    private final OperatorContext context;
    private final KeySelector selector;
    private final int limit;
    private final Row key;
    private final Table heads;
    private final RankOrder order;
    private final RowBag bag;

    /** Null for append-only input, where a row that leaves the top can never return. */
    private final @Nullable Twins twins;

    private final Row entrant;
    private final Row other;
    private final ChangedKeys changed = new ChangedKeys();
    private final RowList oldTops;
    private final RowList newTop;
    private final TopChanges changes;

    ContinuousTop(TopSpec spec, OperatorContext context) {
        Schema schema = spec.input().schema();
        this.context = context;
        selector = spec.key();
        limit = spec.ranks().limit();
        key = selector.newKey();
        heads = context.table("heads");
        order = new RankOrder(spec.ranks(), schema);
        bag = new RowBag(context.table("entrants"), schema, order).of(key);
        twins = spec.input().updating() ? new Twins(context, schema) : null;
        entrant = Rows.blank(schema);
        other = Rows.blank(schema);
        oldTops = new RowList(schema);
        newTop = new RowList(schema);
        changes = new TopChanges(spec, order, context);
    }

    @Override
    public void onRow(int input, Row row) {
        selector.select(row, key);
        int head = heads.find(key, 0);
        if (twins != null && Rows.withdraws(row)) {
            withdraw(head, row, twins);
        } else {
            add(head == Table.NONE ? heads.insert(key, 0, WORDS) : head, row);
        }
    }

    @Override
    public void onChangeEnd() {
        while (changed.next()) {
            int head = (int) (changed.value() >>> 32);
            int oldFrom = (int) changed.value();
            int oldSize = (int) heads.get(head, OLD_SIZE);
            heads.copyKey(head, key);
            newTop.clear();
            heads.set(head, LAST_PLACE, loadTop(newTop));
            heads.set(head, TOUCHED, 0);
            if (newTop.size() == 0) {
                heads.remove(head);
            }
            if (context.firing(Times.START, changed.keyGroup(), key)) {
                changes.emit(oldTops, oldFrom, oldSize, newTop);
            }
        }
        oldTops.clear();
    }

    private void add(int head, Row row) {
        long number = heads.get(head, ARRIVALS) + 1;
        RankOrder.enter(row, number, twins == null ? Twins.NONE : twins.latest(key, row), entrant);
        if (!touch(head) && twins == null) {
            context.countSkippedRow();
            return;
        }
        heads.set(head, ARRIVALS, number);
        bag.add(entrant, 1);
        long count = heads.get(head, COUNT) + 1;
        if (twins != null) {
            twins.replace(number);
        } else if (count > limit) {
            bag.load(bag.last(), other);
            bag.remove(other);
            count--;
            context.countSkippedRow();
        }
        heads.set(head, COUNT, count);
    }

    private void withdraw(int head, Row row, Twins index) {
        long number = index.latest(key, row);
        if (number == Twins.NONE) {
            context.countSkippedRow();
            return;
        }
        RankOrder.enter(row, number, Twins.NONE, entrant);
        touch(head);
        bag.load(bag.find(entrant), other);
        index.replace(RankOrder.twin(other));
        bag.remove(entrant);
        heads.set(head, COUNT, heads.get(head, COUNT) - 1);
    }

    /** Notes the key's top before the entrant alters it. Returns false if the entrant is sure to leave it as it is. */
    private boolean touch(int head) {
        if (heads.get(head, TOUCHED) != 0) {
            return true;
        }
        if (heads.get(head, COUNT) >= limit) {
            bag.load(heads.get(head, LAST_PLACE), other);
            if (order.compare(entrant, other) > 0) {
                return false;
            }
        }
        int from = oldTops.size();
        loadTop(oldTops);
        heads.set(head, TOUCHED, 1);
        heads.set(head, OLD_SIZE, oldTops.size() - from);
        changed.add(key, (long) head << 32 | from);
        context.requestChangeEnd();
        return true;
    }

    /** Appends the key's top to a list, and returns its last node. */
    private long loadTop(RowList rows) {
        long last = RowBag.NONE;
        long node = bag.first();
        for (int place = 0; place < limit && node != RowBag.NONE; place++) {
            bag.load(node, rows.add());
            last = node;
            node = bag.next(node);
        }
        return last;
    }
}
