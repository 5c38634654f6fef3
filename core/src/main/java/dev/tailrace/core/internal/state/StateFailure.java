package dev.tailrace.core.internal.state;

import org.jspecify.annotations.Nullable;

/** State has run out of room, or cannot be reached. No row is to blame for it. */
public final class StateFailure extends IllegalStateException {
    private static final long serialVersionUID = 1;

    StateFailure(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
