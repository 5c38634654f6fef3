package dev.tailrace.core.io;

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
public final class Binary {
    private Binary() {}

    /** One row to a message. It may be shared between threads. */
    public static Format format() {
        return new BinaryFormat();
    }
}
