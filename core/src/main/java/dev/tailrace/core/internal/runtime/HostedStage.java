package dev.tailrace.core.internal.runtime;

import dev.tailrace.core.internal.control.Control;
import dev.tailrace.core.internal.control.Scheduler;
import dev.tailrace.core.internal.input.PublisherFeed;
import dev.tailrace.core.internal.input.Sequencer;
import dev.tailrace.core.internal.plan.Plan;
import dev.tailrace.core.internal.plan.Port;
import dev.tailrace.core.internal.plan.Receiver;
import dev.tailrace.core.internal.recovery.JobParts;
import dev.tailrace.core.internal.stage.Guards;
import java.util.List;
import java.util.function.Function;

/** A {@linkplain Plan#part part of a plan} that another engine drives, on one thread. Only a source that blocks gets another. */
public final class HostedStage {
    private final Assembly assembly;

    /** The consumers that its streams have outside it are {@code beyond}. */
    public HostedStage(Plan part, Function<Port, List<Receiver>> beyond) {
        assembly = new Assembly(
                part, new Control(part.name()), Scheduler.of(part.options().threadFactory()), Guards.NONE, beyond);
    }

    public JobParts parts() {
        return assembly.parts();
    }

    /** To be run only if the part has an input. */
    public Sequencer sequencer() {
        return assembly.sequencer;
    }

    public PublisherFeed publisher(String input) {
        return assembly.publisher(input, null);
    }

    /** Follows the loading of any state. */
    public void open() {
        assembly.openSources();
        assembly.openStages();
        assembly.launchSources();
    }

    public void close() {
        assembly.sequencer.onClose();
        assembly.crew.leave();
        assembly.crew.windUp();
    }
}
