package dev.tailrace.operators;

import static java.util.Objects.requireNonNull;

import dev.tailrace.core.internal.plan.Graph;
import dev.tailrace.core.internal.plan.GraphHolder;
import dev.tailrace.core.internal.plan.Mermaid;
import dev.tailrace.core.internal.plan.Outline;
import dev.tailrace.core.internal.plan.Plan;
import dev.tailrace.core.internal.plan.PlanText;
import dev.tailrace.core.internal.runtime.Launcher;
import dev.tailrace.core.internal.runtime.WarmUp;
import dev.tailrace.core.internal.settings.Holders;
import dev.tailrace.core.internal.settings.JobSettings;
import dev.tailrace.core.job.EventTime;
import dev.tailrace.core.job.Job;
import dev.tailrace.core.job.JobFailedException;
import dev.tailrace.core.job.JobMetrics;
import dev.tailrace.core.job.JobOptions;
import dev.tailrace.core.job.Recovery;
import dev.tailrace.core.row.Schema;
import java.util.List;
import java.util.function.Consumer;

/**
 * A reusable description of a computation, with named inputs and outputs.
 *
 * <p>Build it on one thread. After that any thread may start any number of jobs from it, and each job binds its own
 * sources and sinks to the names. A mistake throws {@code IllegalArgumentException} from the call that makes it,
 * or from the start where only the whole can show it, as with two steps whose state would have one name.
 *
 * <p>Functions given to a pipeline must be deterministic: the same row must always give the same result.
 */
public final class Pipeline extends GraphHolder {
    private final Graph graph;

    private Pipeline(Graph graph) {
        super(graph);
        this.graph = graph;
    }

    /** An empty pipeline. Its jobs' messages and meters carry the name. */
    public static Pipeline named(String name) {
        return new Pipeline(new Graph(name));
    }

    public String name() {
        return graph.name();
    }

    /** The names of its inputs and tables so far, in the order they were declared. */
    public List<String> inputNames() {
        return List.copyOf(graph.inputNames());
    }

    /** An input whose rows have no event time. It cannot be windowed. */
    public RowStream input(String name, Schema schema) {
        return new RowStream(graph, graph.addInput(name, schema, null));
    }

    /** An input with event time. A job binds a source to its name, or publishes to it. */
    public RowStream input(String name, Schema schema, EventTime time) {
        return new RowStream(graph, graph.addInput(name, schema, requireNonNull(time)));
    }

    /**
     * An input of reference data, which is read to its end before anything of any other input. It has no event time, so it holds no
     * watermark. Bind a bounded source to it, or publish its rows and then call {@code end()} on each of its publishers. Until then
     * other inputs wait in their rings, and an inline job fails if its owner publishes to one.
     */
    public RowStream table(String name, Schema schema) {
        return new RowStream(graph, graph.addTable(name, schema));
    }

    /**
     * Begins a keyed step with handlers of your own. Its counters and its state go under the name.
     *
     * @param result the schema of the rows that its handlers emit
     */
    public Processor processor(String name, Schema result) {
        Processor processor = new Processor(graph, name, result);
        graph.addCheck(processor::checkComplete);
        return processor;
    }

    /** Starts a threaded job with the default options. */
    public Job start() {
        return start(JobOptions.defaults());
    }

    /**
     * Opens the sources and sinks, and starts a job. With checkpoints it first restores the newest and replays the journal,
     * and returns when that is done.
     *
     * @throws JobFailedException if something does not open, or the start would lose state or results
     */
    public Job start(JobOptions options) {
        return Launcher.start(graph, options);
    }

    /**
     * Runs a job whose inputs all have sources, or a replay, until they end, and returns its counters.
     *
     * @throws JobFailedException if the job fails
     */
    public JobMetrics run(JobOptions options) {
        JobSettings settings = Holders.settings(options);
        for (String input : graph.inputNames()) {
            if (settings.replay().isEmpty() && !settings.sources().containsKey(input)) {
                throw new IllegalArgumentException(
                        "Input '%s' has no source, so run would never return. Bind one, or use start."
                                .formatted(input));
            }
        }
        try (Job job = start(options)) {
            job.await();
            return job.metrics();
        }
    }

    /**
     * Gets this pipeline's code compiled before its first real row. It calls {@code feed} several times, on this thread, each time with
     * a new scratch job. Publish rows like the real ones to it, by the code that will publish those: some 50,000 a call, over enough event time to close many windows.
     *
     * <p>A scratch job has the threads that the options ask for, from their factory, and no budget for its state. It touches none of their
     * sources, sinks or checkpoints, so the code of those stays cold. The pipeline's own functions do run.
     *
     * <p>Each input has a publisher, except that a table with a source is empty. To warm the look-ups that find a row, give options
     * without that source, publish sample rows to the table and end its publisher.
     */
    public void warmUp(JobOptions options, Consumer<Job> feed) {
        WarmUp.run(graph, options, feed);
    }

    /**
     * Says what starting with these options would make of the state in their checkpoints. It opens no source or sink. Bind
     * the sinks all the same: their modes are part of the plan, which must not change after a crash.
     */
    public Recovery dryRun(JobOptions options) {
        return Launcher.dryRun(graph, options);
    }

    /** The plan of a job with the default options, as text. */
    public String explain() {
        return explain(JobOptions.defaults());
    }

    /** The plan of a job with these options, as text. Nothing is opened, and outputs need no sinks. */
    public String explain(JobOptions options) {
        return PlanText.of(new Plan(graph, options, false));
    }

    /** As {@link #explain(JobOptions)}, as a Mermaid flowchart. */
    public String explainAsMermaid(JobOptions options) {
        return Mermaid.of(Outline.of(new Plan(graph, options, false)));
    }

    Graph graph() {

        return graph;
    }
}
