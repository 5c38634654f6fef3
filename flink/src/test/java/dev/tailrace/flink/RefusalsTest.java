package dev.tailrace.flink;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.tailrace.core.internal.recovery.MemoryCheckpoint;
import dev.tailrace.core.internal.storage.ReplaySettings;
import dev.tailrace.core.io.Sink;
import dev.tailrace.core.io.Source;
import dev.tailrace.core.job.EventTime;
import dev.tailrace.core.job.JobOptions;
import dev.tailrace.core.job.ReplayOptions;
import dev.tailrace.files.Csv;
import dev.tailrace.operators.Pipeline;
import dev.tailrace.operators.RowStream;
import dev.tailrace.operators.Sinks;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.apache.flink.api.common.RuntimeExecutionMode;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.ExecutionOptions;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(30)
class RefusalsTest {
    public record Unrelated(String colour) {}

    private final StreamExecutionEnvironment environment = Cluster.environment(2);
    private final DataStream<Trade> trades = environment.fromData(Trade.at(0, "A", 1));

    @Test
    void optionsOfOneProcess(@TempDir Path folder) {
        refusesOption(options -> options.checkpoints(MemoryCheckpoint.options()), "Turn on Flink's checkpointing");
        refusesOption(
                options -> options.replay(
                        new ReplayOptions(new ReplaySettings(forWriting -> null, warning -> {}, 0, 0, true)) {}),
                "Replay it in one process");
        refusesOption(options -> options.publishers("trades", "a", "b"), "Feed the input from a DataStream");
        refusesOption(JobOptions.Builder::inline, "set the environment's parallelism");
        refusesOption(options -> options.parallelism(2), "set the environment's parallelism");
        refusesOption(options -> options.stateBudget(1 << 30).spillTo(folder), "Drop spillTo");
        refusesOption(options -> options.sampleLatency(10), "use Flink's latency markers");
    }

    @Test
    void sinksThatLiveInTheCallersJvm() {
        for (Sink sink : List.of(
                Sinks.memory(), Sinks.forEach(row -> {}), Sinks.table("symbol"), Sinks.batches(9, batch -> {}))) {
            refusesOption(options -> options.sink("volumes", sink), "Output 'volumes' has a sink that calls");
        }
    }

    @Test
    void aSinkInThePipelineItself() {
        refuses(
                () -> add(FlinkPipeline.of(() -> {
                    Pipeline pipeline = Pipeline.named("to");
                    pipeline.input("trades", Trade.SCHEMA).to((row, context) -> {});
                    return pipeline;
                })),
                "FlinkPipeline.binding");
    }

    @Test
    void inputsThatDoNotMatchTheStreams() {
        refuses(() -> volumes().addTo(environment), "Input 'trades' would need a publisher");
        refuses(
                () -> add(volumes().input("quotes", trades, Trade.class)),
                "There is no input 'quotes'. The inputs are [trades]");
        refuses(() -> add(volumes().input("trades", trades, Trade.class)), "already has a stream");
        refuses(() -> add(volumes().useFlinkWatermarks("quotes")), "useFlinkWatermarks names 'quotes'");
        refuses(
                () -> volumes()
                        .input("trades", environment.fromData(new Unrelated("red")), Unrelated.class)
                        .addTo(environment),
                "Unrelated");
        refusesOption(
                options -> options.source("trades", context -> Source.Progress.ENDED),
                "both a source and a DataStream");
        refuses(
                () -> add(
                        FlinkPipeline.of(() -> Trade.volumes(EventTime.of("ts").limitJumps(ofSeconds(1))))),
                "Filter its DataStream instead");
    }

    @Test
    void outputsThatCannotBeReadThatWay() {
        FlinkOutputs outputs = add(FlinkPipeline.of(() -> {
            Pipeline pipeline = Pipeline.named("two");
            RowStream input = pipeline.input("trades", Trade.SCHEMA);
            input.output("all");
            input.upsertBy("id").retainForever().output("latest");
            return pipeline;
        }));
        refuses(() -> outputs.output("bars", Trade.class), "The outputs are [all, latest]");
        refuses(() -> outputs.output("latest", Trade.class), "Give a Reader");
        refuses(() -> outputs.output("all", Unrelated.class), "colour");
    }

    @Test
    void aFactoryOrAFunctionThatCannotTravel() {
        Object local = new Object();
        refuses(
                () -> add(FlinkPipeline.of(
                        () -> Trade.volumes(EventTime.of("ts").delay(ofMillis(local.hashCode() & 1))))),
                "The factory cannot be serialised");
        refuses(
                () -> volumes()
                        .input("trades", trades, (trade, row) -> row.setObject("id", local))
                        .addTo(environment),
                "The writer of input 'trades' cannot be serialised");
        refuses(
                () -> add(volumes()).output("volumes", Types.BOOLEAN, local::equals),
                "The reader of output 'volumes' cannot be serialised");
    }

    @Test
    void settingsOfFlink() {
        refusesSetting(new Configuration().set(CheckpointingOptions.ENABLE_UNALIGNED, true), 2, "Use aligned ones");
        refusesSetting(
                new Configuration().set(ExecutionOptions.RUNTIME_MODE, RuntimeExecutionMode.BATCH),
                2,
                "Use streaming mode");
        refusesSetting(new Configuration(), 129, "Use 128 or less");
    }

    @Test
    void aSinkWithNoLastCheckpoint(@TempDir Path folder) {
        StreamExecutionEnvironment unfinished = Cluster.environment(
                2,
                new Configuration()
                        .set(CheckpointingOptions.CHECKPOINTING_INTERVAL, ofSeconds(1))
                        .set(CheckpointingOptions.ENABLE_CHECKPOINTS_AFTER_TASKS_FINISH, false));
        String file = folder.resolve("out.csv").toString();
        FlinkPipeline pipeline = FlinkPipeline.binding(options -> {
                    options.sink("volumes", Csv.sink(Path.of(file)));
                    return Trade.volumes(EventTime.of("ts"));
                })
                .input("trades", unfinished.fromData(Trade.at(0, "A", 1)), Trade.class);
        refuses(() -> pipeline.addTo(unfinished), "Leave checkpoints after tasks finish on");
    }

    @Test
    void aBacklogLimitOutOfRange() {
        refuses(() -> volumes().backlogLimit(0), "from 1 byte to 1 GiB");
        refuses(() -> volumes().backlogLimit((1L << 30) + 1), "from 1 byte to 1 GiB");
    }

    @Test
    void aScriptThatIsNotThere(@TempDir Path folder) {
        refuses(() -> FlinkSql.main(new String[0]), "Give one argument");
        refuses(() -> FlinkSql.main(new String[] {folder.resolve("no.sql").toString()}), "Cannot read the script");
    }

    private static FlinkPipeline volumes() {
        return FlinkPipeline.of(() -> Trade.volumes(EventTime.of("ts")));
    }

    private FlinkOutputs add(FlinkPipeline pipeline) {
        return pipeline.input("trades", trades, Trade.class).addTo(environment);
    }

    private void refusesOption(Consumer<JobOptions.Builder> option, String cure) {
        Shared<Consumer<JobOptions.Builder>> shared = new Shared<>(option);
        refuses(
                () -> add(FlinkPipeline.binding(options -> {
                    shared.get().accept(options);
                    return Trade.volumes(EventTime.of("ts"));
                })),
                cure);
    }

    private static void refusesSetting(Configuration settings, int parallelism, String cure) {
        StreamExecutionEnvironment other = Cluster.environment(parallelism, settings);
        refuses(
                () -> volumes()
                        .input("trades", other.fromData(Trade.at(0, "A", 1)), Trade.class)
                        .addTo(other),
                cure);
    }

    private static void refuses(ThrowingCallable call, String words) {
        assertThatIllegalArgumentException().isThrownBy(call).withMessageContaining(words);
    }
}
