package dev.tailrace.core.internal.state;

import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The memory of one stage's state: its free pages, and the budget for pages of entries. Confined to its thread. A page
 * comes out with whatever it held before.
 */
public final class PagePool {
    public static final long NO_BUDGET = Long.MAX_VALUE;

    static final int PAGE_SHIFT = 12;
    static final int PAGE_WORDS = 1 << PAGE_SHIFT;

    final @Nullable SpillFile spill;
    /** The words of all the pages of entries that are in memory. */
    long residentWords;

    private final ArrayDeque<long[]> free = new ArrayDeque<>();
    private final List<PageTable> users = new ArrayList<>();
    private final long budgetWords;

    /** Past the budget, pages go to a file in {@code spillFolder}; with none, that is a failure. */
    public PagePool(long reservedBytes, long budgetBytes, @Nullable Path spillFolder) {
        budgetWords = budgetBytes / 8;
        spill = spillFolder == null ? null : new SpillFile(spillFolder);
        for (long bytes = 0; bytes < reservedBytes; bytes += PAGE_WORDS * 8L) {
            free.push(new long[PAGE_WORDS]);
        }
    }

    /** Brings the pages within the budget. Call it only where no operator holds the array of an entry. */
    public void trim() {
        while (residentWords > budgetWords) {
            if (!spillOne()) {
                String cure = spill == null ? "or let it spill with spillTo" : "since entries over 32 KiB cannot spill";
                throw new StateFailure(
                        "Its state has outgrown the %,d bytes of the budget that its stage has. Raise stateBudget, %s."
                                .formatted(budgetWords * 8, cure),
                        null);
            }
        }
    }

    public void close() {
        if (spill != null) {
            spill.close();
        }
    }

    void register(PageTable pages) {
        users.add(pages);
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

    private boolean spillOne() {
        if (spill == null) {
            return false;
        }
        PageTable largest = users.get(0);
        for (int i = 1; i < users.size(); i++) {
            if (users.get(i).spillable() > largest.spillable()) {
                largest = users.get(i);
            }
        }
        return largest.spillOne();
    }
}
