package dev.tailrace.stress.ordering;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import dev.tailrace.core.internal.state.PagePool;
import dev.tailrace.core.internal.state.Snapshot;
import dev.tailrace.core.internal.state.Table;
import dev.tailrace.core.internal.words.WordBuffer;
import dev.tailrace.core.internal.words.Words;
import java.util.Set;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.II_Result;

/** After a barrier, a stage goes on writing while the checkpoint's thread reads the same pages. */
public final class PageHandOff {
    private static final long OLD = 0x01D;
    private static final long NEW = 0x4E3;

    private PageHandOff() {}

    @JCStressTest
    @State
    @Outcome(id = "2, 0", expect = ACCEPTABLE, desc = "The checkpoint had passed both pages")
    @Outcome(id = "2, [12]", expect = ACCEPTABLE, desc = "The stage copied what it had not")
    @Outcome(expect = FORBIDDEN, desc = "A write after the barrier is in the checkpoint")
    public static class Overwrite {
        private final Frozen state = new Frozen();

        @Actor
        public void stage(II_Result result) {
            result.r2 = state.overwrite(state.second) + state.overwrite(state.first);
        }

        @Actor
        public void checkpoint(II_Result result) {
            result.r1 = state.storeOldValues();
        }
    }

    @JCStressTest
    @State
    @Outcome(id = "2, [01]", expect = ACCEPTABLE, desc = "The checkpoint has the removed entry")
    @Outcome(expect = FORBIDDEN, desc = "A page was emptied or used again under the checkpoint")
    public static class Reuse {
        private final Frozen state = new Frozen();

        @Actor
        public void stage(II_Result result) {
            long[] page = state.table.read(state.second);
            state.table.remove(state.second);
            int third = state.add(3, NEW);
            result.r2 = page == state.table.read(third) ? 1 : 0;
        }

        @Actor
        public void checkpoint(II_Result result) {
            result.r1 = state.storeOldValues();
        }
    }

    /** A table just after its barrier. Its entries differ in size, so each has a page. */
    private static final class Frozen {
        /** With pages to spare, so that a copy is quick enough to race with the reader. */
        final Table table = new Table(new PagePool(5 * 32 * 1024, PagePool.NO_BUDGET, null), Set.of());

        final int first = add(1, OLD);
        final int second = add(2, OLD);

        Frozen() {
            table.freeze(1, 0);
        }

        int add(int size, long value) {
            WordBuffer key = Words.newBuffer();
            Words.resize(key, 1);
            Words.put(key, 0, size);
            int entry = table.insert(key, 0, 16 * size);
            table.set(entry, 0, value);
            return entry;
        }

        /** Returns 1 if the write went to a copy. */
        int overwrite(int entry) {
            long[] before = table.read(entry);
            table.set(entry, 0, NEW);
            return before == table.read(entry) ? 0 : 1;
        }

        /** Reads as the checkpoint's writer does. Returns how many old values it found, or less for each new one. */
        int storeOldValues() {
            Snapshot snapshot = table.snapshot();
            int found = 0;
            for (int number = 0; number < snapshot.pageCount(); number++) {
                if (snapshot.isChanged(number)) {
                    long[] page = snapshot.read(number);
                    for (int at = Snapshot.wordsInUse(page) - 1; at >= 0; at--) {
                        found += page[at] == OLD ? 1 : page[at] == NEW ? -10 : 0;
                    }
                }
            }
            snapshot.release();
            return found;
        }
    }
}
