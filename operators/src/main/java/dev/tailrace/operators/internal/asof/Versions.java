package dev.tailrace.operators.internal.asof;

import dev.tailrace.core.internal.plan.OperatorContext;
import dev.tailrace.core.internal.row.Rows;
import dev.tailrace.core.internal.state.Table;
import dev.tailrace.core.internal.state.Timers;
import dev.tailrace.core.internal.time.Times;
import dev.tailrace.core.internal.words.Words;
import dev.tailrace.core.row.Row;
import org.jspecify.annotations.Nullable;

/**
 * The right rows of each key that can still be asked for, by event time.
 *
 * <p>An entry and a timer for each row would cost several times the rest of the join. So a key's newest rows share one
 * {@linkplain Blocks block}, its head, which is pruned when it fills. If it is still crowded its earlier half moves to an
 * ordered table, under the last time in it, so a long history costs a logarithm. One timer tidies a key that goes quiet.
 */
final class Versions {
    // A head's own words: the last time in its older blocks, its latest time, and whether a sweep is on its way.
    private static final int OLDER_UP_TO = 2;
    private static final int LATEST = 3;
    private static final int WATCHED = 4;

    /** A block of wide rows is split at this size, so that it stays within a page. */
    private static final int CROWDED_WORDS = 512;

    /** Event time by which a sweep is put off, so that a busy key pays for few. */
    private static final long SWEEP_DELAY = 1_000_000_000;

    private final OperatorContext context;
    private final Lookups lookups;
    private final Table heads;
    private final Table older;
    private final Row key;
    private final Row found;
    private final long[] times = new long[Blocks.MAX_VERSIONS];

    /** Every call is about whatever {@code key} then holds. */
    Versions(AsOfSpec spec, OperatorContext context, Row key) {
        this.context = context;
        this.lookups = spec.lookups();
        this.heads = context.table("newest versions", Table.Feature.TIMERS);
        this.older = context.table("older versions", Table.Feature.ORDER);
        this.key = key;
        this.found = Rows.blank(spec.pairing().right().schema());
    }

    /** Adds a version that is not behind the watermark. With no row, validity ends at that time. */
    void add(long time, @Nullable Row row) {
        int words = Blocks.wordsFor(row);
        int head = findHead();
        if (head == Table.NONE) {
            head = open(words);
        }
        long[] page = heads.edit(head);
        int block = Table.valueAt(head, key);
        page[block + LATEST] = Math.max(page[block + LATEST], time);
        if (page[block + WATCHED] != 0 && time > page[block + OLDER_UP_TO] && hasRoom(heads, head, words)) {
            Blocks.append(page, block, time, row);
        } else {
            makeRoomAndAdd(head, time, row);
        }
    }

    /** When a right row takes effect. A delete must leave its key with no row, and cannot undo what the watermark made final. */
    long startOf(Row row) {
        long time = Words.eventTime(row);
        if (!Rows.withdraws(row)) {
            return time;
        }
        int head = findHead();
        return Math.max(Math.max(time, context.watermark()), head == Table.NONE ? time : heads.get(head, LATEST));
    }

    /** The row that holds at this time, if any. It is valid until the next call, or until the operator emits. */
    @Nullable
    Row at(long time) {
        int head = findHead();
        if (head == Table.NONE) {
            return null;
        }
        long[] page = heads.read(head);
        int version = Blocks.floor(page, Table.valueAt(head, key), time);
        if (version == Blocks.NONE) {
            int entry = olderHolding(time);
            if (entry == Table.NONE) {
                return null;
            }
            page = older.read(entry);
            version = Blocks.floor(page, Table.valueAt(entry, key), time);
        }
        return Blocks.show(page, version, found) ? found : null;
    }

    /** When the first version later than this time starts, or {@link Times#END}. */
    long timeAfter(long time) {
        int entry = time == Times.END ? Table.NONE : older.order().ceiling(key, time + 1);
        if (entry != Table.NONE) {
            return Blocks.timeAfter(older.read(entry), Table.valueAt(entry, key), time);
        }
        int head = findHead();
        return head == Table.NONE ? Times.END : Blocks.timeAfter(heads.read(head), Table.valueAt(head, key), time);
    }

    /** Tidies the keys that are due. Call it once the watermark's results are out. It changes the key. */
    void sweep(long watermark) {
        Timers timers = heads.timers();
        for (int head; (head = timers.firstDue(watermark)) != Table.NONE; ) {
            // Nothing is emitted, but announcing it keeps a long sweep cancellable and within the state's budget.
            heads.copyKey(head, key);
            context.firing(watermark, timers.keyGroup(head), key);
            if (watermark == Times.END) {
                dropOlder(head, Times.END);
                heads.remove(head);
            } else {
                tidy(head, watermark);
            }
        }
    }

    private void tidy(int head, long watermark) {
        prune(head);
        long latest = heads.get(head, LATEST);
        if (latest > lookups.earliest(watermark)) {
            watch(head);
            return;
        }
        // One version is left.
        long expiry = lookups.expiry(latest);
        if (expiry <= watermark || Blocks.endsValidity(heads.read(head), Table.valueAt(head, key) + Blocks.HEADER)) {
            heads.remove(head);
            return;
        }
        heads.set(head, WATCHED, 0);
        heads.timers().set(heads.resize(head, Blocks.HEADER + (int) heads.get(head, Blocks.USED)), expiry);
    }

    private int findHead() {
        return Words.length(key) == 1 ? heads.findWord(Words.get(key, 0), 0) : heads.find(key, 0);
    }

    private int open(int words) {
        int head = heads.insert(key, 0, Blocks.HEADER + words);
        heads.set(head, OLDER_UP_TO, Times.START);
        heads.set(head, LATEST, Times.START);
        return head;
    }

    private void watch(int head) {
        heads.set(head, WATCHED, 1);
        heads.timers().set(head, Times.plus(Times.plus(heads.get(head, LATEST), lookups.reach()), SWEEP_DELAY));
    }

    private boolean hasRoom(Table table, int entry, int words) {
        long[] page = table.read(entry);
        int block = Table.valueAt(entry, key);
        return page[block + Blocks.COUNT] < Blocks.MAX_VERSIONS
                && Blocks.HEADER + page[block + Blocks.USED] + words <= table.valueLength(entry);
    }

    private void makeRoomAndAdd(int firstHead, long time, @Nullable Row row) {
        int words = Blocks.wordsFor(row);
        int head = firstHead;
        if (heads.get(head, WATCHED) == 0) {
            watch(head);
        }
        if (!hasRoom(heads, head, words)) {
            prune(head);
            long splitAt = splitIfCrowded(heads, head);
            heads.set(head, OLDER_UP_TO, Math.max(splitAt, heads.get(head, OLDER_UP_TO)));
            head = widen(heads, head, words);
        }
        int entry =
                time > heads.get(head, OLDER_UP_TO) ? Table.NONE : older.order().ceiling(key, time);
        if (entry == Table.NONE) {
            Blocks.append(heads.edit(head), Table.valueAt(head, key), time, row);
            return;
        }
        if (!hasRoom(older, entry, words)) {
            splitIfCrowded(older, entry);
            entry = widen(older, older.order().ceiling(key, time), words);
        }
        Blocks.append(older.edit(entry), Table.valueAt(entry, key), time, row);
    }

    /** Leaves a block at most a third full, which is what spreads the cost of pruning over many rows. */
    private static int widen(Table table, int entry, int words) {
        int wanted = Blocks.HEADER + 3 * (int) table.get(entry, Blocks.USED) + words;
        return wanted > table.valueLength(entry) ? table.resize(entry, wanted) : entry;
    }

    /** Returns the last time that it moved to a new block, or {@link Times#START}. */
    private long splitIfCrowded(Table table, int entry) {
        int block = Table.valueAt(entry, key);
        long[] page = table.edit(entry);
        if (isCrowded(page, block)) {
            Blocks.dropReplaced(page, block);
        }
        if (!isCrowded(page, block)) {
            return Times.START;
        }
        long median = Blocks.median(page, block, times);
        int half = older.insert(key, median, Blocks.HEADER + Blocks.wordsUpTo(page, block, median));
        Blocks.moveUpTo(table.edit(entry), block, median, older.edit(half), Table.valueAt(half, key));
        return median;
    }

    private static boolean isCrowded(long[] page, int block) {
        long count = page[block + Blocks.COUNT];
        return count > Blocks.MAX_VERSIONS * 3 / 4 || (count > 1 && page[block + Blocks.USED] > CROWDED_WORDS);
    }

    /** Drops what lies before the version that holds at the earliest time that can still be asked for. */
    private void prune(int head) {
        long earliest = lookups.earliest(context.watermark());
        long[] page = heads.edit(head);
        int block = Table.valueAt(head, key);
        boolean hasOlder = page[block + OLDER_UP_TO] != Times.START;
        int holding = Blocks.floor(page, block, earliest);
        if (holding != Blocks.NONE) {
            Blocks.dropUpTo(page, block, earliest, holding);
            if (hasOlder) {
                dropOlder(head, Times.END);
            }
        } else if (hasOlder) {
            int entry = olderHolding(earliest);
            if (entry != Table.NONE) {
                dropOlder(head, Times.minus(older.subKey(entry), 1));
            }
        }
    }

    private void dropOlder(int head, long upTo) {
        for (int entry; (entry = older.order().floor(key, upTo)) != Table.NONE; ) {
            older.remove(entry);
        }
        if (upTo == Times.END) {
            heads.set(head, OLDER_UP_TO, Times.START);
        }
    }

    /** The older block with the last version at or before this time, or {@link Table#NONE}. */
    private int olderHolding(long time) {
        int entry = older.order().ceiling(key, time);
        return entry != Table.NONE && Blocks.floor(older.read(entry), Table.valueAt(entry, key), time) != Blocks.NONE
                ? entry
                : older.order().floor(key, time);
    }
}
