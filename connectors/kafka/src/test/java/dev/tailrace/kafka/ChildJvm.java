package dev.tailrace.kafka;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A program in a JVM of its own, on the tests' class path. */
final class ChildJvm implements AutoCloseable {
    private final Process process;
    private final Path output;

    ChildJvm(Path folder, String... programAndArguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-XX:-UsePerfData",
                "-Xmx256m",
                "-Dorg.slf4j.simpleLogger.logFile=" + folder.resolve("child.log"),
                "-cp",
                System.getProperty("java.class.path")));
        ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
                .filter(flag -> flag.startsWith("--add-"))
                .forEach(command::add);
        command.addAll(List.of(programAndArguments));
        output = folder.resolve("child.txt");
        process = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
    }

    String output() throws IOException {
        return Files.readString(output);
    }

    void checkAlive() throws IOException {
        if (!process.isAlive()) {
            throw new AssertionError("The program ended by itself: " + output());
        }
    }

    int exitValue() {
        return process.exitValue();
    }

    /** Sends SIGKILL, and waits for the death. */
    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
