package dev.tailrace.core.internal.storage;

import java.io.IOException;

/** Stored bytes are not what was written. */
public final class DamagedLogException extends IOException {
    private static final long serialVersionUID = 1;

    public DamagedLogException(String message) {
        super(message);
    }

    public DamagedLogException(String message, Throwable cause) {
        super(message, cause);
    }
}
