package dev.tailrace.files;

/**
 * A file cannot be read with the options given: a column is not there, or a value reads in more than one way. The
 * message names the option that settles it. It fails the job even where bad records are diverted.
 */
public final class CsvOptionException extends IllegalArgumentException {
    private static final long serialVersionUID = 1;

    CsvOptionException(String message) {
        super(message);
    }
}
