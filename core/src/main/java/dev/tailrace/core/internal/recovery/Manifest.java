package dev.tailrace.core.internal.recovery;

import dev.tailrace.core.internal.storage.RecordReader;
import dev.tailrace.core.internal.storage.RecordWriter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.function.Supplier;

/**
 * All that a checkpoint holds apart from the pages, and where each live page is. {@code docs/storage-format.md} draws it.
 *
 * @param id rises with each checkpoint of a storage
 * @param run is shared by the checkpoints of one start of the job, which alone can share pages
 * @param epochMillis when it was taken
 * @param job the pipeline's name
 * @param identity what the user said the job depends on
 * @param plan the pipeline as text, without its threads
 * @param clean whether the job stopped here
 * @param entry the last entry of the input log before the barrier
 * @param segment the journal's segment at the barrier, or {@link #NO_JOURNAL}
 * @param clock the time of the latest tick
 * @param inputs the state of each input
 * @param steps the state of each operator and output
 * @param tables one for each table in each stage; a page's record names its table by its place here
 */
record Manifest(
        long id,
        long run,
        long epochMillis,
        String job,
        String identity,
        String plan,
        boolean clean,
        long entry,
        long segment,
        long clock,
        List<InputState> inputs,
        List<StepState> steps,
        List<TablePages> tables) {
    static final long NO_JOURNAL = 0;

    /** An input's own numbers, its source's position (empty if it has none), and the numbers of each lane by name. */
    record InputState(
            String name, boolean hasSource, List<Long> numbers, List<Long> position, Map<String, List<Long>> lanes) {}

    /** The layout is empty for a step with no tables, and the epoch is 0 for one that is not an output. */
    record StepState(
            String name,
            String layout,
            long watermark,
            long outputWatermark,
            long lateRows,
            long skippedRows,
            long badRecords,
            long epoch,
            long sequence,
            long origin) {}

    /** For each page number, the checkpoint that holds the page, or 0 if it is not live. */
    record TablePages(String step, String table, List<Long> writtenIn) {}

    /** This checkpoint and the earlier ones that hold its pages. */
    NavigableSet<Long> files() {
        NavigableSet<Long> files = new TreeSet<>(List.of(id));
        tables.forEach(table -> files.addAll(table.writtenIn()));
        files.remove(0L);
        return files;
    }

    long livePages() {
        return tables.stream()
                .flatMap(table -> table.writtenIn().stream())
                .filter(file -> file != 0)
                .count();
    }

    void write(RecordWriter out) throws IOException {
        out.begin(Logs.MANIFEST, id)
                .put(run)
                .put(epochMillis)
                .putString(job)
                .putString(identity)
                .putString(plan);
        out.put(clean ? 1 : 0).put(entry).put(segment).put(clock).put(inputs.size());
        for (InputState input : inputs) {
            out.putString(input.name()).put(input.hasSource() ? 1 : 0);
            putList(putList(out, input.numbers()), input.position())
                    .put(input.lanes().size());
            for (Map.Entry<String, List<Long>> lane : input.lanes().entrySet()) {
                putList(out.putString(lane.getKey()), lane.getValue());
            }
        }
        out.put(steps.size());
        for (StepState step : steps) {
            out.putString(step.name())
                    .putString(step.layout())
                    .put(step.watermark())
                    .put(step.outputWatermark());
            out.put(step.lateRows())
                    .put(step.skippedRows())
                    .put(step.badRecords())
                    .put(step.epoch())
                    .put(step.sequence())
                    .put(step.origin());
        }
        out.put(tables.size());
        for (TablePages table : tables) {
            putList(out.putString(table.step()).putString(table.table()), table.writtenIn());
        }
        out.end();
    }

    /** Reads the current record. Java evaluates arguments from left to right, which is the order of the words. */
    static Manifest read(RecordReader in) {
        return new Manifest(
                in.number(),
                in.get(),
                in.get(),
                in.getString(),
                in.getString(),
                in.getString(),
                in.get() != 0,
                in.get(),
                in.get(),
                in.get(),
                getList(
                        in,
                        () -> new InputState(
                                in.getString(),
                                in.get() != 0,
                                getList(in, in::get),
                                getList(in, in::get),
                                getLanes(in))),
                getList(
                        in,
                        () -> new StepState(
                                in.getString(),
                                in.getString(),
                                in.get(),
                                in.get(),
                                in.get(),
                                in.get(),
                                in.get(),
                                in.get(),
                                in.get(),
                                in.get())),
                getList(in, () -> new TablePages(in.getString(), in.getString(), getList(in, in::get))));
    }

    static List<Long> list(long[] words, int length) {
        return Arrays.stream(words, 0, length).boxed().toList();
    }

    static long[] array(List<Long> words) {
        return words.stream().mapToLong(Long::longValue).toArray();
    }

    private static RecordWriter putList(RecordWriter out, List<Long> words) throws IOException {
        return out.put(words.size()).put(array(words), 0, words.size());
    }

    private static <T> List<T> getList(RecordReader in, Supplier<T> element) {
        List<T> list = new ArrayList<>();
        for (long left = in.get(); left > 0; left--) {
            list.add(element.get());
        }
        return list;
    }

    private static Map<String, List<Long>> getLanes(RecordReader in) {
        Map<String, List<Long>> lanes = new LinkedHashMap<>();
        for (long left = in.get(); left > 0; left--) {
            lanes.put(in.getString(), getList(in, in::get));
        }
        return lanes;
    }
}
