package dev.tailrace.core.io;

import dev.tailrace.core.row.Schema;

/**
 * Rows in a compact, exact form, for messages between jobs. Both ends need the same schema. Neither allocates once warm.
 *
 * <pre>
 * | 0xB1 | version, now 1 | the schema's fingerprint: 8 | each column in order |
 * </pre>
 *
 * All is little-endian. A nullable column starts with a byte: 0 for NULL, after which nothing follows, or 1. A boolean takes
 * 1 byte, an int32 4, a decimal of more than 18 digits 16, and any other number or a timestamp 8. A string (UTF-8) or bytes
 * follows its length, which takes 4. A row's change kind is not written.
 *
 * <p>The decoder trusts nothing: it accepts only what the encoder could have written.
 */
public final class BinaryFormat implements Format {
    /** No UTF-8 text starts with this, so JSON or CSV is never taken for a row. */
    static final byte MAGIC = (byte) 0xB1;

    static final byte VERSION = 1;
    static final int HEADER_BYTES = 10;

    private BinaryFormat() {}

    public static Format rows() {
        return new BinaryFormat();
    }

    @Override
    public Decoder decoder(Schema schema) {
        return new BinaryDecoder(schema);
    }

    @Override
    public Encoder encoder(Schema schema) {
        return new BinaryEncoder(schema);
    }
}
