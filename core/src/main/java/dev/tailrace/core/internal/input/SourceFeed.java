package dev.tailrace.core.internal.input;

import dev.tailrace.core.internal.control.Abort;
import dev.tailrace.core.internal.control.Control;
import dev.tailrace.core.internal.control.Sampler;
import dev.tailrace.core.internal.control.Scheduler;
import dev.tailrace.core.internal.control.TaskThread;
import dev.tailrace.core.internal.control.Waiter;
import dev.tailrace.core.internal.plan.Plan;
import dev.tailrace.core.internal.ring.FrameBuffer;
import dev.tailrace.core.internal.ring.FrameReader;
import dev.tailrace.core.internal.ring.Frames;
import dev.tailrace.core.internal.ring.Pressure;
import dev.tailrace.core.internal.ring.Ring;
import dev.tailrace.core.internal.row.Rows;
import dev.tailrace.core.internal.settings.JobSettings;
import dev.tailrace.core.internal.time.Times;
import dev.tailrace.core.internal.words.WordBuffer;
import dev.tailrace.core.internal.words.Words;
import dev.tailrace.core.io.Source;
import dev.tailrace.core.job.Idling;
import dev.tailrace.core.row.Row;
import java.util.ArrayList;
import java.util.List;
import org.agrona.concurrent.IdleStrategy;
import org.jspecify.annotations.Nullable;

/** The sequencer's end of one source, which it polls itself unless the source has a thread of its own. */
public final class SourceFeed extends Feed {
    /** How long a stopping job waits for a source that is blocked and ignores its interrupt. */
    private static final long GRACE_NANOS = 1_000_000_000;

    private final SourceReader reader;
    private final FrameReader frames;
    private final @Nullable TaskThread thread;
    private final Scheduler scheduler;
    private final boolean bounded;
    private final Row splitName = Rows.blank(SourceOutput.SPLIT_NAME);
    private final Row rejected = Rows.blank(RejectedRecord.SCHEMA);
    private final WordBuffer position = Words.newBuffer();
    private final Control control;
    private final Repeats repeats;
    private final @Nullable Ring ring;
    private final Sampler sampler;
    /** The lane of each split, by the number that the source's frames have for it. */
    private final List<Lane> splits = new ArrayList<>();

    private List<String> firstSplits = List.of();
    private @Nullable WordBuffer chosenStart;
    private boolean sealed;
    /** Once sealed: since when the source has given nothing. Time spent behind a slow stage is not its fault. */
    private long silentSince;

    public SourceFeed(
            Input input, Source source, InputLog log, JobSettings options, Control control, Scheduler scheduler) {
        super(input, log);
        this.scheduler = scheduler;
        this.bounded = source.bounded();
        this.control = control;
        this.sampler = new Sampler(options.latencySampling(), scheduler);
        this.repeats = new Repeats(input, bounded);
        if (source.blocking() && !options.isInline()) {
            ring = new Ring(
                    options.ringSlots(),
                    new Pressure(control.job(), "source " + input.name, Plan.FIRST_STAGE, scheduler));
            IdleStrategy pause = scheduler.newIdleStrategy(Idling.BACK_OFF);
            Waiter waiter = work -> {
                if (control.phase().compareTo(Control.Phase.SEALED) >= 0) {
                    throw new Abort();
                }
                pause.idle(work);
            };
            frames = ring.reader();
            reader = new SourceReader(source, input, ring.writer(waiter), options, control);
            thread = new TaskThread(reader, control, scheduler, Idling.BACK_OFF, () -> {});
        } else {
            FrameBuffer buffer = new FrameBuffer();
            ring = null;
            frames = buffer;
            reader = new SourceReader(source, input, buffer, options, control);
            thread = null;
        }
    }

    /** Opens the source at the input's position. */
    public void open() {
        if (input.exhausted) {
            reader.skip();
            return;
        }
        firstSplits = reader.open();
        if (bounded || reader.position() != null) {
            repeats.expect();
        }
        WordBuffer start = reader.position();
        if (start != null && Words.length(input.position) == 0 && repeats.left() == 0) {
            // A source may choose where to begin, such as the latest record, and must begin there again after a
            // restart.
            // The run's first checkpoint comes before any entry, and with no journal it is the only record of the
            // choice.
            Words.copy(start, input.position);
            chosenStart = start;
        }
    }

    /** Makes the splits that the source declared hold the watermark, before the job's first row. */
    public void declareSplits() {
        firstSplits.forEach(name -> splits.add(log.open(input, name)));
        if (input.exhausted) {
            end();
        } else if (chosenStart != null) {
            log.position(input, chosenStart);
        }
    }

    /** The source's own thread, if it has one. */
    public @Nullable TaskThread thread() {
        return thread;
    }

    /** Closes the source, on a thread that may: its own, once that has started. */
    public void closeSource() {
        reader.onClose();
    }

    /** Ends the reading when the job is over. */
    void close() {
        if (thread == null) {
            closeSource();
        } else {
            reader.stop(thread);
        }
    }

    @Override
    public @Nullable Ring ring() {
        return ring;
    }

    boolean isBounded() {
        return bounded;
    }

    /** Whether a frame is at hand, after polling the source once if none was. */
    boolean hasFrame() {
        if (hasNewFrame()) {
            return true;
        }
        if (thread == null && !reader.isDone()) {
            reader.doWork();
        }
        return hasNewFrame();
    }

    private boolean hasNewFrame() {
        while (repeats.left() > 0 && frames.hasFrame() && dropsFrame()) {
            frames.advance();
            frames.release();
        }
        return frames.hasFrame() && (repeats.left() == 0 || !repeats.wouldDrop(frameType(), frameLane()));
    }

    private boolean dropsFrame() {
        if (frameType() == Frames.EXHAUSTED) {
            throw control.fail(
                    "to resume input '%s': its source ended %d rows short of where the job had got to. Give it the input that it had."
                            .formatted(input.name, repeats.left()),
                    null);
        }
        return repeats.drop(frameType(), frameLane());
    }

    private int frameType() {
        return Frames.type(frames.header());
    }

    /** Null for a frame that is about the whole source. */
    private @Nullable Lane frameLane() {
        return switch (frameType()) {
            case Frames.OPEN, Frames.REJECT, Frames.POSITION, Frames.EXHAUSTED -> null;
            default -> splits.get(Frames.channel(frames.header()));
        };
    }

    /** The event time of the frame at hand. Anything but a row with a time counts as earliest. */
    long frameTime() {
        return frameType() == Frames.ROW
                ? splits.get(Frames.channel(frames.header())).timeOf(frames.words(), frames.at())
                : Times.START;
    }

    /** Sequences the frame at hand. */
    void apply() {
        int type = frameType();
        int split = Frames.channel(frames.header());
        switch (type) {
            case Frames.ROW -> {
                upcoming.beforeRow(frames);
                frames.show(1, view);
                long stamp = sampler.stamp(1);
                log.row(splits.get(split), view);
                log.stamp(stamp);
            }
            case Frames.OPEN -> {
                frames.show(1, splitName);
                splits.add(log.open(input, splitName.getString(SourceOutput.NAME)));
            }
            case Frames.REJECT -> {
                frames.show(1, rejected);
                log.reject(input, rejected);
            }
            case Frames.POSITION -> {
                frames.show(1, position);
                log.position(input, position);
            }
            case Frames.EXHAUSTED -> end();
            default -> applySignal(type, splits.get(split), frames.word(1));
        }
        frames.advance();
    }

    void release() {
        frames.release();
    }

    /** Whether the last poll found work, even if it gave no frame. */
    boolean isBusy() {
        return thread == null && !reader.isDone() && reader.madeProgress();
    }

    @Override
    List<Lane> lanes() {
        return input.lanes;
    }

    @Override
    void end() {
        if (!input.exhausted) {
            log.exhausted(input);
        }
        super.end();
    }

    @Override
    int drain(int limit) {
        int count = 0;
        for (; count < limit && hasFrame(); count++) {
            apply();
        }
        release();
        if (sealed && count > 0) {
            silentSince = scheduler.nanoTime();
        }
        return count == 0 && isBusy() ? limit : count;
    }

    @Override
    void seal() {
        if (!sealed) {
            sealed = true;
            silentSince = scheduler.nanoTime();
            reader.stop(thread);
        }
    }

    @Override
    boolean isDrained() {
        boolean writerGone = thread == null || thread.hasEnded() || scheduler.nanoTime() - silentSince > GRACE_NANOS;
        return writerGone && !frames.hasFrame();
    }

    @Override
    boolean hasEnded() {
        return input.exhausted;
    }
}
