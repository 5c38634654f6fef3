package dev.tailrace.operators.test;

import static java.util.Objects.requireNonNull;

import dev.tailrace.core.internal.plan.Graph;
import dev.tailrace.core.internal.plan.Graphs;
import dev.tailrace.core.internal.plan.Shape;
import dev.tailrace.core.internal.recovery.MemoryCheckpoint;
import dev.tailrace.core.internal.runtime.SteppedJob;
import dev.tailrace.core.internal.settings.Holders;
import dev.tailrace.core.internal.settings.JobSettings;
import dev.tailrace.core.io.OutputMode;
import dev.tailrace.core.io.Sink;
import dev.tailrace.core.job.Job;
import dev.tailrace.core.job.JobFailedException;
import dev.tailrace.core.job.JobMetrics;
import dev.tailrace.core.job.JobOptions;
import dev.tailrace.core.job.Publisher;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.RowBuilder;
import dev.tailrace.core.row.Schema;
import dev.tailrace.operators.Pipeline;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Runs a pipeline as it is, one step at a time, on the caller's thread and with a clock that only the test moves.
 *
 * <pre>{@code
 * TestJob.of(pipeline).restoringAfterEveryStep()
 *     .publish("trades", 5L, "AAPL", 100)
 *     .watermark(59).expectNothing("volumes")
 *     .watermark(60).expect("volumes", row("AAPL", 100))
 *     .expectNoState();
 * }</pre>
 *
 * <p>Settings come first: the job starts at the first step or check. A failed check throws {@code AssertionError}, and a
 * failure of the job {@link JobFailedException}. A row that is used after its callback has returned fails. Times are
 * nanoseconds since the epoch. For one thread; it need be closed only if a sink of yours must be.
 */
public final class TestJob implements AutoCloseable {
    private final Graph graph;
    private final Map<String, Shape> outputs;
    private final JobOptions.Builder options = JobOptions.builder();
    private final Map<String, OutputMode> modes = new HashMap<>();
    private final Map<String, Duration> intervals = new HashMap<>();
    private final Map<String, Recorder> recorders = new HashMap<>();
    private final Set<String> ended = new HashSet<>();
    private boolean restoring;
    private long now;
    private @Nullable SteppedJob running;

    private TestJob(Graph graph) {
        this.graph = graph;
        this.outputs = Graphs.namedOutputs(graph);
    }

    /** A test of this pipeline, which records each of its named outputs. */
    public static TestJob of(Pipeline pipeline) {
        return new TestJob(Graphs.of(pipeline));
    }

    /** Does a {@link #restore()} after every step. No result may change. */
    public TestJob restoringAfterEveryStep() {
        return restoringAfterEveryStep(true);
    }

    /** For a test that runs both ways. */
    public TestJob restoringAfterEveryStep(boolean restores) {
        checkNotStarted("restoringAfterEveryStep");
        restoring = restores;
        return this;
    }

    /** Sets the time at which the clock starts, 0 by default. */
    public TestJob startingAt(long epochNanos) {
        checkNotStarted("startingAt");
        now = epochNanos;
        return this;
    }

    /** Records an output in this mode. The default is {@link OutputMode#RETRACT}, the full changelog. */
    public TestJob mode(String output, OutputMode mode) {
        checkNotStarted("mode");
        if (mode == OutputMode.COMPLETE) {
            throw new IllegalArgumentException("Complete mode needs an interval. Use complete(output, interval).");
        }
        modes.put(checkKnown(output), requireNonNull(mode));
        intervals.remove(output);
        return this;
    }

    /** Records an output in complete mode. Its {@link #table} is then the one that was sent last. */
    public TestJob complete(String output, Duration interval) {
        checkNotStarted("complete");
        modes.put(checkKnown(output), OutputMode.COMPLETE);
        intervals.put(output, requireNonNull(interval));
        return this;
    }

    /** Binds a sink of your own, in place of the recording. Each restore closes it and opens it again. */
    public TestJob sink(String output, Sink sink) {
        checkNotStarted("sink");
        options.sink(checkKnown(output), sink);
        return this;
    }

    /** Changes the job's options, such as its tick interval. Its threads, clock, feeds and storage are the kit's. */
    public TestJob options(Consumer<JobOptions.Builder> changes) {
        checkNotStarted("options");
        changes.accept(options);
        return this;
    }

    /** A builder for the rows of an input. */
    public RowBuilder newRow(String input) {
        return job().publisher(input).newRow();
    }

    /** Publishes the row, and clears the builder. */
    public TestJob publish(String input, RowBuilder row) {
        return step(input, publisher -> publisher.publish(row));
    }

    /** Publishes one record or {@code Row}, matched to the columns by name, or values as {@link TestRow} takes them. */
    public TestJob publish(String input, @Nullable Object... values) {
        return publish(input, rowOf(input, values));
    }

    /** Withdraws a row of a changelog, or from an input with {@code upsertBy} the row with this key, and clears the builder. */
    public TestJob delete(String input, RowBuilder row) {
        return step(input, publisher -> publisher.delete(row));
    }

    /** As {@link Publisher#delete(Record)}. */
    public TestJob delete(String input, Record value) {
        return step(input, publisher -> publisher.delete(value));
    }

    /** Withdraws a whole row, given as for {@code publish}. */
    public TestJob delete(String input, @Nullable Object... values) {
        return delete(input, rowOf(input, values));
    }

    /** Replaces a row of a changelog in one change. Each is a {@link TestRow}, a {@code Row} or a record. */
    public TestJob update(String input, Object before, Object after) {
        return step(
                input,
                publisher -> publisher.update(rowOf(input, new Object[] {before}), rowOf(input, new Object[] {after})));
    }

    /** As {@link Publisher#heartbeat}. */
    public TestJob heartbeat(String input, long epochNanos) {
        return step(input, publisher -> publisher.heartbeat(epochNanos));
    }

    /** Moves the watermark of every input that has not ended. */
    public TestJob watermark(long epochNanos) {
        for (String input : graph.inputNames()) {
            if (!ended.contains(input)) {
                job().publisher(input).watermark(epochNanos);
            }
        }
        return settle();
    }

    /** Moves the watermark of one input. */
    public TestJob watermark(String input, long epochNanos) {
        return step(input, publisher -> publisher.watermark(epochNanos));
    }

    /** Stops an input from holding the watermark back, until its next row or watermark. */
    public TestJob idle(String input) {
        return step(input, Publisher::idle);
    }

    /** Moves the clock on to this time, in one jump. */
    public TestJob clock(long epochNanos) {
        if (epochNanos < now) {
            throw new IllegalArgumentException(
                    "The clock is at %d and cannot go back to %d. Set its start with startingAt."
                            .formatted(now, epochNanos));
        }
        started();
        now = epochNanos;
        return settle();
    }

    /** Moves the clock on by this much, in one jump. */
    public TestJob clock(Duration later) {
        return clock(Math.addExact(now, later.toNanos()));
    }

    /** Ends one input. The job finishes with the last. */
    public TestJob end(String input) {
        step(input, Publisher::end);
        ended.add(input);
        return this;
    }

    /** Does anything else that a publisher can, as one step. The publisher is valid only during the call. */
    public TestJob step(String input, Consumer<Publisher> action) {
        action.accept(job().publisher(input));
        return settle();
    }

    /** Ends every input, which fires all that is open. */
    public TestJob finish() {
        job().finish();
        return this;
    }

    /** Takes a checkpoint in the stored format, closes the job, and goes on in a new one restored from it. */
    public TestJob restore() {
        if (job().isDone()) {
            throw new IllegalStateException("The job has ended, so there is none to restore.");
        }
        started().restore();
        return this;
    }

    /** Checks the rows since the last look at an output. Each is a {@link TestRow}, a {@code Row}, or a record. */
    public TestJob expect(String output, Object... rows) {
        return expect(output, Arrays.asList(rows));
    }

    public TestJob expect(String output, List<?> rows) {
        compare("Output", output, rows, take(output)).checkInOrder();
        return this;
    }

    /** As {@link #expect(String, Object...)}, whatever their order. */
    public TestJob expectInAnyOrder(String output, Object... rows) {
        return expectInAnyOrder(output, Arrays.asList(rows));
    }

    public TestJob expectInAnyOrder(String output, List<?> rows) {
        compare("Output", output, rows, take(output)).checkInAnyOrder();
        return this;
    }

    /** Checks that no row has come since the last look at an output. */
    public TestJob expectNothing(String output) {
        return expect(output, List.of());
    }

    /** Checks the output's {@link #table}, in any order. */
    public TestJob expectTable(String output, Object... rows) {
        return expectTable(output, Arrays.asList(rows));
    }

    public TestJob expectTable(String output, List<?> rows) {
        compare("The table of output", output, rows, table(output)).checkInAnyOrder();
        return this;
    }

    /** Checks that no step holds any entry of state. A timer is one. */
    public TestJob expectNoState() {
        List<String> holders = metrics().operators().stream()
                .filter(step -> step.stateEntries() > 0)
                .map(step -> "%d in '%s'".formatted(step.stateEntries(), step.name()))
                .toList();
        if (!holders.isEmpty()) {
            throw new AssertionError("Entries of state are left: " + String.join(", ", holders) + ".");
        }
        return this;
    }

    /** The rows since the last look at an output, with their change kinds. This is a look too. */
    public List<Row> take(String output) {
        return recorder(output).take();
    }

    /** As {@link #take}, for an output in complete mode: each table since the last look, empty ones too. */
    public List<List<Row>> takeTables(String output) {
        if (!intervals.containsKey(checkKnown(output))) {
            throw new IllegalArgumentException(
                    "Output '%s' is not in complete mode. Set that with complete(output, interval).".formatted(output));
        }
        return recorder(output).takeTables();
    }

    /** The table that all the output's rows so far describe, as inserts. This does not count as a look. */
    public List<Row> table(String output) {
        return recorder(output).table();
    }

    /** The counters since the start of the test, through every restore. */
    public JobMetrics metrics() {
        return job().metrics();
    }

    /** Closes the sinks, and fires nothing. */
    @Override
    public void close() {
        if (running != null) {
            running.job().close();
        }
    }

    private RowBuilder rowOf(String input, @Nullable Object[] values) {
        return WrittenRows.fill(newRow(input).schema(), values);
    }

    private TestJob settle() {
        letTimePass(job());
        return restoring && !job().isDone() ? restore() : this;
    }

    /** The first round sees what a step has sent. The second finds its input quiet, which starts the idle timeout. */
    private static void letTimePass(Job job) {
        job.poll();
        job.poll();
    }

    private Job job() {
        return started().job();
    }

    private SteppedJob started() {
        if (running == null) {
            running = new SteppedJob(graph, completeOptions());
            letTimePass(running.job());
        }
        return running;
    }

    private JobOptions completeOptions() {
        JobSettings given = Holders.settings(options.build());
        if (!given.sources().isEmpty()
                || !given.publishers().isEmpty()
                || given.replay().isPresent()
                || given.checkpoints().isPresent()) {
            throw new IllegalArgumentException("A TestJob feeds each input itself and keeps its own checkpoints. "
                    + "Drop the sources, publishers, replay and checkpoints from its options.");
        }
        outputs.forEach((output, stream) -> {
            if (!given.sinks().containsKey(output)) {
                Recorder recorder = new Recorder(output, stream, modes.getOrDefault(output, OutputMode.RETRACT));
                recorders.put(output, recorder);
                Duration interval = intervals.get(output);
                options.sink(output, interval == null ? recorder : recorder.complete(interval));
            }
        });
        return options.inline()
                .checkRowLifetimes()
                .clock(() -> now)
                .checkpoints(MemoryCheckpoint.options())
                .build();
    }

    private RowComparison compare(String what, String output, List<?> expected, List<Row> actual) {
        Schema schema = recorder(output).schema();
        List<Row> rows =
                expected.stream().map(row -> WrittenRows.expected(schema, row)).toList();
        return new RowComparison("%s '%s'".formatted(what, output), schema, rows, actual);
    }

    private Recorder recorder(String output) {
        started();
        Recorder recorder = recorders.get(checkKnown(output));
        if (recorder == null) {
            throw new IllegalArgumentException(
                    "Output '%s' goes to a sink of your own, so it is not recorded. Ask that sink.".formatted(output));
        }
        return recorder;
    }

    private String checkKnown(String output) {
        if (!outputs.containsKey(output)) {
            throw new IllegalArgumentException(
                    "There is no output '%s'. The named outputs are %s.".formatted(output, outputs.keySet()));
        }
        return output;
    }

    private void checkNotStarted(String setting) {
        if (running != null) {
            throw new IllegalStateException("The job has started. Call %s before the first step.".formatted(setting));
        }
    }
}
