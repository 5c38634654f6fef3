package dev.tailrace.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Runs every NEXMark query on Tailrace and on Flink, checks that they agree, and makes a table of their rates. */
final class NexmarkComparison {
    private static final String FLINK = "flink";

    /** From an engine and a query to the trial's line of JSON. */
    private final BiFunction<String, NexmarkQuery, String> trials;

    NexmarkComparison(BiFunction<String, NexmarkQuery, String> trials) {
        this.trials = trials;
    }

    /** Starts a JVM for each trial, through the script that started this one. */
    static NexmarkComparison inFreshJvms(OptionalLong rows) {
        String script = requireNonNull(System.getProperty("tailrace.benchmarks"), "Start this with benchmarks/run.");
        return new NexmarkComparison((engine, query) ->
                outputOf(script, engine, query.label(), Long.toString(rows.orElse(query.defaultRows))));
    }

    String run() {
        StringBuilder table = new StringBuilder("""
                | Query | Events | Tailrace, M/s | Flink, M/s | Ratio | Tailrace, B/event | Flink, B/event | Results |
                |---|--:|--:|--:|--:|--:|--:|---|
                """);
        double logRatios = 0;
        for (NexmarkQuery query : NexmarkQuery.values()) {
            String ours = trials.apply(Engine.INLINE.label, query);
            String theirs = trials.apply(FLINK, query);
            boolean equal = member(ours, "checksum").equals(member(theirs, "checksum"))
                    && member(ours, "results").equals(member(theirs, "results"));
            if (!equal && !query.dependsOnTheClock()) {
                throw new IllegalStateException(
                        "The engines disagree on %s:%n%s%n%s".formatted(query.label(), ours, theirs));
            }
            double ratio = millionsPerSecond(ours) / millionsPerSecond(theirs);
            logRatios += Math.log(ratio);
            table.append(String.format(
                    Locale.ROOT,
                    "| %s | %s | %.2f | %.2f | %.1f | %s | %s | %s |\n",
                    query.label(),
                    member(ours, "rows"),
                    millionsPerSecond(ours),
                    millionsPerSecond(theirs),
                    ratio,
                    member(ours, "alloc_bytes_per_row"),
                    member(theirs, "alloc_bytes_per_row"),
                    query.dependsOnTheClock() ? "not compared" : member(ours, "results") + ", equal"));
        }
        double mean = Math.exp(logRatios / NexmarkQuery.values().length);
        return table + String.format(Locale.ROOT, "| Geometric mean | | | | %.1f | | | |", mean);
    }

    private static double millionsPerSecond(String json) {
        return Long.parseLong(member(json, "rows_per_s")) / 1e6;
    }

    private static String member(String json, String name) {
        Matcher value = Pattern.compile("\"" + name + "\":\"?([^\",}]+)").matcher(json);
        if (!value.find()) {
            throw new IllegalStateException("A trial's report has no '%s': %s".formatted(name, json));
        }
        return value.group(1);
    }

    private static String outputOf(String... command) {
        try {
            Process trial = new ProcessBuilder(command)
                    .redirectError(ProcessBuilder.Redirect.INHERIT)
                    .start();
            String output = new String(trial.getInputStream().readAllBytes(), UTF_8).strip();
            if (trial.onExit().join().exitValue() != 0) {
                throw new IllegalStateException("This trial failed: " + String.join(" ", command));
            }
            System.err.println(output);
            return output;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
