package dev.tailrace.operators;

/** How the panes of one window relate. It makes no difference to windows that give only one. More may be added. */
public enum Accumulation {
    /** Each pane covers only the rows since the one before. The stream is append-only. */
    DISCARDING,
    /** Each pane covers all the window's rows so far, and earlier ones stand. The stream is append-only. */
    ACCUMULATING,
    /**
     * Each pane covers all the window's rows so far, and replaces the one before, or those of the sessions that have
     * merged. The stream is updating, by the key and the window's bounds. A pane that would change nothing is left out.
     */
    RETRACTING
}
