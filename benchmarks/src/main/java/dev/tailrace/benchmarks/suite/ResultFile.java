package dev.tailrace.benchmarks.suite;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;

/** The saved results, a trial to a line. Running a workload again replaces its lines for that JVM, and keeps the rest. */
final class ResultFile {
    private final Path file;
    private final List<Result> results = new ArrayList<>();

    ResultFile(Path file) throws IOException {
        this.file = file;
        if (Files.exists(file)) {
            Files.readAllLines(file).stream()
                    .filter(line -> !line.isBlank())
                    .map(Result::new)
                    .forEach(results::add);
        }
    }

    void replace(String jvm, String workload, List<Result> fresh) throws IOException {
        results.removeIf(result -> result.is("jvm", jvm) && result.is("workload", workload));
        results.addAll(fresh);
        Path draft = file.resolveSibling(file.getFileName() + ".new");
        Files.write(draft, results.stream().map(Result::json).toList());
        Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    }

    List<String> jvms() {
        return results.stream()
                .map(result -> result.text("jvm"))
                .distinct()
                .sorted()
                .toList();
    }

    List<Result> repeats(String jvm, String workload, String engine) {
        return results.stream()
                .filter(result ->
                        result.is("jvm", jvm) && result.is("workload", workload) && result.is("engine", engine))
                .toList();
    }
}
