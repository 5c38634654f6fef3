package dev.tailrace.core.internal.state;

import dev.tailrace.core.internal.control.Counter;
import dev.tailrace.core.internal.time.Times;

/**
 * The timers of one table: at most one on each entry. They come due by time, then key group, then the order in which
 * they were set. That order is held in the entries, so no layout or parallelism changes it.
 */
public final class Timers {
    static final long NOT_SET = -1;

    private static final long COUNT_MASK = (1L << 56) - 1;

    private final Pages pages;
    private final OrderedIndex queue = new OrderedIndex();
    private final Counter count = new Counter();
    private final Counter first = new Counter();
    private long setSoFar;

    /** How many of the next timers have had their entries fetched. */
    private int fetched;

    /** Written so that the JIT keeps those reads. */
    @SuppressWarnings("UnusedVariable")
    private long fetchedWords;

    Timers(Pages pages) {
        this.pages = pages;
        first.set(Times.END);
    }

    /** Sets the entry's timer, in place of any that it had. */
    public void set(int handle, long time) {
        long[] page = pages.edit(handle);
        int at = Pages.offset(handle);
        int timer = Entry.timerAt(page, at);
        long group = dequeue(handle) ? page[timer + 1] >>> 56 : Entry.keyGroup(page, at);
        page[timer] = time;
        page[timer + 1] = group << 56 | setSoFar++;
        add(time, page[timer + 1], handle);
    }

    public void cancel(int handle) {
        if (dequeue(handle)) {
            long[] page = pages.edit(handle);
            page[Entry.timerAt(page, Pages.offset(handle)) + 1] = NOT_SET;
        }
    }

    /** The entry whose timer is first, if that is set for {@code limit} or earlier. It stays set until cancelled. */
    public int firstDue(long limit) {
        int handle = queue.first();
        if (handle == Table.NONE || queue.firstMajor() > limit) {
            return Table.NONE;
        }
        if (--fetched < 0) {
            fetchAhead(limit);
        }
        return handle;
    }

    /** The entry whose timer comes so many places after the first and is due, if that is quick to say; or {@link Table#NONE}. */
    public int peek(int places, long limit) {
        return queue.peek(places, limit);
    }

    public boolean isSet(int handle) {
        long[] page = pages.read(handle);
        return page[Entry.timerAt(page, Pages.offset(handle)) + 1] != NOT_SET;
    }

    /** The time of the first timer, or {@link Times#END} if none is set. Any thread may ask. */
    public long earliest() {
        return first.get();
    }

    /** How many are set. Any thread may ask. */
    public long count() {
        return count.get();
    }

    public long time(int handle) {
        long[] page = pages.read(handle);
        return page[Entry.timerAt(page, Pages.offset(handle))];
    }

    /** Whether one of these timers comes before one of another table, by time and then key group. */
    public boolean precedes(int handle, Timers others, int other) {
        return time(handle) != others.time(other)
                ? time(handle) < others.time(other)
                : keyGroup(handle) < others.keyGroup(other);
    }

    /** The key group of an entry whose timer is set. */
    public int keyGroup(int handle) {
        long[] page = pages.read(handle);
        return (int) (page[Entry.timerAt(page, Pages.offset(handle)) + 1] >>> 56);
    }

    /** Takes the entry out of the queue, leaving its words as they are. Returns whether it was in. */
    boolean dequeue(int handle) {
        long[] page = pages.read(handle);
        int timer = Entry.timerAt(page, Pages.offset(handle));
        if (page[timer + 1] == NOT_SET) {
            return false;
        }
        queue.remove(page[timer], page[timer + 1]);
        count.add(-1);
        first.set(queue.first() == Table.NONE ? Times.END : queue.firstMajor());
        return true;
    }

    /** Queues the timer that the entry's words describe, if they describe one. */
    void enqueue(int handle) {
        long[] page = pages.read(handle);
        int timer = Entry.timerAt(page, Pages.offset(handle));
        if (page[timer + 1] != NOT_SET) {
            add(page[timer], page[timer + 1], handle);
            // After a restore, new timers must come after the old ones.
            setSoFar = Math.max(setSoFar, (page[timer + 1] & COUNT_MASK) + 1);
        }
    }

    private void add(long time, long order, int handle) {
        queue.add(time, order, handle);
        count.add(1);
        first.set(queue.firstMajor());
    }

    /** Entries come due in no order of place. Reading several at once overlaps their cache misses. */
    private void fetchAhead(long limit) {
        long sum = 0;
        fetched = 0;
        for (int handle; (handle = queue.peek(fetched + 1, limit)) != Table.NONE; fetched++) {
            long[] page = pages.peek(handle);
            sum += page == null ? 0 : page[Entry.timerAt(page, Pages.offset(handle))];
        }
        fetchedWords = sum;
    }
}
