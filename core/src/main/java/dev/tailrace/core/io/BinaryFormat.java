package dev.tailrace.core.io;

import dev.tailrace.core.row.Schema;

/** The format that {@link Binary} describes. */
final class BinaryFormat implements Format {
    /** No UTF-8 text starts with this, so JSON or CSV is never taken for a row. */
    static final byte MAGIC = (byte) 0xB1;

    static final byte VERSION = 1;
    static final int HEADER_BYTES = 10;

    @Override
    public Decoder decoder(Schema schema) {
        return new BinaryDecoder(schema);
    }

    @Override
    public Encoder encoder(Schema schema) {
        return new BinaryEncoder(schema);
    }
}
