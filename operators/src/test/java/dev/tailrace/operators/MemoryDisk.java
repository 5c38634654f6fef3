package dev.tailrace.operators;

import dev.tailrace.core.internal.storage.CheckpointSettings;
import dev.tailrace.core.internal.storage.LogReader;
import dev.tailrace.core.internal.storage.LogWriter;
import dev.tailrace.core.internal.storage.ReplaySettings;
import dev.tailrace.core.internal.storage.Storage;
import dev.tailrace.core.io.OutputMode;
import dev.tailrace.core.io.ResultNumber;
import dev.tailrace.core.io.SequencedSink;
import dev.tailrace.core.io.Sink;
import dev.tailrace.core.io.SinkContext;
import dev.tailrace.core.job.CheckpointOptions;
import dev.tailrace.core.job.ReplayOptions;
import dev.tailrace.core.row.Row;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * A disk in memory, for a job's storage and for its exactly-once sinks. It can kill the job at a chosen write, lose what
 * was not forced, tear a write, and run out of room.
 */
public final class MemoryDisk implements Storage {
    private static final class Log {
        final List<byte[]> excerpts = new ArrayList<>();
        int forced;
    }

    public record Result(long epoch, long sequence, String text) {}

    private static final class Output {
        final List<Result> committed = new ArrayList<>();
        int synced;
    }

    final List<String> warnings = new CopyOnWriteArrayList<>();

    private final Map<String, Log> logs = new TreeMap<>();
    private final Map<String, Output> outputs = new TreeMap<>();
    private long writesLeft = Long.MAX_VALUE;
    private Predicate<String> full = name -> false;
    private volatile Runnable beforeAppend = () -> {};

    /** Checkpoints on this disk, only on demand unless the changes say otherwise. */
    public CheckpointOptions checkpoints(Consumer<CheckpointSettings> changes) {
        CheckpointSettings settings = new CheckpointSettings(forWriting -> this, warnings::add);
        settings.interval = null;
        return new CheckpointOptions(settings.with(changes)) {};
    }

    public ReplayOptions replay(long checkpoint, double speed, boolean finishes) {
        return new ReplayOptions(new ReplaySettings(forWriting -> this, warnings::add, checkpoint, speed, finishes)) {};
    }

    /** After this many more writes the process is dead: nothing more reaches the disk. */
    public synchronized void killAfter(long writes) {
        writesLeft = writes;
    }

    public synchronized boolean isDead() {
        return writesLeft <= 0;
    }

    public synchronized void revive() {
        writesLeft = Long.MAX_VALUE;
    }

    /** Writes to the logs of these names fail. */
    public synchronized void fillUp(Predicate<String> names) {
        full = names;
    }

    /** Lets a simulation make appends slow. */
    public void beforeAppend(Runnable action) {
        beforeAppend = action;
    }

    /** Loses a random tail of all that was not forced, and may tear the last excerpt that is left. */
    public synchronized void losePower(Random random) {
        for (Log log : logs.values()) {
            cut(log.excerpts, survivors(random, log.forced, log.excerpts.size()));
            if (log.excerpts.size() > log.forced && random.nextBoolean()) {
                byte[] torn = log.excerpts.get(log.excerpts.size() - 1);
                Arrays.fill(torn, random.nextInt(torn.length), torn.length, (byte) 0xA5);
            }
            log.forced = log.excerpts.size();
        }
        for (Output output : outputs.values()) {
            cut(output.committed, survivors(random, output.synced, output.committed.size()));
        }
    }

    /** The excerpts of a log, to damage. */
    synchronized List<byte[]> excerpts(String name) {
        return logs.get(name).excerpts;
    }

    synchronized List<String> names(String prefix) {
        return logs.keySet().stream().filter(name -> name.startsWith(prefix)).toList();
    }

    /** What the sink of an output has committed, to read or to damage. */
    public synchronized List<Result> results(String output) {
        return outputs.computeIfAbsent(output, name -> new Output()).committed;
    }

    public synchronized List<String> texts(String output) {
        return results(output).stream().map(Result::text).toList();
    }

    /** An exactly-once sink that commits every third row, and at each flush. */
    public Sink sink(BiFunction<Row, SinkContext, String> describe) {
        return new SequencedSink() {
            private final List<Result> pending = new ArrayList<>();
            private String output;

            @Override
            public OutputMode mode() {
                return OutputMode.RETRACT;
            }

            @Override
            public ResultNumber last(SinkContext context) {
                output = context.output();
                pending.clear();
                List<Result> held = results(output);
                Result last = held.isEmpty() ? null : held.get(held.size() - 1);
                return last == null ? ResultNumber.NONE : new ResultNumber(last.epoch(), last.sequence());
            }

            @Override
            public void write(Row row, SinkContext context) throws IOException {
                pending.add(new Result(context.epoch(), context.sequence(), describe.apply(row, context)));
                if (pending.size() == 3) {
                    flush(context);
                }
            }

            @Override
            public void flush(SinkContext context) throws IOException {
                MemoryDisk.this.write(output, () -> results(output).addAll(pending));
                pending.clear();
            }

            @Override
            public void sync() throws IOException {
                MemoryDisk.this.write(
                        output,
                        () -> outputs.get(output).synced = results(output).size());
            }
        };
    }

    @Override
    public synchronized List<String> list() {
        return List.copyOf(logs.keySet());
    }

    @Override
    public LogWriter create(String name) throws IOException {
        Log log = new Log();
        write(name, () -> logs.put(name, log));
        return new LogWriter() {
            @Override
            public void append(byte[] bytes, int length) throws IOException {
                beforeAppend.run();
                write(name, () -> log.excerpts.add(Arrays.copyOf(bytes, length)));
            }

            @Override
            public void force() throws IOException {
                write(name, () -> log.forced = log.excerpts.size());
            }

            @Override
            public void close() {}
        };
    }

    @Override
    public synchronized LogReader open(String name) {
        Iterator<byte[]> excerpts = List.copyOf(excerpts(name)).iterator();
        return new LogReader() {
            @Override
            public int read(byte[] into) {
                if (!excerpts.hasNext()) {
                    return -1;
                }
                byte[] excerpt = excerpts.next();
                System.arraycopy(excerpt, 0, into, 0, excerpt.length);
                return excerpt.length;
            }

            @Override
            public void close() {}
        };
    }

    @Override
    public void force(String name) throws IOException {
        write(name, () -> logs.get(name).forced = excerpts(name).size());
    }

    @Override
    public void rename(String from, String to) throws IOException {
        write(to, () -> logs.put(to, logs.remove(from)));
    }

    @Override
    public void delete(String name) throws IOException {
        write("", () -> logs.remove(name));
    }

    @Override
    public void close() {}

    @Override
    public String toString() {
        return "memory";
    }

    static void cut(List<?> list, int length) {
        list.subList(length, list.size()).clear();
    }

    /** Often all or none, since the worst case is one file that keeps everything beside one that keeps nothing. */
    private static int survivors(Random random, int forced, int written) {
        return switch (random.nextInt(3)) {
            case 0 -> forced;
            case 1 -> written;
            default -> random.nextInt(forced, written + 1);
        };
    }

    private synchronized void write(String name, Runnable change) throws IOException {
        if (writesLeft <= 0 || full.test(name)) {
            throw new IOException(writesLeft <= 0 ? "killed" : "No space left on device");
        }
        writesLeft--;
        change.run();
    }
}
