package dev.tailrace.feeds;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.core.io.MalformedException;
import dev.tailrace.core.row.Schema;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** A Jazzer target. The input is read as a stream, and again as the body of a message with a right length and checksum. */
public final class FixFuzz {
    private static final FixFormat FORMAT =
            Fix.marketData().column("raw", 96).column("flag", 43).column("level", 1023);
    private static final Schema SCHEMA = Schema.builder()
            .timestamp("ts")
            .string("symbol")
            .nullable()
            .decimal("price", 4)
            .nullable()
            .decimal("size", 38, 10)
            .nullable()
            .int64("seq")
            .nullable()
            .bytes("raw")
            .nullable()
            .bool("flag")
            .nullable()
            .int32("level")
            .nullable()
            .build();

    private FixFuzz() {}

    static List<byte[]> seeds() {
        return Stream.of(
                        "12:00 in: " + FixText.refresh() + "\r\n" + FixText.fill(1) + "junk" + FixText.refresh(),
                        FixText.refresh().replace('\1', '|') + "\n",
                        "35=W|34=7|43=Y|" + FixText.TIME
                                + "95=3|96=a|b|55=MILL|268=2|269=0|270=1.5|1023=1|269=1|271=1234567890.1234567890|")
                .map(FixText::bytes)
                .toList();
    }

    /** Writes the seeds into a folder. */
    public static void main(String[] arguments) throws IOException {
        for (byte[] seed : seeds()) {
            Files.write(Path.of(arguments[0], "seed" + Arrays.hashCode(seed)), seed);
        }
    }

    /** Nothing is thrown, the way the bytes arrive changes nothing, and a message gives rows or a refusal but not both. */
    public static void fuzzerTestOneInput(byte[] input) throws Exception {
        Capture whole = read(input, Integer.MAX_VALUE);
        Capture trickled = read(input, 1 + input.length % 7);
        assertThat(trickled.rows).isEqualTo(whole.rows);
        assertThat(trickled.rejections).isEqualTo(whole.rejections);

        byte[] message = FixText.bytes(FixText.message(new String(input, ISO_8859_1)));
        Capture capture = new Capture(SCHEMA);
        try {
            FORMAT.decoder(SCHEMA).decode(message, 0, message.length, capture);
        } catch (MalformedException e) {
            assertThat(capture.rows).isEmpty();
            assertThat(e.getMessage().chars().allMatch(c -> c >= ' ')).isTrue();
        }
    }

    private static Capture read(byte[] input, int step) throws Exception {
        InputStream stream = new ByteArrayInputStream(input) {
            @Override
            public synchronized int read(byte[] target, int offset, int length) {
                return super.read(target, offset, Math.min(step, length));
            }
        };
        return Capture.of(Fix.source(stream, "fuzz", FORMAT), SCHEMA);
    }
}
