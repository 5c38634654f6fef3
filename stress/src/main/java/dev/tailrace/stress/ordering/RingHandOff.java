package dev.tailrace.stress.ordering;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import dev.tailrace.core.internal.control.Scheduler;
import dev.tailrace.core.internal.ring.Frames;
import dev.tailrace.core.internal.ring.Pressure;
import dev.tailrace.core.internal.ring.Ring;
import dev.tailrace.core.internal.ring.RingReader;
import dev.tailrace.core.internal.ring.RingWriter;
import dev.tailrace.core.internal.words.WordBuffer;
import dev.tailrace.core.internal.words.Words;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.II_Result;

/** Rows go round a tiny ring: in one slot, in two, and through the side array, which grows. Neither end waits for long. */
@JCStressTest
@State
@Outcome(id = "0, [012]", expect = ACCEPTABLE, desc = "Every row came whole and in order, in up to so many laps")
@Outcome(expect = FORBIDDEN, desc = "A row was read early, overwritten or lost")
public class RingHandOff {
    private static final int[] LENGTHS = {3, 12, 20, 3, 12, 12, 50, 12, 3, 12, 20, 12};
    private static final int TRIES = 40;

    private final Ring ring = new Ring(8, new Pressure("job", "writer", "reader", Scheduler.of(Thread::new)));
    private final RingWriter writer = ring.writer(work -> {});
    private final RingReader reader = ring.reader();
    private final WordBuffer row = Words.newBuffer();
    private final WordBuffer view = Words.newBuffer();

    private int written;
    private int read;
    private int faults;

    @Actor
    public void writer() {
        for (int tries = 0; tries < TRIES && written < LENGTHS.length; tries++) {
            if (writer.hasRoom(1 + LENGTHS[written])) {
                Words.resize(row, LENGTHS[written]);
                written++;
                for (int i = 0; i < Words.length(row); i++) {
                    Words.put(row, i, written);
                }
                writer.putRow(Frames.ROW, 0, row);
                writer.publish();
            }
        }
    }

    @Actor
    public void reader() {
        for (int tries = 0; tries < 10 * TRIES && read < LENGTHS.length; tries++) {
            readOne();
        }
    }

    @Arbiter
    public void rest(II_Result result) {
        for (int i = 0; i < LENGTHS.length; i++) {
            readOne();
        }
        result.r1 = faults + Math.abs(written - read);
        result.r2 = (int) (writer.claimed() / ring.slotCount());
    }

    private void readOne() {
        if (reader.hasFrame()) {
            reader.show(1, view);
            faults += Words.length(view) == LENGTHS[read] ? 0 : 1;
            read++;
            for (int i = 0; i < Words.length(view); i++) {
                faults += Words.get(view, i) == read ? 0 : 1;
            }
            reader.advance();
            reader.release();
        }
    }
}
