package dev.tailrace.feeds;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.core.row.Row;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A Jazzer target. The input is a run of packets, each after its two-byte length. */
public final class ItchFuzz {
    private ItchFuzz() {}

    static List<byte[]> seeds() {
        List<byte[]> day = ItchBytes.oneOfEach();
        return List.of(
                ItchBytes.file(List.of(ItchBytes.packet(day, 0, day.size()), ItchBytes.endOfSession(day))),
                ItchBytes.file(List.of(
                        ItchBytes.packet(day, 0, 3), ItchBytes.packet(day, 2, 5), ItchBytes.packet(day, 6, 9))));
    }

    /** Writes the seeds into a folder. */
    public static void main(String[] arguments) throws IOException {
        for (byte[] seed : seeds()) {
            Files.write(Path.of(arguments[0], "seed" + Arrays.hashCode(seed)), seed);
        }
    }

    /** Nothing is thrown, and whatever rows come out describe a consistent book. */
    public static void fuzzerTestOneInput(byte[] input) {
        Capture capture = new Capture(Itch.EVENT);
        MoldDecoder decoder = Itch.packetDecoder(ItchBytes.DAY, capture);
        for (int at = 2; at <= input.length; ) {
            int length = Math.min(BigEndian.u16(input, at - 2), input.length - at);
            decoder.decode(input, at, length);
            at += length + 2;
        }
        Map<Object, Long> open = new HashMap<>();
        for (Row row : capture.rows) {
            Object id = row.getObject("order_id");
            long size = (Long) row.getObject("size");
            switch ((String) row.getObject("action")) {
                case "A", "F" -> assertThat(open.put(id, size)).isNull();
                case "D" -> assertThat(open.remove(id)).isEqualTo(size);
                case "E", "C", "X" -> {
                    assertThat(open.get(id)).isGreaterThanOrEqualTo(size);
                    open.compute(id, (key, left) -> left == size ? null : left - size);
                }
                case "U" -> {
                    assertThat(open.remove(id)).isNotNull();
                    assertThat(open.put(row.getObject("new_id"), size)).isNull();
                }
                default -> assertThat(size).isNotNegative();
            }
        }
    }
}
