package dev.tailrace.operators.simulation;

import dev.tailrace.core.io.Source;
import dev.tailrace.core.io.SourceContext;
import dev.tailrace.core.io.Split;
import dev.tailrace.core.row.Int32Field;
import dev.tailrace.core.row.RowBuilder;
import dev.tailrace.core.row.Schema;
import dev.tailrace.operators.simulation.Script.Event;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** Plays one input of a script, with a split for each lane, in polls of random size. */
final class ScriptSource implements Source {
    private static final Schema PLACE = Schema.builder().int32("next").build();
    private static final Int32Field NEXT = PLACE.int32Field("next");

    private final List<Event> events;
    private final boolean bounded;
    private final boolean blocking;
    private final Random random;
    private final Runnable onPoll;
    private RowBuilder position;
    private List<Split> splits;
    private int emptyPolls;

    ScriptSource(List<Event> events, boolean bounded, Random random, Runnable onPoll) {
        this.events = events;
        this.bounded = bounded;
        this.blocking = random.nextBoolean();
        this.random = random;
        this.onPoll = onPoll;
    }

    @Override
    public boolean bounded() {
        return bounded;
    }

    @Override
    public boolean blocking() {
        return blocking;
    }

    @Override
    public void open(SourceContext context) {
        position = context.position(PLACE);
        splits = IntStream.range(0, Script.LANES)
                .mapToObj(lane -> context.split(Script.laneName(lane)))
                .toList();
    }

    @Override
    public Progress poll(SourceContext context) {
        onPoll.run();
        if (emptyPolls > 0) {
            emptyPolls--;
            return Progress.NOTHING;
        }
        emptyPolls = random.nextInt(4) == 0 ? random.nextInt(30) : 0;
        int end = Math.min(events.size(), position.get(NEXT) + 1 + random.nextInt(8));
        for (Event event : events.subList(position.get(NEXT), end)) {
            Split split = splits.get(event.lane());
            switch (event.kind()) {
                case ROW -> split.emit(event.fact().into(context.newRow()));
                case HEARTBEAT -> split.heartbeat(event.fact().ts());
                case IDLE -> split.idle();
            }
        }
        position.set(NEXT, end);
        return end < events.size() ? Progress.EMITTED : Progress.ENDED;
    }
}
