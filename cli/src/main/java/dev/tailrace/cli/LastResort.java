package dev.tailrace.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.OutputStream;
import java.io.PrintStream;
import java.util.concurrent.atomic.AtomicReference;

/** Ends the process when a thread dies of an error. With the heap full, it can still say so, as it allocates nothing. */
final class LastResort implements Thread.UncaughtExceptionHandler {
    static final String OUT_OF_MEMORY =
            "Out of memory. Give --delay so that bars can close early, or more memory with JAVA_OPTS=-Xmx8g.";

    private final byte[] outOfMemory = ("tailrace: " + OUT_OF_MEMORY + "\n").getBytes(UTF_8);
    private final PrintStream err;
    /** Given up so that exiting, which deletes an unfinished output file, has room to run. */
    private final AtomicReference<byte[]> reserve = new AtomicReference<>(new byte[2 << 20]);

    LastResort(OutputStream err) {
        this.err = new PrintStream(err, true, UTF_8);
    }

    @Override
    public synchronized void uncaughtException(Thread thread, Throwable error) {
        reserve.set(null);
        if (error instanceof OutOfMemoryError) {
            err.write(outOfMemory, 0, outOfMemory.length);
        } else {
            error.printStackTrace(err);
        }
        Runtime.getRuntime().exit(1);
    }
}
