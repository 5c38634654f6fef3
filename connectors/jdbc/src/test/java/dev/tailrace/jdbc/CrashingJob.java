package dev.tailrace.jdbc;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;

import dev.tailrace.checkpoint.Checkpoints;
import dev.tailrace.core.job.Job;
import dev.tailrace.core.job.JobOptions;
import dev.tailrace.files.Content;
import dev.tailrace.files.DirectorySource;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;

/** The program that is killed. Its arguments are a folder, a URL, and the count of stored rows at which to say so. */
final class CrashingJob {
    private CrashingJob() {}

    public static void main(String[] arguments) throws SQLException {
        run(Path.of(arguments[0]), arguments[1], Long.parseLong(arguments[2]), job -> {
            System.out.println("reached");
            job.await();
        });
    }

    static void run(Path folder, String url, long rows, Consumer<Job> whenReached) throws SQLException {
        JobOptions options = JobOptions.builder()
                .checkpoints(Checkpoints.in(folder.resolve("state")).every(ofMillis(30)))
                .source(
                        "in",
                        DirectorySource.builder(folder.resolve("inbox"), Content.csv())
                                .build())
                .sink(
                        "out",
                        Database.at(url, Map.of())
                                .appendBuilder("t")
                                .batchRows(20)
                                .build())
                .build();
        try (Connection connection = DriverManager.getConnection(url);
                Job job = DatabaseContract.copy(DatabaseContract.TRADE).start(options)) {
            for (long deadline = System.nanoTime() + ofMinutes(1).toNanos(); count(connection) < rows; ) {
                if (System.nanoTime() > deadline) {
                    return;
                }
                LockSupport.parkNanos(2_000_000);
            }
            whenReached.accept(job);
        }
    }

    private static long count(Connection connection) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery("select count(*) from \"t\"")) {
            result.next();
            return result.getLong(1);
        }
    }
}
