package dev.tailrace.core.internal.recovery;

import dev.tailrace.core.internal.input.Input;
import dev.tailrace.core.internal.plan.SinkSession;
import dev.tailrace.core.internal.storage.CheckpointSettings;
import dev.tailrace.core.internal.storage.MemoryStorage;
import dev.tailrace.core.internal.storage.Storage;
import dev.tailrace.core.job.CheckpointOptions;
import java.io.IOException;

/** A checkpoint of an inline job, in the stored format but on the heap, taken and restored on the caller's thread. */
public final class MemoryCheckpoint {
    private static final int ID = 1;

    private final Storage storage = new MemoryStorage();

    private MemoryCheckpoint() {}

    /** Options that tell a plan, and so its sinks, that the job keeps checkpoints. */
    public static CheckpointOptions options() {
        return options(true);
    }

    /** Each job that starts with them has a storage of its own, on the heap. */
    public static CheckpointOptions options(boolean journal) {
        CheckpointSettings settings = new CheckpointSettings(forWriting -> new MemoryStorage(), warning -> {});
        settings.journal = journal;
        return new CheckpointOptions(settings) {};
    }

    /** The job must be between two entries, and have passed no barrier before. */
    public static MemoryCheckpoint of(JobParts job) throws Exception {
        CheckpointWriter.Cut cut = new CheckpointWriter.Cut();
        cut.entry = job.line().first().position();
        cut.segment = Manifest.NO_JOURNAL;
        cut.clock = job.log().clock();
        cut.clean = true;
        job.log().inputs().forEach(Input::save);
        job.line().first().barrier(ID, 0);

        MemoryCheckpoint checkpoint = new MemoryCheckpoint();
        CheckpointWriter writer = new CheckpointWriter(job, checkpoint.storage, "");
        Manifest manifest = writer.write(ID, cut);
        for (SinkSession output : job.plan().sessions()) {
            output.sink().sync();
        }
        writer.commit(manifest);
        return checkpoint;
    }

    /** Loads a job that has not started, and opens it. */
    public void restore(Startable job) throws IOException {
        JobParts parts = job.parts();
        Manifest manifest = CheckpointReader.manifest(storage, ID);
        Report report = new Report(warning -> {});
        report.compare(manifest, parts.plan());
        new StateLoader(parts, manifest, report.kept).load(storage);
        job.openStages();
        new OutputNumbers(parts.plan(), parts.control()).beforeReplay(false, report);
    }
}
