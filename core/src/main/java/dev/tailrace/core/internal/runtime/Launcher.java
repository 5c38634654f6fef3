package dev.tailrace.core.internal.runtime;

import dev.tailrace.core.internal.control.Control;
import dev.tailrace.core.internal.control.Scheduler;
import dev.tailrace.core.internal.plan.Graph;
import dev.tailrace.core.internal.plan.Plan;
import dev.tailrace.core.internal.recovery.Durability;
import dev.tailrace.core.internal.recovery.OutputNumbers;
import dev.tailrace.core.internal.recovery.Replay;
import dev.tailrace.core.internal.recovery.Report;
import dev.tailrace.core.internal.recovery.Startable;
import dev.tailrace.core.internal.settings.Holders;
import dev.tailrace.core.internal.settings.JobSettings;
import dev.tailrace.core.internal.stage.Guards;
import dev.tailrace.core.job.Job;
import dev.tailrace.core.job.JobOptions;
import dev.tailrace.core.job.Recovery;
import java.util.ArrayDeque;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Starts jobs: afresh, from their checkpoints, or on a recorded journal. */
public final class Launcher {
    private Launcher() {}

    public static Job start(Graph graph, JobOptions options) {
        return start(graph, options, Scheduler.of(Holders.settings(options).threadFactory()));
    }

    public static Job start(Graph graph, JobOptions options, Scheduler scheduler) {
        return start(() -> new Plan(graph, options, true), scheduler);
    }

    static Job start(Supplier<Plan> plans, Scheduler scheduler) {
        // Mistakes in the plan come out here, before any storage is touched.
        Plan first = plans.get();
        JobSettings options = first.options();
        ArrayDeque<Plan> unused = new ArrayDeque<>(List.of(first));
        Startable.Builder builder = (control, guards) ->
                new Assembly(unused.isEmpty() ? plans.get() : unused.pop(), control, scheduler, guards);
        if (options.checkpoints().isPresent()) {
            Durability durability = Durability.open(first.name(), options, scheduler);
            Assembly parts = (Assembly) durability.start(builder);
            parts.sequencer.use(durability.checkpointer());
            parts.crew.closeLastly(durability::close);
            return launch(parts, durability, durability.report(), () -> {});
        }
        if (options.replay().isPresent()) {
            Replay replay = Replay.open(first.name(), options, scheduler, builder);
            Assembly parts = (Assembly) replay.job();
            parts.sequencer.use(replay);
            parts.crew.closeLastly(replay::close);
            return launch(parts, null, replay.report(), () -> {});
        }
        Assembly parts = (Assembly) builder.build(new Control(first.name()), Guards.NONE);
        return launch(parts, null, new Report(warning -> {}), () -> {
            // Sources first, so that a missing input file leaves the output alone.
            parts.openSources();
            parts.openStages();
            new OutputNumbers(parts.plan, parts.control).startAfresh();
        });
    }

    public static Recovery dryRun(Graph graph, JobOptions options) {
        return Durability.dryRun(new Plan(graph, options, false));
    }

    private static Job launch(Assembly parts, @Nullable Durability durability, Recovery recovery, Runnable open) {
        try {
            open.run();
            parts.launch();
        } catch (Throwable e) {
            parts.control.fail("to start", e);
            parts.abandon();
            throw parts.control.failure();
        }
        return parts.plan.options().isInline()
                ? new InlineJob(parts, durability, recovery)
                : new ThreadedJob(parts, durability, recovery);
    }
}
