package dev.tailrace.core.internal.recovery;

import static java.util.Objects.requireNonNull;

import dev.tailrace.core.internal.input.Input;
import dev.tailrace.core.internal.plan.Node;
import dev.tailrace.core.internal.plan.PlanText;
import dev.tailrace.core.internal.plan.SinkSession;
import dev.tailrace.core.internal.stage.NodeState;
import dev.tailrace.core.internal.state.Snapshot;
import dev.tailrace.core.internal.state.Table;
import dev.tailrace.core.internal.storage.LogWriter;
import dev.tailrace.core.internal.storage.RecordWriter;
import dev.tailrace.core.internal.storage.Storage;
import dev.tailrace.core.internal.words.Words;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Turns what a barrier froze into a checkpoint on disk. Confined to the checkpoint's thread. */
final class CheckpointWriter {
    /** What the sequencer notes at a barrier, beyond the state of its inputs. */
    static final class Cut {
        long entry;
        long segment;
        long clock;
        boolean clean;
    }

    private record StageTable(String step, String name, Table table) {}

    private final JobParts job;
    private final Storage storage;
    private final String identity;
    private final String planText;
    private final long run = new SplittableRandom().nextLong();
    private final List<StageTable> tables = new ArrayList<>();
    private @Nullable Manifest previous;
    private long bytesWritten;

    CheckpointWriter(JobParts job, Storage storage, String identity) {
        this.job = job;
        this.storage = storage;
        this.identity = identity;
        this.planText = PlanText.meaningOf(job.plan());
        for (Node node : job.plan().steps()) {
            for (NodeState state : job.line().states(node)) {
                state.tables.forEach(
                        (name, table) -> tables.add(new StageTable(job.plan().nameOf(node), name, table)));
            }
        }
    }

    long bytesWritten() {
        return bytesWritten;
    }

    /** Writes the pages and lets go of them. The checkpoint does not exist until it is {@linkplain #commit committed}. */
    Manifest write(long id, Cut cut) throws IOException {
        try (LogWriter log = storage.create(Logs.UNFINISHED.name(id))) {
            Manifest manifest = describe(id, cut);
            RecordWriter out = new RecordWriter(log, Logs.CHECKPOINT.magic);
            manifest.write(out);
            long pages = 0;
            for (int i = 0; i < tables.size(); i++) {
                pages += writePages(out, i);
            }
            out.begin(Logs.END, pages).end();
            log.force();
            return manifest;
        } finally {
            release();
        }
    }

    /** Reads the file back, since a mapped write to a full disk can fail unseen, and then gives it its name. */
    void commit(Manifest manifest) throws IOException {
        long bytes = CheckpointReader.verify(storage, Logs.UNFINISHED, manifest);
        storage.rename(Logs.UNFINISHED.name(manifest.id()), Logs.CHECKPOINT.name(manifest.id()));
        previous = manifest;
        bytesWritten += bytes;
    }

    void release() {
        tables.forEach(each -> each.table().snapshot().release());
    }

    private long writePages(RecordWriter out, int table) throws IOException {
        Snapshot snapshot = tables.get(table).table().snapshot();
        long pages = 0;
        for (int number = 0; number < snapshot.pageCount(); number++) {
            if (snapshot.isChanged(number)) {
                job.control().abortIfFailed();
                long[] page = snapshot.read(number);
                out.begin(Logs.PAGE, (long) table << 32 | number)
                        .put(page, 0, Snapshot.wordsInUse(page))
                        .end();
                pages++;
            }
        }
        snapshot.release();
        return pages;
    }

    private Manifest describe(long id, Cut cut) {
        return new Manifest(
                id,
                run,
                System.currentTimeMillis(),
                job.plan().name(),
                identity,
                planText,
                cut.clean,
                cut.entry,
                cut.segment,
                cut.clock,
                job.log().inputs().stream().map(this::describe).toList(),
                job.plan().steps().stream().map(this::describe).toList(),
                IntStream.range(0, tables.size())
                        .mapToObj(table -> describePages(id, table))
                        .toList());
    }

    private Manifest.InputState describe(Input input) {
        Map<String, List<Long>> lanes = new LinkedHashMap<>();
        input.savedLanes()
                .forEach(
                        lane -> lanes.put(lane.name, Manifest.list(Words.array(lane.saved), Words.length(lane.saved))));
        return new Manifest.InputState(
                input.name,
                job.plan().options().sources().containsKey(input.name),
                Manifest.list(input.saved, input.saved.length),
                Manifest.list(Words.array(input.savedPosition), Words.length(input.savedPosition)),
                lanes);
    }

    private Manifest.StepState describe(Node node) {
        List<NodeState> stages = job.line().states(node);
        SinkSession output = job.plan().session(node);
        return new Manifest.StepState(
                job.plan().nameOf(node),
                job.plan().spec(node).stateLayout(),
                stages.get(0).watermark,
                stages.stream().mapToLong(state -> state.outputWatermark).min().orElseThrow(),
                stages.stream().mapToLong(state -> state.lateRows).sum(),
                stages.stream().mapToLong(state -> state.skippedRows).sum(),
                stages.stream().mapToLong(state -> state.badRecords).sum(),
                output == null ? 0 : output.saved().epoch(),
                output == null ? 0 : output.saved().sequence(),
                output == null ? 0 : output.origin());
    }

    private Manifest.TablePages describePages(long id, int place) {
        StageTable table = tables.get(place);
        Snapshot snapshot = table.table().snapshot();
        List<Long> writtenIn = new ArrayList<>(snapshot.pageCount());
        Long here = id;
        for (int number = 0; number < snapshot.pageCount(); number++) {
            if (snapshot.isChanged(number)) {
                writtenIn.add(here);
            } else if (snapshot.isLive(number)) {
                writtenIn.add(
                        requireNonNull(previous).tables().get(place).writtenIn().get(number));
            } else {
                writtenIn.add(0L);
            }
        }
        return new Manifest.TablePages(table.step(), table.name(), writtenIn);
    }
}
