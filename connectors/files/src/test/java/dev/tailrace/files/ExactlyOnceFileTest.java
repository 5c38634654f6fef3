package dev.tailrace.files;

import static dev.tailrace.files.Writing.fileOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tailrace.core.io.ResultNumber;
import dev.tailrace.core.io.SequencedSink;
import dev.tailrace.core.job.JobOptions;
import dev.tailrace.core.row.Schema;
import dev.tailrace.operators.Pipeline;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.FutureTask;
import java.util.zip.CRC32C;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExactlyOnceFileTest {
    @TempDir
    Path folder;

    private Path file;
    private Path side;

    @BeforeEach
    void name() {
        file = folder.resolve("out.csv");
        side = folder.resolve("out.csv.commit");
    }

    @Test
    void rowsShowAtEachFlushAndAreReportedAtTheNextStart() throws Exception {
        try (Writing job = new Writing(file)) {
            assertThat(job.sink.last(job)).isEqualTo(ResultNumber.NONE);
            job.write(3).flush();
            assertThat(file).hasContent(fileOf(3));
        }
        try (Writing job = new Writing(file)) {
            assertThat(job.sink.last(job)).isEqualTo(new ResultNumber(1, 3));
            job.write(2);
        }
        assertThat(file).hasContent(fileOf(5));
    }

    @Test
    void bytesPastTheLastCommitAreCutOff() throws Exception {
        writeSyncedThenFlushed(3, 2);
        Files.writeString(file, "6\n7", StandardOpenOption.APPEND);

        assertThat(resume()).isEqualTo(5);
    }

    @Test
    void aKillAtAnyByteOfACommitLeavesThatOneOrTheOneBefore() throws Exception {
        writeSyncedThenFlushed(3, 2);
        byte[] before = Files.readAllBytes(side);
        try (Writing job = new Writing(file)) {
            job.write(4).flush().sync();
        }
        byte[] after = Files.readAllBytes(side);
        Set<Long> found = new TreeSet<>();
        for (int written = 0; written < after.length; written++) {
            if (before[written] != after[written]) {
                before[written] = after[written];
                Files.write(side, before);
                Files.writeString(file, fileOf(9));
                found.add(resume());
            }
        }
        assertThat(found).containsExactly(5L, 9L);
    }

    @Test
    void afterALossOfPowerItClaimsOnlyRowsThatAreThere() throws Exception {
        writeSyncedThenFlushed(3, 2);
        byte[] commits = Files.readAllBytes(side);
        for (String lost : List.of(fileOf(3), fileOf(3) + "4", fileOf(3) + "\0\0\0\0", fileOf(3) + "\0\0" + "5\n")) {
            Files.write(side, commits);
            Files.writeString(file, lost);

            assertThat(resume()).isEqualTo(3);
        }
        try (Writing job = new Writing(file)) {
            job.write(1).flush();
        }
        assertThat(resume()).isEqualTo(4);
    }

    @Test
    void syncingWhileRowsAreWrittenKeepsEveryCommitTrue() throws Exception {
        try (Writing job = new Writing(file)) {
            FutureTask<Writing> writing = new FutureTask<>(() -> {
                for (int i = 0; i < 5000; i++) {
                    job.write(3).flush();
                }
                return job;
            });
            new Thread(writing).start();
            while (!writing.isDone()) {
                job.sync();
            }
            writing.get();
        }
        assertThat(resume()).isEqualTo(15_000);
    }

    @Test
    void aFileThatWasCutChangedOrDeletedIsRefusedAndLeftAlone() throws Exception {
        writeSyncedThenFlushed(3, 2);
        for (String other : List.of("", fileOf(2), fileOf(5).replace('2', '7'), "something else entirely\n")) {
            Files.writeString(file, other);
            assertThatThrownBy(this::resume).hasMessageContainingAll(file.toString(), "cut, changed or replaced");
            assertThat(Files.readString(file)).isEqualTo(other);
        }
        Files.delete(file);
        assertThatThrownBy(this::resume).hasMessageContaining("it is gone");
        assertThat(file).doesNotExist();
    }

    @Test
    void aFileThatIsReplacedUnderTheJobFailsItsCheckpoint() throws Exception {
        try (Writing job = new Writing(file)) {
            job.write(1).flush();
            Files.delete(file);
            Files.writeString(file, fileOf(9));

            assertThatThrownBy(job::sync).hasMessageContaining("while the job ran");
        }
    }

    @Test
    void aFileWithNoSideFileIsReplacedOnlyIfAsked() throws Exception {
        Files.writeString(file, "precious\n");
        assertThatThrownBy(this::resume).hasMessageContaining("has no side file");
        assertThat(file).hasContent("precious\n");
        assertThat(side).doesNotExist();

        try (Writing job = new Writing(Csv.sinkBuilder(file).replaceExisting(), 0)) {
            job.write(2);
        }
        try (Writing job = new Writing(Csv.sinkBuilder(file).replaceExisting(), 2)) {
            assertThat(job.sequence()).isEqualTo(2);
        }
        assertThat(file).hasContent(fileOf(2));
    }

    @Test
    void aSideFileThatIsDamagedOrNewerIsRefused() throws Exception {
        writeSyncedThenFlushed(3, 0);
        ByteBuffer newer = ByteBuffer.wrap(Files.readAllBytes(side)).putInt(4, 2);
        CRC32C crc = new CRC32C();
        crc.update(newer.array(), 0, 36);
        Files.write(side, newer.putInt(36, (int) crc.getValue()).array());
        assertThatThrownBy(this::resume).hasMessageContaining("has format 2");

        Files.write(side, new byte[100]);
        assertThatThrownBy(this::resume).hasMessageContaining("is damaged");
        assertThat(file).hasContent(fileOf(3));
    }

    @Test
    void aSecondJobOnTheFileIsRefused() throws Exception {
        try (Writing job = new Writing(file)) {
            job.write(1).flush();
            assertThatThrownBy(() -> new Writing(Csv.sinkBuilder(file).replaceExisting(), 0))
                    .hasMessageContaining("another job is writing it");
            job.write(1).flush().sync();
        }
        assertThat(resume()).isEqualTo(2);
    }

    @Test
    void withoutCheckpointsThereIsNoSideFileAndAStreamClaimsNothing() {
        Pipeline pipeline = Pipeline.named("plain");
        pipeline.input("in", Schema.builder().int64("id").build()).to(Csv.sink(file));
        pipeline.run(JobOptions.builder()
                .source("in", Reading.stream(fileOf(3)).build())
                .build());

        assertThat(file).hasContent(fileOf(3));
        assertThat(side).doesNotExist();
        assertThat(Csv.sinkBuilder(new ByteArrayOutputStream(), "out").build()).isNotInstanceOf(SequencedSink.class);
    }

    private void writeSyncedThenFlushed(int synced, int flushed) throws Exception {
        try (Writing job = new Writing(file)) {
            job.write(synced).flush().sync().write(flushed).flush();
        }
    }

    /** Opens the file, checks that it then holds just the rows that the sink claims, and returns their number. */
    private long resume() throws Exception {
        try (Writing job = new Writing(file)) {
            assertThat(Files.readString(file)).isEqualTo(fileOf(job.sequence()));
            return job.sequence();
        }
    }
}
