package dev.tailrace.core.job;

/** What a thread does while it has no work, or no room in a ring. More may be added. */
public enum Idling {
    /** Spins briefly, yields, then parks for up to a millisecond. An idle job costs almost nothing. */
    BACK_OFF,
    /** Yields the core and asks again. */
    YIELD,
    /** Never lets go of the core: the lowest latency, if each stage has a core to itself. */
    SPIN
}
