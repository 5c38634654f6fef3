package dev.tailrace.checkpoint;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/** A JVM that runs {@link CrashingJob}, or another program, on the tests' class path. */
final class ChildJvm implements AutoCloseable {
    private final Process process;
    private final Path output;

    ChildJvm(Path folder, boolean withFlags, String... arguments) throws IOException {
        this(CrashingJob.class, folder, withFlags, arguments);
    }

    ChildJvm(Class<?> program, Path folder, boolean withFlags, String... arguments) throws IOException {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-Xmx256m"));
        // Without these, JDK 24 and later warn of Chronicle's use of native code and Unsafe.
        command.addAll(List.of("--enable-native-access=ALL-UNNAMED", "-Dsun.misc.unsafe.memory.access=allow"));
        ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
                .filter(flag -> withFlags && flag.startsWith("--add-"))
                .forEach(command::add);
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), program.getName()));
        command.add(folder.toString());
        command.addAll(List.of(arguments));
        output = folder.resolve("child.txt");
        process = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
    }

    /** Returns false if it ended without saying so. */
    boolean awaitOutput(String text) throws IOException {
        for (boolean alive = true; alive; LockSupport.parkNanos(500_000)) {
            alive = process.isAlive();
            if (output().contains(text)) {
                return true;
            }
        }
        return false;
    }

    String output() throws IOException {
        return new String(Files.readAllBytes(output), UTF_8);
    }

    int awaitExit() throws InterruptedException {
        return process.waitFor();
    }

    boolean isAlive() {
        return process.isAlive();
    }

    /** Sends SIGKILL, and waits for the death. */
    void kill() {
        process.destroyForcibly().onExit().join();
    }

    @Override
    public void close() {
        kill();
    }
}
