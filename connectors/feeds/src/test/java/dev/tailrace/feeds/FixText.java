package dev.tailrace.feeds;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

/** Writes FIX messages. */
final class FixText {
    static final String TIME = "52=20200130-14:30:00.123|";

    private FixText() {}

    /** Puts the header and trailer around a body, and turns each bar into SOH. */
    static String message(String body) {
        String text = ("8=FIX.4.4|9=" + body.length() + "|" + body).replace('|', '\1');
        return text + "10=%03d\1".formatted(text.chars().sum() % 256);
    }

    static String fill(int id) {
        return message(
                "35=8|34=%d|%s37=O1|17=E%d|150=F|39=1|55=MILL|54=1|31=10.25|32=%d|14=9|".formatted(id, TIME, id, id));
    }

    static String refresh() {
        return message("35=X|" + TIME + "268=3|279=0|269=0|55=MILL|270=10.5|271=3|279=0|269=1|270=-.25|279=2|278=e7|");
    }

    static byte[] bytes(String text) {
        return text.getBytes(ISO_8859_1);
    }
}
