package dev.tailrace.core.io;

import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.Schema;
import java.nio.ByteBuffer;

/**
 * How rows are written in a message, such as a line of a socket or the value of a Kafka record. Immutable; each decoder and
 * encoder is for one thread at a time. A schema that does not suit is refused with {@code IllegalArgumentException}.
 */
public interface Format {
    /** A new decoder, for rows of this schema. */
    Decoder decoder(Schema schema);

    /** A new encoder, for rows of this schema. */
    Encoder encoder(Schema schema);

    /**
     * What may be kept of a message that is rejected: the message itself, or a copy with its passwords blotted out. Sources call
     * it because rejected bytes reach the journal. The message may be damaged or cut short.
     */
    default byte[] withoutSecrets(byte[] message) {
        return message;
    }

    /** Turns messages into rows. One thread at a time. */
    interface Decoder {
        /**
         * Emits the message's rows, of which there may be none or several.
         *
         * @throws MalformedException before it has emitted any; the source then rejects the message with its position
         */
        void decode(byte[] message, int offset, int length, Split rows) throws MalformedException;
    }

    /** Turns rows into messages. One thread at a time. */
    interface Encoder {
        /** The row's message, with no line ending: the remaining bytes of a heap buffer that is valid until the next call. */
        ByteBuffer encode(Row row);
    }
}
