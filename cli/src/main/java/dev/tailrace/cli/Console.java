package dev.tailrace.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.channels.Channels;
import java.nio.file.Path;
import java.util.stream.Collectors;

/**
 * The three standard streams. It keeps the progress line out of the way of other output, and control characters out
 * of messages.
 *
 * <p>Threading: any thread may print.
 */
final class Console {
    private static final String ERASE_LINE = "\r\033[K";

    private final InputStream in;
    private final Path inPath;
    private final OutputStream out;
    private final PrintStream err;
    private final boolean outIsTerminal;
    private final boolean errIsTerminal;
    private boolean showingProgress;

    /** @param inPath a name for what {@code in} reads, by which to ask whether that is a regular file */
    Console(
            InputStream in,
            Path inPath,
            OutputStream out,
            OutputStream err,
            boolean outIsTerminal,
            boolean errIsTerminal) {
        this.in = in;
        this.inPath = inPath;
        this.out = out;
        this.err = new PrintStream(err, true, UTF_8);
        this.outIsTerminal = outIsTerminal;
        this.errIsTerminal = errIsTerminal;
    }

    /** {@code System.in} ignores interrupts and {@code System.out} hides failures, so this goes beneath them. */
    static Console system() {
        return new Console(
                Channels.newInputStream(new FileInputStream(FileDescriptor.in).getChannel()),
                Path.of("/dev/stdin"),
                new FileOutputStream(FileDescriptor.out),
                new FileOutputStream(FileDescriptor.err),
                Boolean.getBoolean("tailrace.stdout.terminal"),
                Boolean.getBoolean("tailrace.stderr.terminal"));
    }

    /** Spells out the characters that could move a terminal's cursor, colour its text or reverse its direction. */
    static String printable(String text) {
        StringBuilder safe = new StringBuilder(text.length());
        text.codePoints().forEach(c -> {
            if (Character.isISOControl(c) || Character.getType(c) == Character.FORMAT) {
                safe.append("\\u%04x".formatted(c));
            } else {
                safe.appendCodePoint(c);
            }
        });
        return safe.toString();
    }

    InputStream in() {
        return in;
    }

    Path inPath() {
        return inPath;
    }

    OutputStream out() {
        return out;
    }

    OutputStream err() {
        return err;
    }

    boolean outIsTerminal() {
        return outIsTerminal;
    }

    /** Prints a result. */
    synchronized void print(String text) throws IOException {
        clearProgress();
        try {
            out.write(text.getBytes(UTF_8));
            out.flush();
        } catch (IOException e) {
            throw new IOException("Cannot write standard output: " + e.getMessage(), e);
        }
    }

    /** Prints a message to the user. */
    synchronized void say(String message) {
        clearProgress();
        err.println(message.lines().map(Console::printable).collect(Collectors.joining("\n", "tailrace: ", "")));
    }

    /** Replaces the progress line, if there is a terminal to show it. */
    synchronized void showProgress(String line) {
        if (errIsTerminal) {
            err.print(ERASE_LINE + line);
            showingProgress = true;
        }
    }

    synchronized void clearProgress() {
        if (showingProgress) {
            err.print(ERASE_LINE);
            showingProgress = false;
        }
    }
}
