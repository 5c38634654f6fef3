package dev.tailrace.core.io;

/** A message cannot be read. It has no stack trace, since the data is to blame and a feed may have many. */
public final class MalformedException extends Exception {
    private static final long serialVersionUID = 1;

    /**
     * Describes the fault.
     *
     * @param reason what is wrong, with the value and the cure
     */
    public MalformedException(String reason) {
        super(reason, null, false, false);
    }
}
