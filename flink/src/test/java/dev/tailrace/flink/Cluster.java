package dev.tailrace.flink;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.apache.flink.api.common.JobID;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.CoreOptions;
import org.apache.flink.configuration.JobManagerOptions;
import org.apache.flink.configuration.MemorySize;
import org.apache.flink.configuration.RestOptions;
import org.apache.flink.configuration.RestartStrategyOptions;
import org.apache.flink.configuration.StateRecoveryOptions;
import org.apache.flink.configuration.TaskManagerOptions;
import org.apache.flink.core.execution.SavepointFormatType;
import org.apache.flink.runtime.execution.ExecutionState;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.runtime.minicluster.MiniClusterConfiguration;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** A Flink cluster in this process, with two task managers, on the loopback address. */
final class Cluster implements BeforeAllCallback, AfterEachCallback, AfterAllCallback {
    MiniCluster flink;

    @Override
    public void beforeAll(ExtensionContext context) throws Exception {
        Configuration settings = new Configuration();
        List.of(
                        RestOptions.ADDRESS,
                        RestOptions.BIND_ADDRESS,
                        JobManagerOptions.ADDRESS,
                        JobManagerOptions.BIND_HOST,
                        TaskManagerOptions.HOST,
                        TaskManagerOptions.BIND_HOST)
                .forEach(option -> settings.set(option, "127.0.0.1"));
        settings.set(RestOptions.BIND_PORT, "0");
        settings.set(TaskManagerOptions.NETWORK_MEMORY_MIN, MemorySize.ofMebiBytes(128));
        settings.set(TaskManagerOptions.NETWORK_MEMORY_MAX, MemorySize.ofMebiBytes(128));
        flink = new MiniCluster(new MiniClusterConfiguration.Builder()
                .setConfiguration(settings)
                .setCommonBindAddress("127.0.0.1")
                .setNumTaskManagers(2)
                .setNumSlotsPerTaskManager(2)
                .build());
        flink.start();
    }

    /** A test that failed must not keep the slots from the next. */
    @Override
    public void afterEach(ExtensionContext context) throws Exception {
        for (var job : flink.listJobs().get()) {
            if (context.getExecutionException().isPresent()
                    && !job.getJobState().isGloballyTerminalState()) {
                flink.cancelJob(job.getJobId()).get();
            }
        }
    }

    @Override
    public void afterAll(ExtensionContext context) throws Exception {
        flink.close();
    }

    static StreamExecutionEnvironment environment(int parallelism) {
        return environment(parallelism, new Configuration().set(RestartStrategyOptions.RESTART_STRATEGY, "none"));
    }

    static StreamExecutionEnvironment environment(int parallelism, Configuration settings) {
        return new StreamExecutionEnvironment(settings.set(CoreOptions.DEFAULT_PARALLELISM, parallelism));
    }

    JobID submit(StreamExecutionEnvironment environment) throws Exception {
        return flink.submitJob(environment.getStreamGraph().getJobGraph()).get().getJobID();
    }

    void await(JobID job) throws Exception {
        flink.requestJobResult(job).get().toJobExecutionResult(getClass().getClassLoader());
    }

    void run(StreamExecutionEnvironment environment) throws Exception {
        await(submit(environment));
    }

    /** Returns an environment that starts from the job's savepoint. */
    StreamExecutionEnvironment stopAndResume(JobID job, Path folder, int parallelism) throws Exception {
        awaitRunning(job);
        String savepoint = flink.stopWithSavepoint(job, folder.toUri().toString(), false, SavepointFormatType.CANONICAL)
                .get();
        return environment(parallelism, new Configuration().set(StateRecoveryOptions.SAVEPOINT_PATH, savepoint));
    }

    boolean hasAnEndedTask(JobID job) {
        return flink.getExecutionGraph(job).join().getAllVertices().values().stream()
                .anyMatch(vertex -> vertex.getAggregateState() == ExecutionState.FINISHED);
    }

    /** Flink refuses a checkpoint until then. */
    void awaitRunning(JobID job) throws Exception {
        awaitUntil(
                job,
                () -> flink.getExecutionGraph(job).join().getAllVertices().values().stream()
                        .allMatch(vertex -> Arrays.stream(vertex.getTaskVertices())
                                .allMatch(task -> task.getExecutionState() == ExecutionState.RUNNING
                                        || task.getExecutionState() == ExecutionState.FINISHED)));
    }

    void awaitUntil(JobID job, BooleanSupplier condition) throws Exception {
        while (!condition.getAsBoolean()) {
            if (flink.getJobStatus(job).get().isGloballyTerminalState()) {
                await(job);
                throw new AssertionError("The job ended before the condition held.");
            }
            LockSupport.parkNanos(1_000_000);
        }
    }
}
