package dev.tailrace.core.internal.ring;

/** Keeps the fields of a subclass off the cache line of the object before it, which another thread may be writing. */
abstract class LeadingPad {
    int p0;
    long p1, p2, p3, p4, p5, p6, p7;
}
