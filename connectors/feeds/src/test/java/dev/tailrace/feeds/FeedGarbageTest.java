package dev.tailrace.feeds;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.tailrace.core.io.Source;
import dev.tailrace.core.row.Schema;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FeedGarbageTest {
    @TempDir
    Path folder;

    @Test
    void itchAllocatesNothing() throws Exception {
        byte[] round = ItchBytes.file(ItchBytes.oneOfEach().subList(1, 13));
        assertNoGarbage(Itch.source(repeat(round), ItchBytes.DAY), Itch.EVENT);
    }

    @Test
    void fixAllocatesNothing() throws Exception {
        Path file =
                repeat(FixText.bytes("in: " + FixText.fill(1).replace('\1', '|') + "\n" + FixText.refresh() + "\n"));
        assertNoGarbage(Fix.source(file, Fix.executionReports()), Fix.EXECUTION);
        assertNoGarbage(Fix.source(file, Fix.marketData()), Fix.MARKET_DATA);
    }

    private Path repeat(byte[] round) throws IOException {
        java.nio.ByteBuffer all = java.nio.ByteBuffer.allocate(50_000 * round.length);
        while (all.hasRemaining()) {
            all.put(round);
        }
        return Files.write(folder.resolve("feed"), all.array());
    }

    private static void assertNoGarbage(Source source, Schema schema) throws Exception {
        ThreadMXBean memory = ManagementFactory.getPlatformMXBean(ThreadMXBean.class);
        Capture capture = new Capture(schema);
        capture.keepRows = false;
        source.open(capture);
        while (capture.count < 5_000) {
            source.poll(capture);
        }

        long before = memory.getCurrentThreadAllocatedBytes();
        capture.drain(source);
        long allocated = memory.getCurrentThreadAllocatedBytes() - before;
        source.close();

        assertThat(capture.count).isGreaterThanOrEqualTo(50_000);
        assertThat((double) allocated / capture.count).isLessThan(0.2);
    }
}
