package dev.tailrace.operators;

import static dev.tailrace.operators.Trades.SECOND;
import static dev.tailrace.operators.Trades.TS;
import static dev.tailrace.operators.Trades.awaitUntil;
import static dev.tailrace.operators.Trades.trade;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tailrace.core.internal.storage.RecordWriter;
import dev.tailrace.core.internal.storage.Records;
import dev.tailrace.core.job.Job;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StorageFaultsTest extends Restarts {
    @Test
    void onlyChangedPagesAreWrittenAndTheTwoThatStayShareNoFile() {
        try (Job job = start(Restarts::totals, settings -> {
            settings.fullEvery = 4;
            settings.segmentBytes = 1_000;
        })) {
            IntStream.range(0, 20_000).forEach(key -> job.publisher("in").publish(trade(0, "K" + key, 1, 1)));
            job.checkpoint();
            long full = job.metrics().checkpoints().bytesWritten();
            publish(job, 0);
            job.checkpoint();
            assertThat(job.metrics().checkpoints().bytesWritten() - full).isLessThan(full / 10);
            for (int i = 0; i < 8; i++) {
                publish(job, 0);
                job.checkpoint();
            }
        }
        // Checkpoints 2, 6 and 10 are full, so the newest rests on 10, and 9 is the newest that does not.
        assertThat(disk.names("checkpoint"))
                .hasSize(7)
                .startsWith("checkpoint-0000000006")
                .endsWith("checkpoint-0000000012");
        assertThat(disk.names("journal")).doesNotContain("journal-0000000001");

        disk.excerpts("checkpoint-0000000010").get(5)[100] ^= 1;
        try (Job job = start(Restarts::totals)) {
            assertThat(job.recovery().checkpoint()).hasValue(9);
            assertThat(job.recovery().warnings())
                    .hasSize(3)
                    .allMatch(warning -> warning.contains("0010 has a wrong checksum"));
            publish(job, 0);
        }
        assertThat(out()).hasSize(20_000 + 19).endsWith("UPDATE_AFTER 10");
    }

    @Test
    void aDeletedKeyDoesNotComeBack() {
        Job first = start(Restarts::minutes);
        IntStream.range(0, 5_000)
                .forEach(key -> first.publisher("in").publish(trade(key % 2 * 60L - 60, "K" + key, 1, 1)));
        first.checkpoint();
        publish(first, 60);
        first.checkpoint();
        kill(first);
        try (Job job = start(Restarts::minutes)) {
            assertThat(job.metrics().operator("minutes").stateEntries()).isEqualTo(1);
        }
    }

    @Test
    void ifNoCheckpointIsWholeTheJobRefuses() {
        start(Restarts::totals).close();
        disk.names("checkpoint").forEach(name -> MemoryDisk.cut(disk.excerpts(name), 2));
        refused(() -> start(Restarts::totals), "no checkpoint in memory is whole", "cut short");
    }

    @Test
    void aJournalWithNoCheckpointIsNotTakenForAFreshStart() throws IOException {
        try (Job job = start(Restarts::totals)) {
            publish(job, 1);
        }
        for (String name : disk.names("checkpoint")) {
            disk.delete(name);
        }
        refused(() -> start(Restarts::totals), "a journal but no checkpoint");
    }

    @Test
    void fallingBackPastAChangeOfPipelineIsRefusedUnderEitherPipeline() {
        UnaryOperator<RowStream> filtered = trades -> totals(trades.filter(row -> row.get(TS) > 2 * SECOND));
        start(Restarts::totals).close();
        Job second = start(filtered);
        publish(second, 1, 3);
        kill(second);
        MemoryDisk.cut(disk.excerpts("checkpoint-0000000003"), 1);

        refused(() -> start(filtered), "written by another pipeline");
        refused(() -> start(Restarts::totals), "written by another pipeline");
    }

    @Test
    void aMissingJournalIsRefusedAlsoAfterACleanStop() throws IOException {
        start(Restarts::minutes).close();
        Job second = start(Restarts::minutes);
        awaitUntil(() -> second.metrics().checkpoints().completed() == 1);
        publish(second, 1);
        kill(second);
        disk.delete("journal-0000000002");
        refused(() -> start(Restarts::minutes), "The journal after checkpoint 3 is not in memory");
    }

    @Test
    void copiesThatCannotBeReachedAreOnlyAWarning(@TempDir Path folder) throws IOException {
        start(Restarts::minutes).close();
        Path notAFolder = Files.createFile(folder.resolve("copies"));
        start(Restarts::minutes, settings -> settings.copyTo = notAFolder).close();
        assertThat(disk.warnings).anyMatch(warning -> warning.contains("was not copied"));
    }

    @Test
    void aNewerFormatIsRefusedAndNotFallenBackFrom() throws IOException {
        start(Restarts::totals).close();
        new RecordWriter(disk.create("checkpoint-0000000009"))
                .begin(0, Records.VERSION + 1)
                .end();
        refused(() -> start(Restarts::totals), "format 2", "up to format 1");
    }

    @Test
    void aTornTailIsLeftOutAndDamageInTheMiddleIsRefused() {
        Job first = start(Restarts::minutes);
        publish(first, 1, 2, 3, 4);
        kill(first);
        List<byte[]> journal = disk.excerpts("journal-0000000001");
        journal.get(journal.size() - 3)[20] ^= 1;
        refused(() -> start(Restarts::minutes), "entries 2 to 2 are damaged", "journal-0000000001");

        journal.get(journal.size() - 3)[20] ^= 1;
        journal.get(journal.size() - 1)[20] ^= 1;
        Job second = start(Restarts::minutes);
        assertThat(second.recovery().warnings()).singleElement().asString().contains("after entry 3 is torn");
        publish(second, 5);
        kill(second);
        try (Job job = start(Restarts::minutes)) {
            job.finish();
        }
        assertThat(out()).containsExactly("60 4");
    }

    @Test
    void aFailedCheckpointLeavesTheJobRunningAndAFailedJournalDoesNot() {
        Job first = start(Restarts::totals);
        publish(first, 1);
        disk.fillUp(name -> name.startsWith("checkpoint"));
        assertThatThrownBy(first::checkpoint)
                .isInstanceOf(IllegalStateException.class)
                .hasMessageContaining("No space");
        assertThat(first.metrics().checkpoints().failed()).isEqualTo(1);
        assertThat(first.metrics().checkpoints().lastId()).isEqualTo(1);
        assertThat(disk.names("unfinished")).isEmpty();

        disk.fillUp(name -> false);
        first.publisher("in").publish(trade(2, "B", 1, 5));
        first.checkpoint();
        disk.fillUp(name -> name.startsWith("journal"));
        refused(() -> publish(first, 3), "to write its journal", "No space");
        refused(first::close, "No space");

        disk.fillUp(name -> false);
        try (Job job = start(Restarts::totals)) {
            publish(job, 3);
        }
        assertThat(out()).containsExactly("1", "5", "UPDATE_BEFORE 1", "UPDATE_AFTER 2");
    }

    @Test
    void aBarrierBehindABlockedStageIsGivenUpOnAndTheStageIsNamed() {
        Semaphore gate = new Semaphore(0);
        Pipeline pipeline = pipeline(trades -> trades.onNewThread()
                .filter(row -> {
                    gate.acquireUninterruptibly();
                    return true;
                })
                .named("slow"));
        try (Job job = pipeline.start(options(settings -> settings.timeout = ofMillis(300))
                .ringSlots(4)
                .build())) {
            publish(job, 1);
            assertThatThrownBy(job::checkpoint).hasMessageContainingAll("not done after 300ms", "stage-2", "slow");
            awaitUntil(() -> job.metrics().checkpoints().failed() > 0);
            assertThat(job.metrics().checkpoints().age()).isGreaterThan(ofMillis(300));
            gate.release();
        }
        assertThat(out()).hasSize(1);
    }

    @Test
    void aJobWhoseHostIsLostGoesOnFromItsCopies(@TempDir Path copies) {
        try (Job job = start(Restarts::minutes, settings -> settings.copyTo = copies)) {
            publish(job, 1, 2);
        }
        MemoryDisk newHost = new MemoryDisk();
        try (Job job = pipeline(Restarts::minutes)
                .start(options(settings -> {})
                        .checkpoints(newHost.checkpoints(settings -> settings.restoreFrom = copies))
                        .build())) {
            assertThat(job.publisher("in").sequenced()).isEqualTo(2);
            job.finish();
        }
        assertThat(out()).containsExactly("60 2");
    }
}
