package dev.tailrace.core.job;

import org.jspecify.annotations.Nullable;

/** A job has failed. The message says where and why; the cause, if there is one, is what was thrown. */
public final class JobFailedException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public JobFailedException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
