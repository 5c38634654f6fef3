package dev.tailrace.core.internal.state;

import java.util.ArrayDeque;

/** The free pages of one stage. Confined to its thread. A page comes out with whatever it held before. */
public final class PagePool {
    static final int PAGE_SHIFT = 12;
    static final int PAGE_WORDS = 1 << PAGE_SHIFT;

    private final ArrayDeque<long[]> free = new ArrayDeque<>();

    public PagePool(long reservedBytes) {
        for (long bytes = 0; bytes < reservedBytes; bytes += PAGE_WORDS * 8L) {
            free.push(new long[PAGE_WORDS]);
        }
    }

    long[] take() {
        long[] page = free.poll();
        return page == null ? new long[PAGE_WORDS] : page;
    }

    void give(long[] page) {
        if (page.length == PAGE_WORDS) {
            free.push(page);
        }
    }
}
