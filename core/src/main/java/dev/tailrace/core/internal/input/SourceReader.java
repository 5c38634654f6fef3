package dev.tailrace.core.internal.input;

import static java.util.Objects.requireNonNull;

import dev.tailrace.core.internal.control.Control;
import dev.tailrace.core.internal.control.Task;
import dev.tailrace.core.internal.control.TaskThread;
import dev.tailrace.core.internal.ring.FrameWriter;
import dev.tailrace.core.internal.settings.JobSettings;
import dev.tailrace.core.internal.words.WordBuffer;
import dev.tailrace.core.io.Source;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Opens, polls and closes one source, and names it in failures. */
final class SourceReader implements Task {
    private final Source source;
    private final String input;
    private final SourceOutput output;
    private final Control control;
    private volatile boolean stopping;
    private boolean exhausted;
    private boolean madeProgress;
    private boolean open;

    SourceReader(Source source, Input input, FrameWriter frames, JobSettings options, Control control) {
        this.source = source;
        this.input = input.name;
        this.output = new SourceOutput(input, frames, options.maxRowBytes(), source.blocking() && !source.bounded());
        this.control = control;
    }

    /** Returns the names of the splits that the source starts with. */
    List<String> open() {
        open = true;
        try {
            source.open(output);
            return output.opened();
        } catch (Throwable e) {
            throw control.fail("to open the source of '" + input + "'", e);
        }
    }

    /** Asks for no more polls, and interrupts the one that {@code thread} may be blocked in. Any thread may call. */
    synchronized void stop(@Nullable TaskThread thread) {
        boolean first = !stopping;
        stopping = true;
        if (first && thread != null) {
            thread.interrupt();
        }
    }

    /** For a source that had ended before the restart, and so is not opened. */
    void skip() {
        exhausted = true;
    }

    @Nullable
    WordBuffer position() {
        return output.position();
    }

    boolean madeProgress() {
        return madeProgress;
    }

    @Override
    public int doWork() {
        try {
            Source.Progress progress = requireNonNull(source.poll(output), "poll returned null");
            exhausted = progress == Source.Progress.ENDED;
            madeProgress = progress != Source.Progress.NOTHING;
            output.polled(exhausted);
        } catch (Throwable e) {
            // Sources report an interrupt in many ways, and none matters once the job wants no more.
            if (!stopping || e instanceof Error) {
                throw control.fail("in the source of '" + input + "'", e);
            }
            output.handOver();
        }
        return madeProgress ? 1 : 0;
    }

    @Override
    public boolean isDone() {
        return exhausted || stopping;
    }

    @Override
    public void onClose() {
        synchronized (this) {
            stopping = true; // No interrupt is sent from here on.
        }
        if (open) {
            open = false;
            boolean interrupted = Thread.interrupted();
            try {
                source.close();
            } catch (Throwable e) {
                control.fail("to close the source of '" + input + "'", e);
            }
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    @Override
    public String roleName() {
        return "source-" + input;
    }
}
