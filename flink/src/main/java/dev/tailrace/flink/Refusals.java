package dev.tailrace.flink;

import static java.util.Objects.requireNonNull;

import dev.tailrace.core.internal.plan.Node;
import dev.tailrace.core.internal.plan.Plan;
import dev.tailrace.core.internal.settings.JobSettings;
import dev.tailrace.core.internal.settings.TimeSettings;
import dev.tailrace.core.io.Sink;
import dev.tailrace.operators.Sinks;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.flink.api.common.RuntimeExecutionMode;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.ExecutionOptions;
import org.apache.flink.configuration.ReadableConfig;
import org.apache.flink.util.InstantiationUtil;

/** What cannot run on Flink, and what to use instead. */
final class Refusals {
    private Refusals() {}

    /** Asked again in each subtask, since a job's settings can change after the pipeline is added. */
    static void checkSettings(ReadableConfig settings) {
        refuseIf(
                settings.get(CheckpointingOptions.ENABLE_UNALIGNED),
                "Unaligned checkpoints let a barrier pass the watermarks that state depends on. Use aligned ones.");
        refuseIf(
                settings.get(ExecutionOptions.RUNTIME_MODE) != RuntimeExecutionMode.STREAMING,
                "Flink's batch mode sorts rows and drops watermarks. Use streaming mode, which also ends with bounded input.");
    }

    static boolean isCheckpointed(ReadableConfig settings) {
        return settings.getOptional(CheckpointingOptions.CHECKPOINTING_INTERVAL)
                .filter(interval -> interval.toMillis() > 0)
                .isPresent();
    }

    /** For an output with a Tailrace sink. It too is asked again in the subtask. */
    static void checkLastCheckpoint(ReadableConfig settings, String output) {
        refuseIf(
                isCheckpointed(settings) && !settings.get(CheckpointingOptions.ENABLE_CHECKPOINTS_AFTER_TASKS_FINISH),
                "The last results of '%s' wait for a last checkpoint. Leave checkpoints after tasks finish on."
                        .formatted(output));
    }

    /** Flink would say so only at submission, and name an operator that the user never made. */
    static void checkTravels(Serializable function, String what) {
        try {
            InstantiationUtil.serializeObject(function);
        } catch (IOException e) {
            throw new IllegalArgumentException(
                    "%s cannot be serialised: %s. Let it capture only serialisable values, and make the rest inside it."
                            .formatted(what, e),
                    e);
        }
    }

    static void checkOptions(JobSettings options) {
        refuseIf(
                options.checkpoints().isPresent(),
                "Tailrace's checkpoints and journal do not run on Flink. Turn on Flink's checkpointing instead.");
        refuseIf(
                options.replay().isPresent(),
                "A journal cannot be replayed on Flink. Replay it in one process, or read the source again.");
        refuseIf(
                !options.publishers().isEmpty(),
                "Nothing can publish to a job on Flink. Feed the input from a DataStream, with input(...).");
        refuseIf(
                options.isInline() || options.parallelism() > 1,
                "Flink decides the threads. Drop inline() and parallelism(), and set the environment's parallelism.");
        refuseIf(
                options.spillFolder().isPresent(),
                "State does not spill on Flink. Drop spillTo, and raise the parallelism.");
        refuseIf(
                options.latencySampling() > 0,
                "Latency cannot be sampled across machines. Drop sampleLatency, and use Flink's latency markers.");
    }

    static void checkOutputs(Plan plan, boolean isScript) {
        for (Node node : plan.steps()) {
            Sink bound = plan.options().sinks().get(plan.nameOf(node));
            refuseIf(
                    node instanceof Node.Output output && output.hasSink(),
                    "Output '%s' has its sink in the pipeline. End the stream with output(name). Then read it with FlinkOutputs.output, or bind a connector's sink to that name with FlinkPipeline.binding."
                            .formatted(plan.nameOf(node)));
            if (bound == null || !(node instanceof Node.Output)) {
                continue;
            }
            boolean callsBack = !isScript && bound.getClass().getPackageName().equals(Sinks.class.getPackageName());
            refuseIf(
                    callsBack || !plan.spec(node).stateLayout().isEmpty(),
                    "Output '%s' has a sink that calls or keeps rows in this JVM, which a cluster cannot reach. Bind none, and read it with FlinkOutputs.output."
                            .formatted(plan.nameOf(node)));
        }
    }

    static void checkInputs(Plan plan, Map<String, Inflow<?>> inflows, Set<String> watermarked) {
        List<String> names = plan.inputs().stream().map(plan::nameOf).toList();
        for (String name : inflows.keySet()) {
            refuseIf(!names.contains(name), "There is no input '%s'. The inputs are %s.".formatted(name, names));
        }
        for (String name : watermarked) {
            refuseIf(
                    !inflows.containsKey(name),
                    "useFlinkWatermarks names '%s', which no DataStream feeds. Those that have one are %s."
                            .formatted(name, inflows.keySet()));
        }
        for (Node.Input input : plan.inputs()) {
            String name = plan.nameOf(input);
            Inflow<?> inflow = inflows.get(name);
            boolean hasSource = plan.options().sources().containsKey(name);
            refuseIf(
                    inflow == null && !hasSource,
                    "Input '%s' would need a publisher, and nothing can publish to a job on Flink. Feed it from a DataStream, with input(...)."
                            .formatted(name));
            refuseIf(
                    inflow != null && hasSource,
                    "Input '%s' has both a source and a DataStream. Drop one.".formatted(name));
            if (inflow != null) {
                checkTravels(inflow.writers(), "The writer of input '" + name + "'");
                TimeSettings time = input.time();
                refuseIf(
                        time != null && time.jumpLimit().isPresent(),
                        "Input '%s' limits jumps, and the rows that it holds could not follow their splits when Flink rescales. Filter its DataStream instead."
                                .formatted(name));
                requireNonNull(inflow.writers().of(input.schema())); // Shows a record that does not suit.
            }
        }
    }

    static void refuseIf(boolean refused, String why) {
        if (refused) {
            throw new IllegalArgumentException(why);
        }
    }
}
