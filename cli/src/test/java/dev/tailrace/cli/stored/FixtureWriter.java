package dev.tailrace.cli.stored;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tailrace.core.job.Job;
import dev.tailrace.files.Csv;
import java.io.BufferedReader;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * Writes a new folder of fixtures: for each job, an archive of what {@code kill -9} left of it, with the results that an
 * uninterrupted run gives. {@code scripts/write-fixtures} runs it.
 */
final class FixtureWriter {
    static final String EXPECTED = "expected.txt";

    private FixtureWriter() {}

    public static void main(String[] arguments) throws Exception {
        try {
            write(Path.of(arguments[0]), List.of(arguments).subList(1, arguments.length));
        } catch (FileAlreadyExistsException e) {
            System.err.println(e.getMessage());
            System.exit(1);
        }
    }

    /** Keeps the jobs that are named, or all if none is. */
    static void write(Path version, List<String> chosen) throws Exception {
        if (Files.exists(version)) {
            throw new FileAlreadyExistsException(
                    version.toString(), null, "fixtures stand for what users have stored. Name a new folder.");
        }
        Path scratch = Files.createTempDirectory("fixtures");
        try {
            List<String> names = new ArrayList<>(StoredJob.ALL.keySet());
            for (String name : names) {
                expect(scratch.resolve(name), uninterrupted(name));
            }
            names.add(FileJob.NAME);
            expect(scratch.resolve(FileJob.NAME), uninterruptedFiles(Files.createTempDirectory(scratch, "whole")));
            names.add(DivertedJob.NAME);
            expect(scratch.resolve(DivertedJob.NAME), DivertedJob.EXPECTED);
            for (String name : SourceJob.NAMES) {
                names.add(name);
                expect(
                        scratch.resolve(name),
                        new SourceJob(name, Files.createTempDirectory(scratch, "whole")).uninterrupted());
            }
            names.add(SinkJob.NAME);
            SinkJob sinks = new SinkJob(Files.createTempDirectory(scratch, "whole"));
            expect(scratch.resolve(SinkJob.NAME), sinks.finish(sinks.runToCrash()));
            if (!names.containsAll(chosen)) {
                throw new IllegalArgumentException("Not all of %s are jobs. Choose from %s.".formatted(chosen, names));
            }
            runAndKill(scratch);
            Files.createDirectories(version);
            for (String name : chosen.isEmpty() ? names : chosen) {
                Archive.pack(scratch.resolve(name), version.resolve(name + ".zip"));
            }
        } finally {
            try (Stream<Path> files = Files.walk(scratch)) {
                for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                    Files.delete(file);
                }
            }
        }
    }

    static List<String> uninterruptedFiles(Path folder) throws IOException {
        FileJob run = new FileJob(folder);
        run.writeInput();
        return run.finish(run.start(Csv.source(run.input), 1));
    }

    /** The results from the checkpoint's step on. */
    private static List<String> uninterrupted(String name) {
        StoredJob run = new StoredJob(name, 0);
        try (Job job = run.start()) {
            run.runTo(job, StoredJob.CHECKPOINT);
            run.results.clear();
            run.finish(job);
        }
        return run.results.lines();
    }

    private static void expect(Path folder, List<String> lines) throws IOException {
        Files.write(Files.createDirectory(folder).resolve(EXPECTED), lines);
    }

    private static void runAndKill(Path scratch) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
        command.addAll(
                List.of("-cp", System.getProperty("java.class.path"), KilledRun.class.getName(), scratch.toString()));
        Process child = new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        try (BufferedReader said = child.inputReader(UTF_8)) {
            if (said.lines().noneMatch(KilledRun.READY::equals)) {
                throw new IOException("The jobs failed before they could be killed.");
            }
        } finally {
            child.destroyForcibly().waitFor();
        }
    }
}
