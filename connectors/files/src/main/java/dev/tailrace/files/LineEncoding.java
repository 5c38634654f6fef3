package dev.tailrace.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tailrace.core.io.MalformedException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;

/** Gives lines in UTF-8. The first that is not ASCII tells UTF-8 from Windows-1252, and the rest must agree with it. */
final class LineEncoding {
    private static final Charset WINDOWS_1252 = Charset.forName("windows-1252");

    private final MessageText text = new MessageText();
    private final Runnable onAssuming;
    private String charset;
    private byte[] array = {};
    private int start;
    private int length;

    /** @param charset what {@link #charset()} gave in an earlier reading */
    LineEncoding(boolean knownUtf8, String charset, Runnable onAssuming) {
        this.charset = knownUtf8 ? UTF_8.name() : charset;
        this.onAssuming = onAssuming;
    }

    /** Takes the line in hand. */
    void convert(NumberedLines lines) throws MalformedException {
        array = lines.array();
        start = lines.start();
        length = lines.length();
        if (lines.isAscii()) {
            return;
        }
        Charset found = text.tryDecode(array, start, length) ? UTF_8 : WINDOWS_1252;
        if (!charset.isEmpty() && !charset.equals(found.name())) {
            throw foreign();
        }
        if (found.equals(WINDOWS_1252)) {
            try {
                array = found.newDecoder()
                        .decode(ByteBuffer.wrap(array, start, length))
                        .toString()
                        .getBytes(UTF_8);
            } catch (CharacterCodingException e) {
                throw foreign();
            }
            start = 0;
            length = array.length;
            if (charset.isEmpty()) {
                onAssuming.run();
            }
        }
        charset = found.name();
    }

    /** Empty until a line has shown it. */
    String charset() {
        return charset;
    }

    byte[] array() {
        return array;
    }

    int start() {
        return start;
    }

    int length() {
        return length;
    }

    private static MalformedException foreign() {
        return new MalformedException(
                "the line is not in the encoding of the rest of the file. Correct it, or name the encoding with charset(...).");
    }
}
