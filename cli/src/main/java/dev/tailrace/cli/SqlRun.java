package dev.tailrace.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tailrace.checkpoint.Checkpoints;
import dev.tailrace.core.job.Job;
import dev.tailrace.core.job.JobOptions;
import dev.tailrace.core.job.OperatorMetrics;
import dev.tailrace.operators.Pipeline;
import dev.tailrace.operators.RowStream;
import dev.tailrace.sql.Sql;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ExitCode;

/** Plans a script, runs its job, and reports what was left out. */
final class SqlRun {
    private static final Duration REDRAWN = Duration.ofMillis(100);

    private final Console console;
    private final StopSignal stop;
    private final BadRows bad;
    private final Monitoring monitoring;
    private final JobOptions.Builder options;
    private @Nullable Checkpoints checkpoints;

    SqlRun(Console console, StopSignal stop, BadRows bad, int parallelism, Monitoring monitoring) {
        this.monitoring = monitoring;
        this.console = console;
        this.stop = stop;
        this.bad = bad;
        options = JobOptions.builder().parallelism(parallelism).divertBadRecords(bad);
    }

    void keepCheckpoints(Checkpoints options) {
        checkpoints = options;
    }

    int run(String script, Path folder, SqlOutput output) throws IOException {
        Pipeline pipeline = Pipeline.named("sql");
        Sql sql = Sql.on(pipeline).relativeTo(folder).requireConnectors();
        try {
            List<RowStream> queries = (output.isComplete() ? sql.neverExpire() : sql).execute(script);
            if (queries.size() > 1) {
                throw new IllegalArgumentException(
                        "The script has %d queries, and one can be printed. Send the others to tables with INSERT INTO."
                                .formatted(queries.size()));
            }
            queries.forEach(query -> output.attach(pipeline, query, checkpoints != null));
            sql.bind(options);
        } catch (IllegalArgumentException e) {
            console.say(String.valueOf(e.getMessage()));
            return ExitCode.USAGE;
        }
        for (String plan : sql.explanations()) {
            console.print(plan.lines().map(Console::printable).collect(Collectors.joining("\n", "", "\n")));
        }
        if (!pipeline.inputNames().isEmpty()) {
            return run(pipeline, script, output);
        }
        if (sql.explanations().isEmpty()) {
            console.say("The script has nothing to run. Add a SELECT or an INSERT INTO.");
            return ExitCode.USAGE;
        }
        return ExitCode.OK;
    }

    private int run(Pipeline pipeline, String script, SqlOutput output) throws IOException {
        if (checkpoints != null) {
            // A checksum, since the script may hold passwords.
            CRC32C checksum = new CRC32C();
            checksum.update(script.strip().getBytes(UTF_8));
            options.checkpoints(checkpoints.identity(
                    "a script with checksum %08x%s".formatted(checksum.getValue(), output.identity())));
            stop.arm(() -> {});
        }
        Job job = stop.watch(pipeline.start(monitoring.prepare(options).build()));
        try (job) {
            job.recovery()
                    .checkpoint()
                    .ifPresent(id -> console.say("Restored checkpoint %d. Only new results follow.".formatted(id)));
            monitoring.during(job, console, () -> {
                while (!job.await(REDRAWN)) {
                    output.refresh();
                }
            });
            output.end();
        } finally {
            report(job.metrics().operators());
        }
        if (stop.wasReceived()) {
            console.say("Stopped at checkpoint %d. Run the same command to go on."
                    .formatted(job.metrics().checkpoints().lastId()));
            return ExitCode.SOFTWARE;
        }
        return ExitCode.OK;
    }

    private void report(List<OperatorMetrics> steps) {
        for (OperatorMetrics step : steps) {
            if (step.lateRows() > 0) {
                console.say("%d late %s left out of %s. A longer delay in WATERMARK FOR would keep more."
                        .formatted(step.lateRows(), step.lateRows() == 1 ? "row was" : "rows were", step.name()));
            }
        }
        bad.report(steps.stream().mapToLong(OperatorMetrics::badRecords).sum()).ifPresent(console::say);
    }
}
