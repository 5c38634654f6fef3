package dev.tailrace.core.internal.runtime;

import static java.util.Objects.requireNonNull;

import dev.tailrace.core.internal.control.Scheduler;
import dev.tailrace.core.internal.plan.Graph;
import dev.tailrace.core.internal.plan.Node;
import dev.tailrace.core.internal.plan.Plan;
import dev.tailrace.core.internal.recovery.MemoryCheckpoint;
import dev.tailrace.core.internal.settings.Holders;
import dev.tailrace.core.internal.settings.JobSettings;
import dev.tailrace.core.io.OutputMode;
import dev.tailrace.core.io.Sink;
import dev.tailrace.core.io.SinkContext;
import dev.tailrace.core.job.Idling;
import dev.tailrace.core.job.Job;
import dev.tailrace.core.job.JobOptions;
import dev.tailrace.core.job.JobState;
import dev.tailrace.core.row.Row;
import java.util.function.Consumer;

/**
 * Gets a pipeline's code compiled by running it in scratch jobs. Jobs of one pipeline share its clones, and so their compiled code.
 *
 * <p>The JIT throws code away when it takes a path that it has never seen. So there are several jobs, each with its own start and
 * end, and their sinks are of three classes, after which the call to a sink is compiled for any class.
 */
public final class WarmUp {
    private static final int ROUNDS = 6;

    private WarmUp() {}

    public static void run(Graph graph, JobOptions given, Consumer<Job> feed) {
        JobSettings real = Holders.settings(given);
        JobOptions options = scratch(real);
        for (int i = 0; i < ROUNDS; i++) {
            int round = i;
            try (Job job = Launcher.start(
                    () -> new Plan(graph, options, false, sink -> standIn(sink, round)),
                    Scheduler.of(real.threadFactory()))) {
                endTablesWithSources(graph, real, job);
                feed.accept(job);
                if (real.checkpoints().isPresent() && job.state() == JobState.RUNNING) {
                    job.checkpoint();
                }
            }
        }
    }

    /** The feed knows nothing of them, and every other input would wait for their end. */
    private static void endTablesWithSources(Graph graph, JobSettings real, Job job) {
        for (Node node : graph.nodes()) {
            if (node instanceof Node.Input input
                    && input.isTable()
                    && real.sources().containsKey(input.name())) {
                job.publisher(requireNonNull(input.name())).end();
            }
        }
    }

    /** What shapes the path of a row, with no sources and nothing on disk. */
    private static JobOptions scratch(JobSettings real) {
        JobOptions.Builder options = JobOptions.builder()
                .parallelism(real.parallelism())
                .ringSlots(real.ringSlots())
                .maxRowBytes(real.maxRowBytes())
                .idling(Idling.valueOf(real.idlingName()))
                .threadFactory(real.threadFactory())
                .closeTimeout(real.closeTimeout())
                .clock(real.clock())
                .tickInterval(real.tickInterval())
                .sampleLatency(real.latencySampling())
                .divertBadRecords(record -> {});
        if (real.isInline()) {
            options.inline();
        }
        real.sinks().forEach(options::sink);
        real.publishers().forEach((input, names) -> options.publishers(input, names.toArray(String[]::new)));
        real.checkpoints().ifPresent(settings -> options.checkpoints(MemoryCheckpoint.options(settings.journal)));
        return options.build();
    }

    private static Sink standIn(Sink real, int round) {
        OutputMode mode = real.mode() == OutputMode.COMPLETE ? OutputMode.RETRACT : real.mode();
        return switch (round % 3) {
            case 0 -> new Discard(mode, real.blocking());
            case 1 ->
                new Discard(mode, real.blocking()) {
                    @Override
                    public void flush(SinkContext context) {}
                };
            default ->
                new Discard(mode, real.blocking()) {
                    @Override
                    public void endOfChange(SinkContext context) {}
                };
        };
    }

    private static class Discard implements Sink {
        private final OutputMode mode;
        private final boolean blocking;

        Discard(OutputMode mode, boolean blocking) {
            this.mode = mode;
            this.blocking = blocking;
        }

        @Override
        public OutputMode mode() {
            return mode;
        }

        @Override
        public boolean blocking() {
            return blocking;
        }

        @Override
        public void write(Row row, SinkContext context) {}
    }
}
