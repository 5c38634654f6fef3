package dev.tailrace.core.internal.state;

import static dev.tailrace.core.internal.state.PagePool.PAGE_SHIFT;
import static dev.tailrace.core.internal.state.PagePool.PAGE_WORDS;

import dev.tailrace.core.internal.control.Counter;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The pages of one table, and the allocation of entries in them.
 *
 * <pre>
 * page:  | words in each entry | words in use | entry | entry | ...
 * </pre>
 *
 * A page holds entries of one size and describes itself, so it can be stored as it is. A live entry starts with a
 * positive word; a free one with the negated offset of the page's next free entry. An entry larger than a page has a
 * longer page to itself. A <em>handle</em> is a page number and an offset, and holds for the life of its entry.
 */
final class Pages {
    static final int STRIDE = 0;
    static final int USED = 1;
    static final int FIRST_ENTRY = 2;

    private static final int EXACT_SIZES = 32;
    private static final int MAX_PAGES = 1 << (31 - PAGE_SHIFT);

    /** What is known about a page beyond its words. Pages of one size that have room are linked. */
    private static final class Info {
        final int number;
        int live;
        int firstFree;

        @Nullable
        Info previous;

        @Nullable
        Info next;

        Info(int number) {
            this.number = number;
        }
    }

    final PageTable table;
    final Counter words = new Counter();

    private final @Nullable Info[] withRoom = new Info[128];
    private final List<Info> infos = new ArrayList<>();
    private final ArrayDeque<Info> unused = new ArrayDeque<>();

    Pages(PagePool pool) {
        table = new PageTable(pool);
    }

    static int offset(int handle) {
        return handle & (PAGE_WORDS - 1);
    }

    long[] read(int handle) {
        return table.read(handle >>> PAGE_SHIFT);
    }

    long @Nullable [] peek(int handle) {
        return table.peek(handle >>> PAGE_SHIFT);
    }

    long[] edit(int handle) {
        return table.edit(handle >>> PAGE_SHIFT);
    }

    /** Returns the handle of room for at least this many words, with unspecified content. */
    int allocate(int words) {
        int stride = strideFor(words);
        Info info = withRoom[sizeClass(stride)];
        if (info == null) {
            info = addPage(stride);
        }
        long[] page = edit(info.number << PAGE_SHIFT);
        int at = info.firstFree;
        if (at != 0) {
            info.firstFree = (int) -page[at];
        } else {
            at = (int) page[USED];
            page[USED] += stride;
        }
        info.live++;
        if (isFull(info, page)) {
            unlink(info, stride);
        }
        return info.number << PAGE_SHIFT | at;
    }

    void free(int handle) {
        Info info = infos.get(handle >>> PAGE_SHIFT);
        long[] page = edit(handle);
        int stride = (int) page[STRIDE];
        if (isFull(info, page)) {
            link(info, stride);
        }
        page[offset(handle)] = -info.firstFree;
        info.firstFree = offset(handle);
        if (--info.live == 0) {
            unlink(info, stride);
            words.add(-page.length);
            table.remove(info.number);
            unused.push(info);
        }
    }

    void forEach(IntConsumer handles) {
        for (Info info : infos) {
            if (info.live > 0) {
                long[] page = table.read(info.number);
                for (int at = FIRST_ENTRY; at < page[USED]; at += (int) page[STRIDE]) {
                    if (page[at] > 0) {
                        handles.accept(info.number << PAGE_SHIFT | at);
                    }
                }
            }
        }
    }

    /** Whether an entry of this many words belongs where the entry at {@code handle} is. */
    boolean suits(int handle, int words) {
        return read(handle)[STRIDE] == strideFor(words);
    }

    /** Small sizes are exact; larger ones round up to a quarter of a power of two. */
    private static int strideFor(int words) {
        if (words <= EXACT_SIZES) {
            return words;
        }
        int step = Integer.highestOneBit(words) >>> 2;
        return (words + step - 1) & -step;
    }

    private static int sizeClass(int stride) {
        if (stride <= EXACT_SIZES) {
            return stride;
        }
        int log = 31 - Integer.numberOfLeadingZeros(stride);
        return EXACT_SIZES + 4 * (log - 5) + (stride >>> (log - 2) & 3);
    }

    private static boolean isFull(Info info, long[] page) {
        return info.firstFree == 0 && page[USED] + page[STRIDE] > page.length;
    }

    private Info addPage(int stride) {
        Info info = unused.isEmpty() ? addNumber() : unused.pop();
        long[] page = table.add(info.number, FIRST_ENTRY + stride);
        words.add(page.length);
        page[STRIDE] = stride;
        page[USED] = FIRST_ENTRY;

        info.firstFree = 0;
        link(info, stride);
        return info;
    }

    private Info addNumber() {
        if (infos.size() == MAX_PAGES) {
            throw new StateFailure(
                    "Its state has reached the 16 GiB that one stage can hold. Raise the parallelism, or keep less.",
                    null);
        }
        Info info = new Info(infos.size());
        infos.add(info);

        return info;
    }

    private void link(Info info, int stride) {
        Info head = withRoom[sizeClass(stride)];
        info.previous = null;
        info.next = head;
        if (head != null) {
            head.previous = info;
        }
        withRoom[sizeClass(stride)] = info;
    }

    private void unlink(Info info, int stride) {
        if (info.previous == null) {
            withRoom[sizeClass(stride)] = info.next;
        } else {
            info.previous.next = info.next;
        }
        if (info.next != null) {
            info.next.previous = info.previous;
        }
    }
}
