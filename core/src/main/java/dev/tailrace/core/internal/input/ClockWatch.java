package dev.tailrace.core.internal.input;

import dev.tailrace.core.internal.settings.JobSettings;
import dev.tailrace.core.internal.time.Times;
import java.util.List;
import java.util.function.LongSupplier;

/** Makes the decisions that depend on the clock, and puts each in the input log: ticks, idleness and clock watermarks. */
final class ClockWatch {
    private final InputLog log;
    private final LongSupplier clock;
    private final long interval;
    private final boolean ticks;
    private final Feed[] followers;
    /** The latest reading; it never goes back, whatever the clock does. */
    private long now = Times.START;

    private long nextTick = Times.START;

    ClockWatch(InputLog log, JobSettings options, boolean ticks, List<Feed> feeds) {
        this.followers = feeds.stream().filter(feed -> feed.input.clockLag >= 0).toArray(Feed[]::new);
        this.log = log;
        this.clock = options.clock();
        this.interval = options.tickInterval().toNanos();
        this.ticks = ticks;
    }

    /** Called before rows are sequenced, so the reading that it replaces is when the latest rows came. */
    void readClock() {
        for (Feed feed : followers) {
            noteFreshRows(feed);
        }
        advanceTo(clock.getAsLong());
    }

    /** Moves processing time on, by the clock or, in a backtest, by event time. */
    void advanceTo(long time) {
        now = Math.max(now, time);
        if (ticks && now >= nextTick && now != Times.START) {
            long step = stepOf(now);
            nextTick = Times.plus(step, interval);
            // After a restore the log may already be further on.
            if (step > log.clock()) {
                log.tick(step);
            }
        }
    }

    /**
     * Judges the lanes of a feed that has just been read empty. Only such a feed is judged, and by a reading taken
     * before it was read, so that time spent held up by a slow stage never counts as quiet.
     */
    void foundEmpty(Feed feed) {
        Input input = feed.input;
        for (int i = 0; i < feed.lanes().size(); i++) {
            Lane lane = feed.lanes().get(i);
            if (input.clockLag >= 0) {
                follow(lane, clockWatermark(input));
            }
            if (input.idleTimeout >= 0 && quietFor(lane) >= input.idleTimeout) {
                log.idle(lane);
            }
        }
    }

    private long stepOf(long time) {
        return Times.minus(time, Math.floorMod(time, interval));
    }

    private long clockWatermark(Input input) {
        return Times.minus(stepOf(now), input.clockLag);
    }

    /** A lane that has never said whether it is caught up is taken to be from its first row that is within the lag. */
    private void noteFreshRows(Feed feed) {
        for (int i = 0; i < feed.lanes().size(); i++) {
            Lane lane = feed.lanes().get(i);
            if (!lane.hasSaid && now != Times.START && latestBelievable(lane) > clockWatermark(feed.input)) {
                lane.saysCaughtUp = true;
            }
        }
    }

    /** A first row is held for want of a past to judge it by. Unless it lies in the future, the clock can vouch for it. */
    private long latestBelievable(Lane lane) {
        if (lane.latestTime != Times.START || lane.jumps == null) {
            return lane.latestTime;
        }
        long first = lane.jumps.firstTime();
        return first <= Times.plus(now, lane.input.jumpLimit) ? first : Times.START;
    }

    private void follow(Lane lane, long watermark) {
        if (lane.saysCaughtUp && watermark > lane.watermark) {
            log.clockWatermark(lane, watermark);
        }
    }

    private long quietFor(Lane lane) {
        long signs = lane.rows.own() + lane.signsOfLife;
        if (signs != lane.signsSeen) {
            lane.signsSeen = signs;
            lane.quiet = false;
        } else if (!lane.quiet) {
            lane.quiet = true;
            lane.quietSince = now;
        }
        return lane.quiet ? now - lane.quietSince : -1;
    }
}
