package dev.tailrace.core.internal.storage;

import java.io.IOException;

/** A log is in a format from a later release. It is not damaged, so nothing may fall back past it. */
public final class NewerFormatException extends IOException {
    private static final long serialVersionUID = 1;

    NewerFormatException(String name, long version) {
        super(
                "%s is in format %d, and this release reads up to format %d. Use the release that wrote it, or a later one."
                        .formatted(name, version, Records.VERSION));
    }
}
