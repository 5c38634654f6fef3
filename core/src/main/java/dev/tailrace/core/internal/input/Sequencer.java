package dev.tailrace.core.internal.input;

import dev.tailrace.core.internal.control.Abort;
import dev.tailrace.core.internal.control.Control;
import dev.tailrace.core.internal.control.Scheduler;
import dev.tailrace.core.internal.control.Task;
import dev.tailrace.core.internal.plan.Plan;
import dev.tailrace.core.internal.stage.Stage;
import dev.tailrace.core.internal.time.Times;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Puts the rows of all publishers and sources, and the decisions of the clock, in one order. It drives the first stage,
 * on that stage's thread or on the owner's of an inline job.
 */
public final class Sequencer implements Task {
    private static final int FRAMES_PER_TURN = 256;

    private final Stage stage;
    private final Control control;
    private final ClockWatch clock;
    private final TableLoader tables;
    /** Publishers and unbounded sources, which take turns. */
    private final Feed[] live;
    /** Read furthest-behind first. */
    private final SourceFeed[] bounded;

    private final boolean isBacktest;
    private final boolean readsClock;
    private final int ringSlots;
    private final InputLog log;
    /** Made once, so that a barrier allocates nothing. */
    private final Runnable beforeBarrier;

    private final Lookout lookout;
    private @Nullable Barriers barriers;
    private @Nullable Playback playback;
    private boolean sealed;
    /** Set once the last entry is in the log. */
    private boolean stopping;

    private boolean done;
    private boolean inputEnded;

    public Sequencer(
            Plan plan,
            Stage stage,
            InputLog log,
            List<Feed> feeds,
            Control control,
            Scheduler scheduler,
            Lookout lookout) {
        this.lookout = lookout;
        this.stage = stage;
        this.control = control;
        this.log = log;
        this.tables = new TableLoader(feeds, control, scheduler.newIdleStrategy(plan.idling()));
        this.beforeBarrier = this::takeInPublished;
        clock = new ClockWatch(log, plan.options(), plan.needsTicks(), feeds);
        live = feeds.stream().filter(feed -> !isBounded(feed)).toArray(Feed[]::new);
        bounded = feeds.stream()
                .filter(Sequencer::isBounded)
                .map(SourceFeed.class::cast)
                .toArray(SourceFeed[]::new);
        isBacktest = live.length == 0 && feeds.stream().anyMatch(feed -> feed.input.timed);
        readsClock =
                (plan.needsTicks() && !isBacktest && plan.options().replay().isEmpty())
                        || Arrays.stream(live).anyMatch(feed -> feed.input.watchesClock());
        ringSlots = plan.options().ringSlots();
    }

    /** Before it runs: makes it send barriers. */
    public void use(Barriers checkpoints) {
        barriers = checkpoints;
    }

    /** Before it runs: makes it read a recording. It then has no feeds. */
    public void use(Playback recording) {
        playback = recording;
    }

    /** Sends a barrier if one is due. Only between two entries. */
    public void serveBarrier() {
        if (barriers != null && barriers.isDue()) {
            barriers.send(beforeBarrier);
        }
    }

    @Override
    public int doWork() {
        int work = takeTurn();
        lookout.turned(work > 0);
        return work;
    }

    private int takeTurn() {
        serveBarrier();
        if (stopping) {
            tryToStop();
            return 0;
        }

        Control.Phase phase = control.phase();
        if (phase == Control.Phase.FAILED) {
            // Another thread failed it. Sealing the inputs now would journal their end, and a restart would believe it.
            throw new Abort();
        }
        if (phase != Control.Phase.RUNNING && !sealed) {
            sealed = true;
            Arrays.stream(live).forEach(Feed::seal);
        }
        if (readsClock) {
            clock.readClock();
        }
        if (tables.isLoading()) {
            return loadTables(phase);
        }
        int work = 0;
        for (Feed feed : live) {
            work += drain(feed, FRAMES_PER_TURN);
        }
        if (phase != Control.Phase.CLOSING) {
            work += playback == null ? readBounded() : playback.play(FRAMES_PER_TURN);
        }
        log.flush();
        stopIfOver(phase);
        return work;
    }

    /** Whether {@link #catchUp} has anything to do even when no publisher queues. */
    public boolean mustCatchUp() {
        return readsClock || tables.hasTables();
    }

    /** Before a row from the owner of an inline job: sequences all that other threads have queued, and the clock. */
    public void catchUp(PublisherFeed publishing) {
        if (readsClock) {
            clock.readClock();
        }
        if (tables.isLoading() && !publishing.input.isTable) {
            tables.complete();
        }
        drainPublishers(publishing);
    }

    private int loadTables(Control.Phase phase) {
        int work = tables.load();
        if (phase == Control.Phase.FINISHING) {
            tables.endPublishers();
        }
        log.flush();
        if (!tables.isLoading()) {
            return work + 1;
        }
        if (phase == Control.Phase.CLOSING && tables.mayStop()) {
            stop(false);
        }
        return work;
    }

    /** A checkpoint that was asked for covers the rows published so far. Like any others, they come after a reading of the clock. */
    private void takeInPublished() {
        if (readsClock && !stopping) {
            clock.readClock();
        }
        drainPublishers(null);
    }

    private void drainPublishers(@Nullable PublisherFeed except) {
        if (tables.isLoading() && !stopping) {
            tables.drainPublishers(except, ringSlots);
        }
        if (tables.isLoading()) {
            return;
        }
        for (Feed feed : live) {
            if (feed instanceof PublisherFeed && feed != except && !stopping) {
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
        if (barriers != null) {
            barriers.close();
        }
        stage.close();
    }

    @Override
    public String roleName() {
        return Plan.FIRST_STAGE;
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
        if (playback != null) {
            stopIfPlayed(playback, phase);
        } else if (phase == Control.Phase.CLOSING) {
            stop(liveEnded && boundedEnded);
        } else if (boundedEnded) {
            Arrays.stream(live).forEach(Feed::end);
            stop(true);
        }
    }

    private void stopIfPlayed(Playback recording, Control.Phase phase) {
        if (!recording.hasEnded() && phase != Control.Phase.CLOSING) {
            return;
        }
        List<Lane> lanes =
                log.inputs().stream().flatMap(input -> input.lanes.stream()).toList();
        if (recording.hasEnded() && (recording.finishes() || phase == Control.Phase.FINISHING)) {
            lanes.forEach(log::end);
        }
        stop(lanes.stream().allMatch(lane -> lane.ended));
    }

    private void stop(boolean atEndOfInput) {
        inputEnded = atEndOfInput;
        stopping = true;
        log.flush();
        tryToStop();
    }

    /** The sinks stay open until the last checkpoint is written, since it needs them to sync. */
    private void tryToStop() {
        if (barriers == null || barriers.tryLast()) {
            stage.stop(inputEnded);
            done = true;
        }
    }
}
