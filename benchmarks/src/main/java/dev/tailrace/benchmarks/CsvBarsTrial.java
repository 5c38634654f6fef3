package dev.tailrace.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;

/**
 * Times {@code ./tailrace bars} and DuckDB on the same CSV file, and checks that their bars agree.
 *
 * <p>The command's time is that of its whole process, in a small heap that shows its memory to be flat. DuckDB's is that of
 * the query alone, with the narrowest types that fit the file. Each side's best of three runs counts.
 */
final class CsvBarsTrial {
    private record Cost(Duration elapsed, Duration cpu) {
        Cost best(Cost other) {
            return new Cost(Collections.min(List.of(elapsed, other.elapsed)), Collections.min(List.of(cpu, other.cpu)));
        }
    }

    private static final int RUNS = 3;
    private static final int HEAP_MEGABYTES = 64;

    private final int megabytes;

    CsvBarsTrial(int megabytes) {
        if (megabytes < 1) {
            throw new IllegalArgumentException("The file has %d MB. Give 1 or more.".formatted(megabytes));
        }
        this.megabytes = megabytes;
    }

    String run() {
        try (Scratch scratch = Scratch.create();
                DuckDbBars duckDb = new DuckDbBars()) {
            Path trades = scratch.path().resolve("trades.csv");
            Path ourBars = scratch.path().resolve("tailrace.csv");
            Path theirBars = scratch.path().resolve("duckdb.csv");
            long rows = Tape.writeCsv(trades, Long.MAX_VALUE, megabytes * 1_000_000L);
            Cost ours = command(trades, ourBars);
            Cost theirs = query(duckDb, trades, theirBars);
            for (int run = 1; run < RUNS; run++) {
                ours = ours.best(command(trades, ourBars));
                theirs = theirs.best(query(duckDb, trades, theirBars));
            }
            return String.format(
                    Locale.ROOT,
                    "{\"megabytes\":%d,\"rows\":%d,\"equal_bars\":%d,\"heap_mb\":%d,\"tailrace_s\":%.2f,\"tailrace_cpu_s\":%.2f,"
                            + "\"duckdb_s\":%.2f,\"duckdb_cpu_s\":%.2f,\"ratio\":%.2f}",
                    megabytes,
                    rows,
                    DuckDbBars.compare(Files.readAllLines(ourBars), Files.readAllLines(theirBars)),
                    HEAP_MEGABYTES,
                    seconds(ours.elapsed),
                    seconds(ours.cpu),
                    seconds(theirs.elapsed),
                    seconds(theirs.cpu),
                    seconds(ours.elapsed) / seconds(theirs.elapsed));
        } catch (IOException | SQLException | InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    private static Cost command(Path trades, Path bars) throws IOException, InterruptedException {
        ProcessBuilder command = new ProcessBuilder(
                        System.getProperty("tailrace.command", "./tailrace"),
                        "bars",
                        trades.toString(),
                        "--window",
                        "1m",
                        "--delay",
                        "1s",
                        "--out",
                        bars.toString())
                .inheritIO();
        command.environment().merge("JAVA_OPTS", "-Xmx" + HEAP_MEGABYTES + "m", (given, heap) -> given + " " + heap);
        long start = System.nanoTime();
        Process process = command.start();
        // A process that has ended no longer tells its CPU time.
        Duration cpu = Duration.ZERO;
        while (!process.waitFor(10, TimeUnit.MILLISECONDS)) {
            cpu = process.info().totalCpuDuration().orElse(cpu);
        }
        if (process.exitValue() != 0) {
            throw new IOException("The command ended with status " + process.exitValue() + ".");
        }
        return new Cost(Duration.ofNanos(System.nanoTime() - start), cpu);
    }

    private static Cost query(DuckDbBars duckDb, Path trades, Path bars) throws SQLException {
        Duration cpu = ownCpu();
        long start = System.nanoTime();
        duckDb.write(trades, bars);
        return new Cost(Duration.ofNanos(System.nanoTime() - start), ownCpu().minus(cpu));
    }

    private static Duration ownCpu() {
        return ProcessHandle.current().info().totalCpuDuration().orElseThrow();
    }

    private static double seconds(Duration time) {
        return time.toNanos() / 1e9;
    }
}
