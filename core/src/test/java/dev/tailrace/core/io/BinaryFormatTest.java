package dev.tailrace.core.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.RowBuilder;
import dev.tailrace.core.row.Schema;
import java.lang.management.ManagementFactory;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class BinaryFormatTest {
    private static final Schema ALL = Schema.builder()
            .bool("b")
            .int32("i")
            .nullable()
            .int64("l")
            .float64("f")
            .decimal("d", 9, 2)
            .decimal("w", 30, 4)
            .nullable()
            .timestamp("t", 3)
            .string("s")
            .nullable()
            .bytes("y")
            .build();

    private final Format.Encoder encoder = Binary.format().encoder(ALL);
    private final Format.Decoder decoder = Binary.format().decoder(ALL);

    @Test
    void theLayoutIsAsDocumented() {
        // The fingerprint is pinned: messages outlive the release that wrote them.
        Schema schema = Schema.builder()
                .int32("n")
                .string("s")
                .nullable()
                .bool("b")
                .nullable()
                .build();
        Row row = schema.newRow().setObject("n", 258).setObject("s", "é").setObject("b", null);
        assertThat(HexFormat.of()
                        .formatHex(bytes(Binary.format().encoder(schema).encode(row))))
                .isEqualTo("b101" + "e75fb5de0c159de9" + "02010000" + "01" + "02000000c3a9" + "00");
    }

    @Test
    void everyRowComesBackEqual() throws MalformedException {
        Random random = new Random(1);
        for (int i = 0; i < 2_000; i++) {
            Row row = randomRow(random);
            assertThat(decode(bytes(encoder.encode(row)))).isEqualTo(row);
        }
    }

    @Test
    void aDamagedMessageIsRefusedOrIsWhatAValidRowGives() {
        Random random = new Random(2);
        int refused = 0;
        for (int i = 0; i < 20_000; i++) {
            byte[] message = bytes(encoder.encode(randomRow(random)));
            message[random.nextInt(message.length)] = (byte) random.nextInt();
            try {
                Row row = decode(message);
                // The setters check each value by their own rules.
                RowBuilder rebuilt = ALL.newRow();
                ALL.fields().forEach(field -> rebuilt.setObject(field, row.getObject(field)));
                assertThat(bytes(encoder.encode(rebuilt))).isEqualTo(message);
            } catch (MalformedException e) {
                refused++;
            }
        }
        assertThat(refused).isBetween(2_000, 18_000);
    }

    @Test
    void refusalsSayWhy() {
        byte[] message = bytes(encoder.encode(randomRow(new Random(3))));
        for (int length = 10; length < message.length; length++) {
            byte[] cut = Arrays.copyOf(message, length);
            assertThatThrownBy(() -> decode(cut)).hasMessageContaining("cut short");
        }
        assertThatThrownBy(() -> decode(Arrays.copyOf(message, message.length + 2)))
                .hasMessageContaining("2 bytes follow");
        assertThatThrownBy(() -> decode("{\"price\": 189.41}".getBytes(UTF_8)))
                .hasMessageContaining("not a binary row");
        message[2]++;
        assertThatThrownBy(() -> decode(message)).hasMessageContaining("another schema");
        message[1]++;
        assertThatThrownBy(() -> decode(message)).hasMessageContaining("version 2");
    }

    @Test
    void neitherEndAllocates() throws MalformedException {
        var threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
        Row row = randomRow(new Random(4));
        Split sink = split(RowBuilder::clear);
        long allocated = 0;
        for (int round = 0; round < 2; round++) {
            long before = threads.getCurrentThreadAllocatedBytes();
            for (int i = 0; i < 20_000; i++) {
                ByteBuffer message = encoder.encode(row);
                decoder.decode(message.array(), message.arrayOffset(), message.remaining(), sink);
            }
            allocated = threads.getCurrentThreadAllocatedBytes() - before;
        }
        assertThat(allocated).isLessThan(20_000);
    }

    private Row decode(byte[] message) throws MalformedException {
        byte[] padded = new byte[message.length + 6];
        System.arraycopy(message, 0, padded, 3, message.length);
        List<Row> rows = new ArrayList<>();
        decoder.decode(padded, 3, message.length, split(row -> rows.add(row.copy())));
        assertThat(rows).hasSize(1);
        return rows.get(0);
    }

    private static Row randomRow(Random random) {
        byte[] bytes = new byte[random.nextInt(random.nextInt(20) == 0 ? 600 : 12)];
        random.nextBytes(bytes);
        StringBuilder text = new StringBuilder();
        int[] codePoints = {0, 'a', 0x7F, 0x80, 0x7FF, 0x800, 0xD7FF, 0xE000, 0xFFFF, 0x10000, 0x10FFFF};
        random.ints(random.nextInt(10), 0, codePoints.length).forEach(i -> text.appendCodePoint(codePoints[i]));
        return ALL.newRow()
                .setObject("b", random.nextBoolean())
                .setObject("i", random.nextBoolean() ? null : random.nextInt())
                .setObject("l", random.nextLong())
                .setObject("f", random.nextDouble())
                .setObject("d", BigDecimal.valueOf(random.nextInt(-999_999_999, 1_000_000_000), 2))
                .setObject(
                        "w",
                        random.nextBoolean()
                                ? null
                                : new BigDecimal(new BigInteger(99, random).subtract(BigInteger.TWO.pow(98)), 4))
                .setObject("t", Instant.ofEpochMilli(random.nextInt()))
                .setObject("s", random.nextInt(5) == 0 ? null : text.toString())
                .setObject("y", bytes)
                .copy();
    }

    private static byte[] bytes(ByteBuffer buffer) {
        byte[] bytes = new byte[buffer.remaining()];
        buffer.get(bytes);
        return bytes;
    }

    private static Split split(Consumer<RowBuilder> rows) {
        return new Split() {
            @Override
            public void emit(RowBuilder row) {
                rows.accept(row);
            }

            @Override
            public void delete(RowBuilder row) {
                throw new AssertionError();
            }

            @Override
            public void update(RowBuilder before, RowBuilder after) {
                throw new AssertionError();
            }

            @Override
            public void watermark(long epochNanos) {}

            @Override
            public void heartbeat(long epochNanos) {}

            @Override
            public void idle() {}

            @Override
            public void caughtUp(boolean caughtUp) {}

            @Override
            public void end() {}
        };
    }
}
