package dev.tailrace.examples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.LongBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OwnConnectorsTest {
    @TempDir
    Path folder;

    @Test
    void aRunThatFailedGoesOnWithNoLossAndNoRepeat() throws IOException {
        ByteBuffer fills = ByteBuffer.allocate(5_000 * Long.BYTES);
        LongStream.rangeClosed(1, 5_000).forEach(fills::putLong);
        Files.write(folder.resolve("fills"), Arrays.copyOf(fills.array(), 3_000 * Long.BYTES + 3));
        assertThatThrownBy(() -> OwnConnectors.run(folder))
                .hasStackTraceContaining("The fill at byte 24000 is cut short");

        Files.write(folder.resolve("ledger"), new byte[5], StandardOpenOption.APPEND);
        Files.write(folder.resolve("fills"), fills.array());
        OwnConnectors.run(folder);

        LongBuffer ledger =
                ByteBuffer.wrap(Files.readAllBytes(folder.resolve("ledger"))).asLongBuffer();
        assertThat(IntStream.range(0, ledger.limit() / 3)
                        .mapToLong(entry -> ledger.get(3 * entry + 2))
                        .toArray())
                .isEqualTo(LongStream.rangeClosed(101, 5_000).toArray());
    }

    @Test
    void aBadRecordIsReportedWithItsPlace() throws IOException {
        Files.write(
                folder.resolve("fills"), ByteBuffer.allocate(16).putLong(500).array());
        assertThatThrownBy(() -> OwnConnectors.run(folder))
                .hasStackTraceContaining("byte 8")
                .hasStackTraceContaining("the quantity is 0");
    }
}
