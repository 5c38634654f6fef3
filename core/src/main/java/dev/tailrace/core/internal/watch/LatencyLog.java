package dev.tailrace.core.internal.watch;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNull;

import dev.tailrace.core.internal.control.Task;
import dev.tailrace.core.internal.stage.Latencies;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.HistogramLogWriter;

/** Appends the latencies of each interval to a file, on a thread of its own. A failure to write does not stop the job. */
public final class LatencyLog implements Task {
    private final Watch job;
    private final Latencies latencies;
    private final long interval;
    private final PrintStream file;
    private final HistogramLogWriter writer;

    private Histogram written;
    private long writtenAt;
    private long startMillis = System.currentTimeMillis();
    private volatile boolean broken;

    public LatencyLog(Watch job, Path path) {
        this.job = job;
        latencies = requireNonNull(job.line.latencies());
        interval = job.plan.options().latencyLogInterval().toNanos();
        try {
            file = new PrintStream(
                    Files.newOutputStream(path, StandardOpenOption.CREATE, StandardOpenOption.APPEND), false, US_ASCII);
        } catch (IOException e) {
            throw new IllegalArgumentException(
                    "Cannot open the latency log %s: %s. Give a file in a folder that can be written."
                            .formatted(path, e),
                    e);
        }
        writer = new HistogramLogWriter(file);
        writer.outputLogFormatVersion();
        writer.outputStartTime(startMillis);
        writer.outputLegend();
        written = latencies.read();
        writtenAt = job.scheduler.nanoTime();
    }

    boolean isBroken() {
        return broken;
    }

    @Override
    public int doWork() {
        if (job.scheduler.nanoTime() - writtenAt >= interval) {
            write();
        }
        return 0;
    }

    @Override
    public boolean isDone() {
        return job.line.isClosed();
    }

    @Override
    public void onClose() {
        try (file) {
            write();
        }
    }

    @Override
    public String roleName() {
        return "latency-log";
    }

    private void write() {
        Histogram total = latencies.read();
        Histogram fresh = total.copy();
        fresh.subtract(written);
        fresh.setStartTimeStamp(startMillis);
        startMillis = System.currentTimeMillis();
        fresh.setEndTimeStamp(startMillis);
        writer.outputIntervalHistogram(fresh);
        broken = file.checkError();
        written = total;
        writtenAt = job.scheduler.nanoTime();
    }
}
