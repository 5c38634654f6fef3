package dev.tailrace.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.core.io.Format;
import dev.tailrace.core.io.MalformedException;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.Schema;

/** Passes messages through a format. */
final class Decoding {
    private final Schema schema;
    private final Format.Decoder decoder;

    Decoding(Format format, Schema schema) {
        this.schema = schema;
        decoder = format.decoder(schema);
    }

    /** The rows as text, or the reason for refusing the message, which lies in the middle of its array. */
    String of(String message) {
        Reading reading = new Reading(schema);
        byte[] bytes = ("}\"" + message + "x{").getBytes(UTF_8);
        try {
            decoder.decode(bytes, 2, bytes.length - 4, reading);
            return reading.rows.toString();
        } catch (MalformedException e) {
            assertThat(reading.rows).isEmpty();
            return "refused: " + e.getMessage();
        }
    }

    static String encode(Format.Encoder encoder, Row row) {
        return UTF_8.decode(encoder.encode(row)).toString();
    }
}
