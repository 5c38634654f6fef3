package dev.tailrace.operators;

/** Holds the threads that pass it until it is closed as a resource, which opens it. */
final class Gate implements AutoCloseable {
    private volatile boolean reached;
    private volatile boolean open;

    boolean pass() {
        reached = true;
        Trades.awaitUntil(() -> open);
        return true;
    }

    void awaitArrival() {
        Trades.awaitUntil(() -> reached);
    }

    @Override
    public void close() {
        open = true;
    }
}
