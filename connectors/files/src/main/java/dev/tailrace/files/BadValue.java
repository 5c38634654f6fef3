package dev.tailrace.files;

/** A cell cannot be read. The message follows the cell's text in a sentence: "is not a number." */
final class BadValue extends Exception {
    private static final long serialVersionUID = 1;

    private final boolean needsOption;

    BadValue(String message) {
        this(message, false);
    }

    private BadValue(String message, boolean needsOption) {
        // A file may have millions of these, and nobody reads their stacks.
        super(message, null, false, false);
        this.needsOption = needsOption;
    }

    /** The cell is sound but can be read in several ways. Skipping it would only drop good rows. */
    static BadValue needingOption(String message) {
        return new BadValue(message, true);
    }

    boolean needsOption() {
        return needsOption;
    }
}
