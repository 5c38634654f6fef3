package dev.tailrace.flink;

import static java.util.Objects.requireNonNull;

import dev.tailrace.core.internal.plan.Node;
import dev.tailrace.core.internal.plan.Plan;
import dev.tailrace.core.io.Sink;
import dev.tailrace.core.job.EventTime;
import dev.tailrace.core.job.JobOptions;
import dev.tailrace.operators.Sinks;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.flink.api.common.RuntimeExecutionMode;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.ExecutionOptions;
import org.apache.flink.configuration.ReadableConfig;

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

    static void checkOptions(JobOptions options) {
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

    static void checkOutputs(Plan plan) {
        for (Node node : plan.steps()) {
            Sink bound = plan.options().sinks().get(plan.nameOf(node));
            boolean callsBack = bound != null
                    && (bound.getClass().getPackageName().equals(Sinks.class.getPackageName())
                            || !plan.spec(node).stateLayout().isEmpty());
            refuseIf(
                    node instanceof Node.Output output && (output.hasSink() || callsBack),
                    "Output '%s' has a sink that calls or keeps rows in this JVM, which a cluster cannot reach. End the stream with output(name), and read it with FlinkOutputs.output."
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
                EventTime time = input.time();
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
