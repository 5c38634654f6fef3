package dev.tailrace.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.text.Normalizer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Decodes the cells that are not ASCII. Text in another encoding is hardly ever valid UTF-8, so the first such cell
 * tells UTF-8 from Windows-1252, and the rest must agree with it.
 */
final class TextDecoder {
    private static final Charset WINDOWS_1252 = Charset.forName("windows-1252");

    private final Messages messages;
    private final Consumer<String> notices;
    private @Nullable Charset charset;

    TextDecoder(boolean knownUtf8, Messages messages, Consumer<String> notices) {
        this.messages = messages;
        this.notices = notices;
        charset = knownUtf8 ? UTF_8 : null;
    }

    void save(Bookmark to) {
        to.row.set(to.charset, charset == null ? "" : charset.name());
    }

    void restore(Bookmark from) {
        String saved = from.row.getString(from.charset);
        charset = saved.isEmpty() ? null : Charset.forName(saved);
    }

    String decode(byte[] bytes) throws BadValue {
        String text = strictly(bytes, UTF_8);
        Charset found = text != null ? UTF_8 : WINDOWS_1252;
        if (text == null) {
            text = strictly(bytes, WINDOWS_1252);
        }
        if (text == null || (charset != null && !charset.equals(found))) {
            throw new BadValue("is not in the encoding of the rest of the file. Correct it, or name the encoding with "
                    + messages.name(CsvSource.Option.CHARSET) + ".");
        }
        if (charset == null && found.equals(WINDOWS_1252)) {
            notices.accept("%s is not UTF-8, so it is read as Windows-1252. If %s looks wrong, give %s."
                    .formatted(messages.file(), Messages.quote(text), messages.name(CsvSource.Option.CHARSET)));
        }
        charset = found;
        return tidy(text);
    }

    static String decodeLeniently(byte[] bytes) {
        String text = strictly(bytes, UTF_8);
        return tidy(text != null ? text : new String(bytes, WINDOWS_1252));
    }

    private static @Nullable String strictly(byte[] bytes, Charset charset) {
        try {
            return charset.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
        } catch (CharacterCodingException e) {
            return null;
        }
    }

    /** Keys are compared by their bytes, so text that looks the same must be spelled the same. */
    private static String tidy(String text) {
        int from = 0;
        int to = text.length();
        while (from < to && isInvisible(text.charAt(from))) {
            from++;
        }
        while (from < to && isInvisible(text.charAt(to - 1))) {
            to--;
        }
        return Normalizer.normalize(text.substring(from, to), Normalizer.Form.NFC);
    }

    private static boolean isInvisible(char c) {
        return Character.isSpaceChar(c) || c == 0xFEFF || c == 0x200B;
    }
}
