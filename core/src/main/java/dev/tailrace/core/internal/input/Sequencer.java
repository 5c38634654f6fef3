package dev.tailrace.core.internal.input;

import dev.tailrace.core.internal.control.Control;
import dev.tailrace.core.internal.control.Task;
import dev.tailrace.core.internal.plan.Plan;
import dev.tailrace.core.internal.stage.Stage;
import dev.tailrace.core.internal.time.Times;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * Puts the rows of all publishers and sources, and the decisions of the clock, in one order. It drives the first stage,
 * on that stage's thread or on the owner's of an inline job.
 */
public final class Sequencer implements Task {
    private static final int FRAMES_PER_TURN = 256;

    private final Stage stage;
    private final Control control;
    private final ClockWatch clock;
    /** Publishers and unbounded sources, which take turns. */
    private final Feed[] live;
    /** Read furthest-behind first. */
    private final SourceFeed[] bounded;

    private final boolean isBacktest;
    private final boolean readsClock;
    private final int ringSlots;
    private boolean sealed;
    private boolean done;
    private boolean inputEnded;

    public Sequencer(Plan plan, Stage stage, InputLog log, List<Feed> feeds, Control control) {
        this.stage = stage;
        this.control = control;
        clock = new ClockWatch(log, plan.options(), plan.needsTicks(), feeds);
        live = feeds.stream().filter(feed -> !isBounded(feed)).toArray(Feed[]::new);
        bounded = feeds.stream()
                .filter(Sequencer::isBounded)
                .map(SourceFeed.class::cast)
                .toArray(SourceFeed[]::new);
        isBacktest = live.length == 0 && feeds.stream().anyMatch(feed -> feed.input.timed);
        readsClock =
                (plan.needsTicks() && !isBacktest) || Arrays.stream(live).anyMatch(feed -> feed.input.watchesClock());
        ringSlots = plan.options().ringSlots();
    }

    @Override
    public int doWork() {
        Control.Phase phase = control.phase();
        if (phase != Control.Phase.RUNNING && !sealed) {
            sealed = true;
            Arrays.stream(live).forEach(Feed::seal);
        }
        if (readsClock) {
            clock.readClock();
        }
        int work = 0;
        for (Feed feed : live) {
            work += drain(feed, FRAMES_PER_TURN);
        }
        if (phase != Control.Phase.CLOSING) {
            work += readBounded();
        }
        stage.flush();
        stopIfOver(phase);
        return work;
    }

    /** Whether {@link #catchUp} has anything to do even when no publisher queues. */
    public boolean readsClock() {
        return readsClock;
    }

    /** Before a row from the owner of an inline job: sequences all that other threads have queued, and the clock. */
    public void catchUp(PublisherFeed publishing) {
        if (readsClock) {
            clock.readClock();
        }
        for (Feed feed : live) {
            if (feed instanceof PublisherFeed && feed != publishing) {
                drain(feed, ringSlots);
            }
        }
    }

    @Override
    public boolean isDone() {
        return done;
    }

    /** Once it is done: whether it reached the end of all its input. */
    public boolean inputEnded() {
        return inputEnded;
    }

    @Override
    public void onClose() {
        control.advanceTo(Control.Phase.SEALED);
        Stream.concat(Arrays.stream(live), Arrays.stream(bounded)).forEach(feed -> {
            if (feed instanceof SourceFeed source) {
                source.close();
            } else if (!sealed) {
                feed.seal();
            }
        });
        stage.close();
    }

    @Override
    public String roleName() {
        return "stage-1";
    }

    private static boolean isBounded(Feed feed) {
        return feed instanceof SourceFeed source && source.isBounded();
    }

    private int drain(Feed feed, int limit) {
        int count = feed.drain(limit);
        if (count < limit && feed.input.watchesClock() && !sealed) {
            clock.foundEmpty(feed);
        }
        return count;
    }

    /** Waits for every source to show its next frame, so the order does not depend on how fast each is read. */
    private int readBounded() {
        int work = 0;
        while (work < FRAMES_PER_TURN) {
            SourceFeed behind = null;
            long earliest = Times.END;
            for (SourceFeed feed : bounded) {
                if (feed.hasEnded()) {
                    continue;
                }
                if (!feed.hasFrame()) {
                    return releaseBounded(feed.isBusy() ? work + 1 : work);
                }
                long time = feed.frameTime();
                if (behind == null || time < earliest) {
                    behind = feed;
                    earliest = time;
                }
            }
            if (behind == null) {
                break;
            }
            if (isBacktest) {
                clock.advanceTo(earliest);
            }
            behind.apply();
            work++;
        }
        return releaseBounded(work);
    }

    private int releaseBounded(int work) {
        for (SourceFeed feed : bounded) {
            feed.release();
        }
        return work;
    }

    private void stopIfOver(Control.Phase phase) {
        boolean liveEnded = true;
        for (Feed feed : live) {
            if (!feed.hasEnded() && !(sealed && feed.isDrained())) {
                return;
            }
            liveEnded &= feed.hasEnded();
        }
        boolean boundedEnded = true;
        for (SourceFeed feed : bounded) {
            boundedEnded &= feed.hasEnded();
        }
        if (phase == Control.Phase.CLOSING) {
            stop(liveEnded && boundedEnded);
        } else if (boundedEnded) {
            Arrays.stream(live).forEach(Feed::endLanes);
            stop(true);
        }
    }

    private void stop(boolean atEndOfInput) {
        inputEnded = atEndOfInput;
        stage.stop(atEndOfInput);
        done = true;
    }
}
