package dev.tailrace.core.internal.recovery;

import static java.util.Objects.requireNonNull;

import dev.tailrace.core.internal.control.Control;
import dev.tailrace.core.internal.plan.Plan;
import dev.tailrace.core.internal.plan.ReplySink;
import dev.tailrace.core.internal.plan.SinkSession;
import dev.tailrace.core.io.ResultNumber;
import dev.tailrace.core.io.SequencedSink;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/** Squares what a job's exactly-once sinks hold with what the job will give. */
public final class OutputNumbers {
    private final Plan plan;
    private final Control control;
    private final Map<SinkSession, ResultNumber> held = new LinkedHashMap<>();
    private final Set<SinkSession> writtenByAnother = new HashSet<>();
    private final String wayOut;
    private boolean openedEpoch;

    /** Asks each sink, which must be open, what it holds. */
    public OutputNumbers(Plan plan, Control control) {
        this(plan, control, "go on with acceptNewEpoch()");
    }

    /** The way out is what a user can do about a sink that cannot be squared. */
    public OutputNumbers(Plan plan, Control control, String wayOut) {
        this.wayOut = wayOut;
        this.plan = plan;
        this.control = control;
        for (SinkSession output : plan.sessions()) {
            if (output.sink() instanceof SequencedSink sink) {
                try {
                    held.put(output, requireNonNull(sink.last(output)));
                    if (sink.lastOrigin().orElse(output.origin()) != output.origin()) {
                        writtenByAnother.add(output);
                    }
                } catch (Exception e) {
                    throw control.fail("to learn what the sink of '" + output.output() + "' holds", e);
                }
            }
        }
    }

    /** For a job that cannot know what it gave before: a sink that holds anything gets a new epoch. */
    public void startAfresh() {
        held.forEach((output, last) -> {
            if (last.epoch() != 0) {
                openEpoch(output);
            }
        });
    }

    /** Starts a new epoch for every output, since the same numbers would now mean other results. */
    void openAllEpochs() {
        plan.sessions().forEach(this::openEpoch);
    }

    /** For when input has been lost: a plain sink cannot say which numbers it has seen, and must not get them anew. */
    void openEpochsOfPlainSinks() {
        plan.sessions().stream()
                .filter(output -> !held.containsKey(output) && !(output.sink() instanceof ReplySink.Mailbox))
                .forEach(this::openEpoch);
    }

    boolean openedEpoch() {
        return openedEpoch;
    }

    /** Before the replay: deals with sinks that have lost results, or that another job has written to. */
    public void beforeReplay(boolean acceptsNewEpoch, Report report) {
        held.forEach((output, last) -> {
            long holds = heldInEpoch(output);
            if (last.epoch() > output.epoch() || (holds > 0 && !output.resumed())) {
                mismatch(
                        output,
                        acceptsNewEpoch,
                        report,
                        "holds results up to %d of epoch %d, which no checkpoint here knows of"
                                .formatted(last.sequence(), last.epoch()));
            } else if (holds > 0 && writtenByAnother.contains(output)) {
                mismatch(
                        output,
                        acceptsNewEpoch,
                        report,
                        "holds results up to %d of epoch %d that another job wrote under the same name"
                                .formatted(holds, last.epoch()));
            } else if (holds < output.sequence()) {
                mismatch(
                        output,
                        acceptsNewEpoch,
                        report,
                        "lacks results %d to %d of epoch %d, which are older than the checkpoint and cannot be given again"
                                .formatted(holds + 1, output.sequence(), output.epoch()));
            }
            output.skipUpTo(heldInEpoch(output));
        });
    }

    /** After the replay, unless reading the sources again will give the same results: deals with sinks that are ahead. */
    public void afterReplay(boolean acceptsNewEpoch, Report report) {
        for (SinkSession output : held.keySet()) {
            if (heldInEpoch(output) > output.sequence()) {
                mismatch(
                        output,
                        acceptsNewEpoch,
                        report,
                        "holds results %d to %d of epoch %d, which the journal does not reproduce"
                                .formatted(output.sequence() + 1, heldInEpoch(output), output.epoch()));
            }
        }
    }

    private long heldInEpoch(SinkSession output) {
        ResultNumber last = requireNonNull(held.get(output));
        return last.epoch() == output.epoch() ? last.sequence() : 0;
    }

    private void mismatch(SinkSession output, boolean accepted, Report report, String what) {
        String sink = "The sink of '%s' %s.".formatted(output.output(), what);
        if (!accepted) {
            throw control.fail("to start. %s Give it the files that it had, or %s.".formatted(sink, wayOut), null);
        }
        openEpoch(output);
        report.warn("%s It goes on in epoch %d.".formatted(sink, output.epoch()));
    }

    private void openEpoch(SinkSession output) {
        long last = held.getOrDefault(output, ResultNumber.NONE).epoch();
        output.resume(new ResultNumber(Math.max(output.epoch(), last) + 1, 0));
        openedEpoch = true;
    }
}
