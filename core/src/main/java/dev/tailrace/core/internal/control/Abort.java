package dev.tailrace.core.internal.control;

/** Unwinds a thread whose job is over. The reason is already with the job's {@link Control}. */
public final class Abort extends RuntimeException {
    private static final long serialVersionUID = 1;

    public Abort() {
        super(null, null, false, false);
    }
}
