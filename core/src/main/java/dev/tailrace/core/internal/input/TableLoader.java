package dev.tailrace.core.internal.input;

import dev.tailrace.core.internal.control.Control;
import java.util.List;
import org.agrona.concurrent.IdleStrategy;
import org.jspecify.annotations.Nullable;

/**
 * Reads the inputs that are static tables to their end, while the sequencer leaves every other input waiting. Whether a table has
 * ended follows from the input log, so a job that restarts in the middle of a load goes on with it.
 */
final class TableLoader {
    private static final int FRAMES_PER_TURN = 256;

    private final Feed[] tables;
    private final List<Feed> others;
    private final Control control;
    private final IdleStrategy pause;
    private boolean loaded;

    TableLoader(List<Feed> feeds, Control control, IdleStrategy pause) {
        this.pause = pause;
        this.tables = feeds.stream().filter(feed -> feed.input.isTable).toArray(Feed[]::new);
        this.others = feeds.stream().filter(feed -> !feed.input.isTable).toList();
        this.control = control;
    }

    boolean hasTables() {
        return tables.length > 0;
    }

    boolean isLoading() {
        if (!loaded) {
            loaded = firstOpen(Feed.class) == null;
        }
        return !loaded;
    }

    /** Gives each table a turn, and returns the work done. */
    int load() {
        int work = 0;
        for (Feed table : tables) {
            work += table.drain(FRAMES_PER_TURN);
        }
        return work;
    }

    /** Sequences what the tables' publishers have queued, which is at most a ring each. */
    void drainPublishers(@Nullable PublisherFeed except, int ringSlots) {
        for (Feed table : tables) {
            if (table instanceof PublisherFeed && table != except) {
                table.drain(ringSlots);
            }
        }
    }

    /** Before the owner of an inline job publishes to another input. Nobody else could end a table meanwhile, so it cannot wait for that. */
    void complete() {

        int work;
        do {
            control.abortIfFailed();
            work = load();
            pause.idle(work);
        } while (isLoading() && (work > 0 || firstOpen(SourceFeed.class) != null));
        refuseOpenPublisher();
    }

    /** The end of all input is also the end of a table that is published. The publishers must be sealed. */
    void endPublishers() {
        for (Feed table : tables) {
            if (table instanceof PublisherFeed && table.isDrained()) {
                table.end();
            }
        }
    }

    /** Whether a closing job, with its publishers sealed, can stop in the middle of the load: it can if no row was left waiting. */
    boolean mayStop() {
        for (Feed table : tables) {
            if (table instanceof PublisherFeed && !table.isDrained()) {
                return false;
            }
        }
        if (others.stream()
                .allMatch(feed -> (feed instanceof SourceFeed source && source.isBounded()) || feed.isDrained())) {
            return true;
        }
        refuseOpenPublisher();
        return false;
    }

    private void refuseOpenPublisher() {
        Feed open = firstOpen(PublisherFeed.class);
        if (open != null) {
            throw control.fail(
                    "to load table '%s': another input was used before the table's publishers had ended. Call end() on each after its last row."
                            .formatted(open.input.name),
                    null);
        }
    }

    private @Nullable Feed firstOpen(Class<? extends Feed> kind) {
        for (Feed table : tables) {
            if (kind.isInstance(table) && !table.hasEnded()) {
                return table;
            }
        }
        return null;
    }
}
