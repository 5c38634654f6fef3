package dev.tailrace.checkpoint;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tailrace.core.internal.storage.DamagedLogException;
import dev.tailrace.core.internal.storage.LogReader;
import dev.tailrace.core.internal.storage.LogWriter;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.FutureTask;
import net.openhft.chronicle.bytes.Bytes;
import net.openhft.chronicle.core.analytics.AnalyticsFacade;
import net.openhft.chronicle.queue.ChronicleQueue;
import net.openhft.chronicle.queue.ExcerptTailer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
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
    void aCutFileIsDamageWhereverItIsCut() throws IOException {
        write("log", "first", "second", "third");
        long second = Damage.find(data(), "second");
        for (long size : new long[] {second + 8, second + 2, second - 4, 1000, 30, 0}) {
            Damage.cut(data(), size);
            assertThatThrownBy(() -> read("log")).isInstanceOf(DamagedLogException.class);
        }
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
