package dev.tailrace.benchmarks.suite;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;

/** {@code run all} and {@code run charts}. Tables go to standard output, and each trial's report to standard error. */
public final class SuiteMain {
    private final Path root;
    private final List<String> names = new ArrayList<>();
    private int repeats = 3;
    private Path results;
    private Path charts;

    private SuiteMain(Path root) {
        this.root = root;
        this.results = root.resolve("docs/performance.jsonl");
        this.charts = root.resolve("docs");
    }

    public static void main(String[] args) throws IOException {
        SuiteMain main = new SuiteMain(
                Path.of(requireNonNull(System.getProperty("tailrace.root"), "Start this with benchmarks/run.")));
        try {
            main.parse(List.of(args).subList(1, args.length).iterator());
            main.run(args[0].equals("all"));
        } catch (IllegalArgumentException | IllegalStateException e) {
            System.err.println(e.getMessage());
            System.exit(e instanceof IllegalArgumentException ? 2 : 1);
        }
    }

    private void parse(Iterator<String> args) {
        while (args.hasNext()) {
            String arg = args.next();
            String value = arg.startsWith("--") && args.hasNext() ? args.next() : "";
            if (arg.equals("--repeats") && value.matches("[1-9]\\d?")) {
                repeats = Integer.parseInt(value);
            } else if (arg.equals("--results") && !value.isEmpty()) {
                results = Path.of(value).toAbsolutePath();
                charts = requireNonNull(results.getParent());
            } else if (arg.startsWith("-")) {
                throw new IllegalArgumentException(
                        "Cannot use '%s %s'. The options are --repeats N, from 1 to 99, and --results FILE."
                                .formatted(arg, value));
            } else {
                names.add(arg);
            }
        }
    }

    private void run(boolean measure) throws IOException {
        List<Part> parts = Part.named(names);
        ResultFile file = new ResultFile(results);
        String jvm = "JDK %d, %s".formatted(Runtime.version().feature(), System.getProperty("tailrace.jvm"));
        if (measure) {
            Files.createDirectories(charts);
            new Suite(this::inFreshJvm, jvm, machine()).run(parts, repeats, file);
        } else if (file.jvms().isEmpty()) {
            throw new IllegalArgumentException(
                    "There are no results in " + results + ". Make some with: benchmarks/run all");
        }
        for (String each : measure ? List.of(jvm) : file.jvms()) {
            System.out.write(Tables.of(file, each, parts).getBytes(UTF_8));
        }
        // Runs on other JVMs are for the tables, and must not replace the charts.
        String charted = file.jvms().stream()
                .filter(each -> each.endsWith("tuned"))
                .findFirst()
                .orElse(jvm);
        save("throughput.svg", new ThroughputChart(file, charted).draw());
        save("latency.svg", new LatencyChart(file, charted).draw());
    }

    private void save(String name, Optional<String> chart) throws IOException {
        if (chart.isPresent()) {
            Files.writeString(charts.resolve(name), chart.get());
        }
    }

    private Result inFreshJvm(String engine, String workload) throws IOException {
        Process trial = new ProcessBuilder(root.resolve("benchmarks/run").toString(), engine, workload)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        String output = new String(trial.getInputStream().readAllBytes(), UTF_8).strip();
        System.err.println(output);
        if (trial.onExit().join().exitValue() != 0) {
            throw new IllegalStateException("This trial failed: benchmarks/run %s %s".formatted(engine, workload));
        }
        return new Result(output.substring(output.lastIndexOf('\n') + 1));
    }

    private static String machine() throws IOException {
        Path cpus = Path.of("/proc/cpuinfo");
        List<String> lines = Files.isReadable(cpus) ? Files.readAllLines(cpus) : List.of();
        String model = lines.stream()
                .filter(line -> line.startsWith("model name"))
                .map(line -> line.substring(line.indexOf(':') + 1).strip())
                .findFirst()
                .orElse(System.getProperty("os.arch"));
        return Runtime.getRuntime().availableProcessors() + " cores of " + model;
    }
}
