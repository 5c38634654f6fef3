package dev.tailrace.checkpoint;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.tailrace.core.internal.storage.DamagedLogException;
import dev.tailrace.core.internal.storage.LogReader;
import dev.tailrace.core.internal.storage.LogWriter;
import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.FutureTask;
import net.openhft.chronicle.bytes.Bytes;
import net.openhft.chronicle.core.analytics.AnalyticsFacade;
import net.openhft.chronicle.core.io.BackgroundResourceReleaser;
import net.openhft.chronicle.core.values.LongValue;
import net.openhft.chronicle.queue.ChronicleQueue;
import net.openhft.chronicle.queue.ExcerptTailer;
import net.openhft.chronicle.queue.impl.single.SingleChronicleQueue;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class ChronicleStorageTest {
    @TempDir
    Path folder;

    private ChronicleStorage storage;

    @BeforeEach
    void open() throws IOException {
        storage = ChronicleStorage.forWriting(folder);
    }

    @AfterEach
    void close() throws IOException {
        storage.close();
    }

    /** What it would cost shows only over many jobs, in {@code stress/run jobs}. */
    @Test
    void chronicleIsToldNotToRememberClosedQueues() throws IOException {
        write("log", "one");

        assertThat(System.getProperty("disable.ctl.orphan.tracking")).isEqualTo("true");
    }

    @Test
    void analyticsIsAbsentAndSwitchedOff() throws IOException {
        write("log", "one");

        assertThat(AnalyticsFacade.isEnabled()).isFalse();
        assertThat(System.getProperty("chronicle.analytics.disable")).isEqualTo("true");
        assertThat(System.getProperty("java.class.path"))
                .contains("chronicle-core")
                .doesNotContain("analytics");
        assertThat(Thread.getAllStackTraces().keySet())
                .noneMatch(thread -> thread.getName().contains("disk~space"));
    }

    @Test
    void readsWhatChroniclesOwnTailerReads() throws IOException {
        String[] texts = {"a", "bb", "ccc", "dddd", "e".repeat(LogWriter.MAX_BYTES), "f"};
        write("log", texts);

        assertThat(read("log")).containsExactly(texts);
        try (ChronicleQueue queue =
                        ChronicleQueue.singleBuilder(folder.resolve("log")).build();
                ExcerptTailer tailer = queue.createTailer()) {
            for (String text : texts) {
                Bytes<byte[]> bytes = Bytes.allocateElasticOnHeap();
                assertThat(tailer.readBytes(bytes)).isTrue();
                assertThat(bytes.toString()).isEqualTo(text);
            }
        }
    }

    @Test
    void aReaderKeepsUpWithALiveWriterAcrossBlocksAndIndexes() throws Exception {
        int count = 1_200_000;
        try (LogWriter log = storage.create("log");
                LogReader reader = storage.open("log")) {
            FutureTask<Integer> writing = new FutureTask<>(() -> {
                ByteBuffer excerpt = ByteBuffer.allocate(64);
                for (int i = 0; i < count; i++) {
                    log.append(excerpt.putInt(0, i).putInt(28, i).array(), 32 + i % 9);
                }
                return count;
            });
            new Thread(writing).start();
            ByteBuffer into = ByteBuffer.allocate(LogWriter.MAX_BYTES);
            int whole = 0;
            for (boolean done = false; !done; ) {
                done = writing.isDone();
                log.prepareAhead();
                for (int length; (length = reader.read(into.array())) >= 0; ) {
                    whole += length == 32 + whole % 9 && into.getInt(0) == whole && into.getInt(28) == whole ? 1 : 0;
                }
            }
            assertThat(whole).isEqualTo(writing.get());
        }
    }

    @Test
    void aZeroedHeaderThatHidesLaterExcerptsIsDamage() throws IOException {
        write("log", "first", "second", "third");
        Damage.zero(data(), Damage.find(data(), "second") - 4, 4);

        assertThatThrownBy(() -> read("log"))
                .isInstanceOf(DamagedLogException.class)
                .hasMessageContaining("log has a broken excerpt header");
    }

    @Test
    void aLengthThatLeapsTheLaterExcerptsIsDamage() throws IOException {
        write("log", "first", "second", "third");
        Damage.flip(data(), Damage.find(data(), "second") - 3);

        assertThatThrownBy(() -> read("log")).isInstanceOf(DamagedLogException.class);
    }

    @Test
    void aCutFileIsDamageWhereverItIsCut() throws IOException {
        write("log", "first", "second", "third");
        long second = Damage.find(data(), "second");
        for (long size : new long[] {second + 8, second + 2, second - 4, 1000, 30, 0}) {
            Damage.cut(data(), size);
            assertThatThrownBy(() -> read("log")).isInstanceOf(DamagedLogException.class);
        }
    }

    @Test
    void excerptsThatALossOfPowerKeptOffTheDiskAreATornTail() throws IOException {
        write("log", "first", "second", "third");
        Damage.zero(data(), Damage.find(data(), "second") - 4, 100);

        assertThat(read("log")).containsExactly("first", "");
    }

    @Test
    void aMissingFileOrALostFirstHeaderIsDamage() throws IOException {
        write("log", "first");
        Damage.zero(data(), 0, 4);
        assertThatThrownBy(() -> read("log"))
                .isInstanceOf(DamagedLogException.class)
                .hasMessageContaining("start");

        Files.delete(data());
        assertThatThrownBy(() -> read("log"))
                .isInstanceOf(DamagedLogException.class)
                .hasMessageContaining("opened");
        assertThatThrownBy(() -> read("absent")).isInstanceOf(DamagedLogException.class);
    }

    @Test
    void aLogIsEmptyAtEveryStepOfItsCreation() throws IOException {
        Files.createDirectory(folder.resolve("bare"));
        for (String name : List.of("marked", "no-bytes", "zeros", "not-ready")) {
            storage.files(name).create();
        }
        Files.write(storage.files("no-bytes").data(), new byte[0]);
        Files.write(storage.files("zeros").data(), new byte[4096]);
        Files.write(storage.files("not-ready").data(), Arrays.copyOf(new byte[] {0, 0, 0, -128}, 4096));
        storage.create("whole").close();
        storage.create("indexed").close();
        Damage.zero(storage.files("indexed").data(), 0, 4);

        assertThat(storage.list()).hasSize(7);
        for (String name : storage.list()) {
            storage.force(name);
            assertThat(read(name)).as(name).isEmpty();
        }
    }

    @Test
    void aLostFirstHeaderIsDamageEvenInALogThatWasNeverForced() throws IOException {
        try (LogWriter log = storage.create("log")) {
            log.append(new byte[8], 8);
        }
        Damage.zero(data(), 0, 4);

        assertThatThrownBy(() -> read("log")).isInstanceOf(DamagedLogException.class);
    }

    @Test
    void aHalfDeletedLogIsNotListedAndIsSweptAway() throws IOException {
        write("journal-1", "one");
        Path remains = Files.move(folder.resolve("journal-1"), folder.resolve("journal-1.deleted"));
        assertThat(storage.list()).isEmpty();

        storage.close();
        storage = ChronicleStorage.forWriting(folder);
        assertThat(remains).doesNotExist();
    }

    @Test
    void aRefusedAppendLeavesNothingOfItself() throws IOException {
        try (LogWriter log = storage.create("log")) {
            byte[] large = new byte[LogWriter.MAX_BYTES + 1];
            assertThatThrownBy(() -> log.append(large, large.length)).isInstanceOf(IndexOutOfBoundsException.class);
            log.append("after".getBytes(UTF_8), 5);
        }
        assertThat(read("log")).containsExactly("after");
    }

    @Test
    void preparingAheadSettlesAndDoesNothingOnceClosed() throws IOException {
        LogWriter log = storage.create("log");
        assertThat(log.prepareAhead()).isPositive();
        assertThat(log.prepareAhead()).isZero();
        log.append(new byte[50_000], 50_000);
        log.force();
        assertThat(log.prepareAhead()).isPositive();
        assertThat(log.prepareAhead()).isZero();

        log.close();
        log.force();
        assertThat(log.prepareAhead()).isZero();
        assertThatThrownBy(() -> log.append(new byte[8], 8)).hasMessageContaining("is closed");
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void forceLeavesNoDirtyPage() throws IOException {
        assumeFalse(Files.getFileStore(folder).type().equals("tmpfs"), "pages in memory are always dirty");
        try (LogWriter log = storage.create("log")) {
            byte[] excerpt = new byte[50_000];
            for (int i = 0; i < 100; i++) {
                log.append(excerpt, excerpt.length);
            }
            assertThat(dirtyKilobytes()).isPositive();
            log.force();
            assertThat(dirtyKilobytes()).isZero();
        }
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void closedLogsLeaveNoMappingOrOpenFile() throws IOException {
        for (int i = 0; i < 30; i++) {
            write("log", "one");
            assertThat(read("log")).hasSize(1);
        }
        BackgroundResourceReleaser.releasePendingResources();

        assertThat(Files.readAllLines(Path.of("/proc/self/maps"))).noneMatch(line -> line.contains(folder.toString()));
        List<String> open = new ArrayList<>();
        for (File descriptor : new File("/proc/self/fd").listFiles()) {
            open.add(descriptor.getCanonicalPath());
        }
        assertThat(open).noneMatch(path -> path.startsWith(folder.resolve("log").toString()));
    }

    @Test
    void aWriteLockLeftWithOurOwnProcessIdStopsNothing() throws IOException {
        write("log", "old");
        try (SingleChronicleQueue queue =
                        ChronicleQueue.singleBuilder(folder.resolve("log")).build();
                LongValue holder = queue.metaStore().acquireValueFor("chronicle.write.lock")) {
            holder.setValue(ProcessHandle.current().pid());
        }

        storage.force("log");
        assertThat(read("log")).containsExactly("old");
        write("log", "new");
        assertThat(read("log")).containsExactly("new");
    }

    @Test
    void aNetworkFileSystemIsRefused() throws IOException {
        Directories.checkType(folder, "ext4");
        for (String type : List.of("nfs4", "cifs", "fuse.sshfs")) {
            assertThatThrownBy(() -> Directories.checkType(folder, type)).hasMessageContainingAll(type, "copyTo");
        }
    }

    private long dirtyKilobytes() throws IOException {
        long dirty = 0;
        boolean ours = false;
        for (String line : Files.readAllLines(Path.of("/proc/self/smaps"))) {
            if (line.matches("[0-9a-f]+-.*")) {
                ours = line.endsWith(data().toString());
            } else if (ours && line.contains("_Dirty:")) {
                dirty += Long.parseLong(line.replaceAll("[^0-9]", ""));
            }
        }
        return dirty;
    }

    private Path data() {
        return storage.files("log").data();
    }

    private void write(String name, String... texts) throws IOException {
        try (LogWriter log = storage.create(name)) {
            for (String text : texts) {
                log.append(text.getBytes(UTF_8), text.length());
            }
            log.force();
        }
    }

    private List<String> read(String name) throws IOException {
        List<String> texts = new ArrayList<>();
        byte[] into = new byte[LogWriter.MAX_BYTES];
        try (LogReader reader = ChronicleStorage.forReading(folder).open(name)) {
            for (int length; (length = reader.read(into)) >= 0; ) {
                texts.add(new String(into, 0, length, UTF_8));
            }
        }
        return texts;
    }
}
