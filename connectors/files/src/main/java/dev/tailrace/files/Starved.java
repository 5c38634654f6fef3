package dev.tailrace.files;

/**
 * Thrown by a stream that has no bytes for now, where another would wait. It unwinds a reader that pulls, which may be
 * asked again later. So one reader serves files and live feeds, and no poll waits.
 */
final class Starved extends RuntimeException {
    private static final long serialVersionUID = 1;

    Starved() {
        super(null, null, false, false);
    }
}
