package dev.tailrace.checkpoint;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.tailrace.core.job.Job;
import dev.tailrace.core.job.JobFailedException;
import dev.tailrace.core.job.JobOptions;
import dev.tailrace.core.row.Row;
import dev.tailrace.operators.Sinks;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a job does when its real files, its disk or its JVM are not as they should be. */
class FaultsTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aCutOrFlippedCheckpointIsPassedOverWithAWarning(boolean cut) throws IOException {
        runAndClose(checkpoints());
        List<Long> ids = Inspection.of(state()).restorableCheckpoints();
        long newest = ids.get(ids.size() - 1);
        spoil(newest, cut);
        assertThat(Inspection.of(state()).isSound()).isFalse();
        assertThat(Inspection.of(state()).toString()).contains("checkpoint " + newest, "DAMAGED");

        try (Job job = start(checkpoints())) {
            assertThat(job.recovery().checkpoint()).hasValue(newest - 1);
            assertThat(job.recovery().warnings())
                    .anyMatch(text -> text.contains("Checkpoint " + newest) && text.contains("damaged"));
            finishAndCompare(job);
        }
    }

    @Test
    void withNoWholeCheckpointTheJobRefusesToStart() throws IOException {
        runAndClose(checkpoints());
        for (long id : Inspection.of(state()).restorableCheckpoints()) {
            spoil(id, id % 2 == 0);
        }

        assertThatThrownBy(() -> start(checkpoints())).hasMessageContaining("is whole");
    }

    @Test
    void aTornJournalTailIsLeftOut() throws IOException {
        loseTheLastCheckpoint();
        Damage.flip(journal(), Damage.find(journal(), symbol(1_201)));

        try (Job job = start(checkpoints())) {
            assertThat(job.recovery().warnings()).anyMatch(text -> text.contains("torn"));
            assertThat(job.publisher("trades").sequenced()).isEqualTo(1_201);
            finishAndCompare(job);
        }
    }

    @Test
    void anInspectionNoticesAMissingJournal() throws IOException {
        loseTheLastCheckpoint();
        Directories.delete(journal().getParent());

        assertThat(Inspection.of(state()).toString()).contains("DAMAGED: journal-0000000001", "is missing");
    }

    @Test
    void damageInTheMiddleOfTheJournalIsRefused() throws IOException {
        loseTheLastCheckpoint();
        Damage.flip(journal(), Damage.find(journal(), "A-LONG-SYMBOL-33"));

        assertThat(Inspection.of(state()).isSound()).isFalse();
        assertThatThrownBy(() -> start(checkpoints())).hasMessageContainingAll("journal", "damaged");
    }

    @Test
    void aSecondJobIsRefusedHereAndThatDoesNotLetAnotherProcessIn() throws Exception {
        try (Job job = start(checkpoints())) {
            assertThatThrownBy(() -> start(checkpoints())).hasMessageContaining("in use by another job in this JVM");
            try (ChildJvm child = new ChildJvm(folder, true, "live", "1", "10", "10", "10")) {
                assertThat(child.awaitExit()).isEqualTo(1);
                assertThat(child.output()).contains(state() + " is in use by another process");
            }
            finishAndCompare(job);
        }
    }

    @Test
    void oneMessageListsAllTheMissingFlags() throws Exception {
        try (ChildJvm child = new ChildJvm(folder, false, "live", "1", "10", "10", "10")) {
            assertThat(child.awaitExit()).isEqualTo(1);
            assertThat(child.output())
                    .contains("--add-opens=java.base/java.lang.reflect=ALL-UNNAMED"
                            + " --add-exports=java.base/sun.nio.ch=ALL-UNNAMED"
                            + " --add-exports=java.base/jdk.internal.ref=ALL-UNNAMED")
                    .doesNotContain("net.openhft");
        }
    }

    @Test
    void copiesOnAnotherFileSystemRestoreAJobThatLostItsDirectory() throws IOException {
        try (FileSystem zip = FileSystems.newFileSystem(folder.resolve("copies.zip"), Map.of("create", "true"))) {
            Path copies = zip.getPath("/bars");
            runAndClose(checkpoints().copyTo(copies));
            assertThat(Inspection.of(copies).restorableCheckpoints()).isNotEmpty();
            assertThatThrownBy(() -> start(Checkpoints.in(copies))).hasMessageContaining("not on a local disk");

            try (Job job = start(Checkpoints.in(folder.resolve("new")).restoreFrom(copies))) {
                assertThat(job.publisher("trades").sequenced()).isEqualTo(1_202);
                finishAndCompare(job);
            }
        }
    }

    @Test
    void inspectingAndReplayingALiveDirectoryChangesNothing() throws IOException {
        try (Job job = start(checkpoints())) {
            Trades.publish(job, 0, 100);
            long id = job.checkpoint();
            List<Path> before = filesOfState();

            assertThat(Inspection.of(state()).restorableCheckpoints()).contains(id);
            List<Row> bars = new ArrayList<>();
            Trades.bars()
                    .run(JobOptions.builder()
                            .replay(Journal.in(state()).finishingAtEnd())
                            .sink("out", Sinks.forEach(bar -> bars.add(bar.copy())))
                            .build());
            assertThat(bars).hasSize(97);
            assertThat(filesOfState()).isEqualTo(before);
        }
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aFullDiskFailsACheckpointThenTheJournalAndLosesNothing() throws Exception {
        Files.createDirectory(state());
        assumeTrue(
                succeeds("mount", "-t", "tmpfs", "-o", "size=12m", "tmpfs", state().toString()),
                "this user may not mount a tmpfs");
        try {
            Path ballast = state().resolve("ballast.bin");
            Job job = start(checkpoints());
            Trades.publish(job, 0, 1_000);
            long good = job.checkpoint();
            assertThatThrownBy(() -> Files.write(ballast, new byte[12 << 20])).isInstanceOf(IOException.class);

            assertThatThrownBy(job::checkpoint).hasMessageContaining("disk is");
            assertThatThrownBy(() -> {
                        try (job) {
                            Trades.publish(job, 1_000, 1_000_000);
                        }
                    })
                    .isInstanceOf(JobFailedException.class)
                    .hasMessageContainingAll("journal", "disk is");

            Files.delete(ballast);
            try (Job again = start(checkpoints())) {
                assertThat(again.recovery().checkpoint()).hasValue(good);
                finishAndCompare(again);
            }
        } finally {
            assertThat(succeeds("umount", "--lazy", state().toString())).isTrue();
        }
    }

    private static boolean succeeds(String... command) throws InterruptedException {
        try {
            return new ProcessBuilder(command).start().waitFor() == 0;
        } catch (IOException e) {
            return false;
        }
    }

    private List<Path> filesOfState() throws IOException {
        try (Stream<Path> files = Files.walk(state())) {
            return files.sorted().toList();
        }
    }

    private void runAndClose(Checkpoints checkpoints) {
        try (Job job = start(checkpoints)) {
            Trades.publish(job, 0, 700);
            job.checkpoint();
            Trades.publish(job, 700, 1_202);
        }
    }

    /** Leaves the files as a crash just before the closing checkpoint would. */
    private void loseTheLastCheckpoint() throws IOException {
        runAndClose(checkpoints());
        List<Long> ids = Inspection.of(state()).restorableCheckpoints();
        Directories.delete(checkpoint(ids.get(ids.size() - 1)).getParent());
    }

    private void finishAndCompare(Job job) throws IOException {
        long done = job.publisher("trades").sequenced();
        Trades.publish(job, done, done + 1_000);
        job.finish();

        List<String> expected = new ArrayList<>();
        try (Job plain = Trades.bars()
                .start(JobOptions.builder()
                        .sink("out", Sinks.forEach(bar -> expected.add(bar.toString())))
                        .build())) {
            Trades.publish(plain, 0, done + 1_000);
            plain.finish();
        }
        assertThat(Trades.recorded(folder.resolve("out"), Trades.barSchema())).isEqualTo(expected);
    }

    private void spoil(long id, boolean cut) throws IOException {
        long at = Damage.find(checkpoint(id), "bars");
        if (cut) {
            Damage.cut(checkpoint(id), at);
        } else {
            Damage.flip(checkpoint(id), at);
        }
    }

    private static String symbol(long trade) {
        return Trades.trade(Trades.SCHEMA.newRow(), trade).getString(Trades.SYMBOL);
    }

    private Job start(Checkpoints checkpoints) {
        return Trades.bars()
                .start(JobOptions.builder()
                        .checkpoints(checkpoints)
                        .sink("out", ChronicleQueues.sink(folder.resolve("out")))
                        .build());
    }

    private Checkpoints checkpoints() {
        return Checkpoints.in(state()).onDemandOnly().fullEvery(1);
    }

    private Path state() {
        return folder.resolve("state");
    }

    private Path checkpoint(long id) {
        return new QueueFiles(state().resolve("checkpoint-%010d".formatted(id))).data();
    }

    private Path journal() {
        return new QueueFiles(state().resolve("journal-0000000001")).data();
    }
}
