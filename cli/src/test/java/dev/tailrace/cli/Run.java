package dev.tailrace.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** What one use of the command printed, and its exit status. */
record Run(int status, String out, String err) {
    /** Stands for a standard input that is not a regular file. */
    static final Path PIPE = Path.of("no such file");

    static Run of(Object... args) {
        return piping("", false, args);
    }

    static Run piping(String input, boolean terminal, Object... args) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        Console console = new Console(new ByteArrayInputStream(input.getBytes(UTF_8)), PIPE, out, err, terminal, false);
        int status = Main.run(console, words(args));
        return new Run(status, out.toString(UTF_8), err.toString(UTF_8));
    }

    /** Splits the strings at their spaces, and leaves the paths whole. */
    static String[] words(Object... args) {
        return Stream.of(args)
                .flatMap(arg -> arg instanceof String text ? Stream.of(text.split(" ", -1)) : Stream.of(arg.toString()))
                .toArray(String[]::new);
    }

    List<String> bars() {
        return out.lines().skip(1).toList();
    }
}
