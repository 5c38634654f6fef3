package dev.tailrace.files;

import dev.tailrace.core.io.Format;

/** Plain text: each line or message is a row of one string column. */
public final class Text {
    private Text() {}

    /**
     * UTF-8 of up to 16 MiB, exactly as it is. NULL is written as an empty message. A value with a line break in it
     * is not written, since it would read back as two: it fails the job.
     */
    public static Format format() {
        return new TextFormat();
    }
}
