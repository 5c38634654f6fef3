package dev.tailrace.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tailrace.core.io.MalformedException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;

/** Decodes messages strictly from UTF-8, into an array that the next one reuses. */
final class MessageText {
    /** The longest message of any format here. */
    static final int MAX_BYTES = 16 << 20;

    private final CharsetDecoder decoder = UTF_8.newDecoder();
    private CharBuffer chars = CharBuffer.allocate(256);
    private ByteBuffer bytes = ByteBuffer.allocate(0);

    static void checkLength(int length) throws MalformedException {
        if (length > MAX_BYTES) {
            throw new MalformedException(
                    "the message has %d bytes, and the limit is %d. Split it.".formatted(length, MAX_BYTES));
        }
    }

    /** Returns the number of characters. */
    int decode(byte[] message, int offset, int length) throws MalformedException {
        checkLength(length);
        if (!tryDecode(message, offset, length)) {
            throw new MalformedException("the text is not UTF-8. Write it in that encoding.");
        }
        return chars.position();
    }

    boolean tryDecode(byte[] message, int offset, int length) {
        if (chars.capacity() < length) {
            chars = CharBuffer.allocate(Math.max(length, 2 * chars.capacity()));
        }
        if (bytes.capacity() < length) {
            bytes = ByteBuffer.allocate(chars.capacity());
        }
        bytes.clear().put(message, offset, length).flip();
        return !decoder.reset().decode(bytes, chars.clear(), true).isError();
    }

    char[] chars() {
        return chars.array();
    }
}
