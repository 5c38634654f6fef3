package dev.tailrace.feeds;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Keeps passwords out of rejected bytes, which reach the journal. */
final class FixSecrets {
    /** Password, NewPassword and their encrypted forms, and RawData, which is how FIX 4.2 logs on. */
    private static final Pattern SECRET =
            Pattern.compile("(?:^|\\x01)(?:96|554|925|1402|1404)=([^\\x01]*)|\\|(?:96|554|925|1402|1404)=([^|]*)");

    private FixSecrets() {}

    static byte[] blotted(byte[] message) {
        byte[] copy = message.clone();
        Matcher secret = SECRET.matcher(new String(message, StandardCharsets.ISO_8859_1));
        while (secret.find()) {
            Arrays.fill(copy, Math.max(secret.start(1), secret.start(2)), secret.end(), (byte) '*');
        }
        return copy;
    }
}
