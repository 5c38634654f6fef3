package dev.tailrace.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Runs the sql command on scripts in a folder. */
record SqlScripts(Path folder) {
    static final String TRADES = """
            ts,symbol,qty
            2024-03-15T09:30:01Z,B,1
            2024-03-15T09:30:02Z,A,2
            2024-03-15T09:31:03Z,B,4
            """;

    Path write(String name, String text) throws IOException {
        Path file = folder.resolve(name);
        Files.createDirectories(file.getParent());
        return Files.writeString(file, text);
    }

    Run run(String script, Object... options) throws IOException {
        return Run.of(Stream.concat(Stream.of("sql", write("script.sql", script)), Stream.of(options))
                .toArray());
    }

    /** The lines that a script prints, which must succeed. */
    List<String> lines(String script, Object... options) throws IOException {
        Run run = run(script, options);
        assertThat(run.status()).as(run.err()).isZero();
        return run.out().lines().toList();
    }

    /** What a script that must be refused is told. */
    String refusal(String script, Object... options) throws IOException {
        Run run = run(script, options);
        assertThat(run.status()).as(run.err()).isEqualTo(2);
        assertThat(run.out()).isEmpty();
        return run.err();
    }

    List<String> read(String name) throws IOException {
        return Files.readAllLines(folder.resolve(name));
    }
}
