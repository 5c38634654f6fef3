package dev.tailrace.operators.internal.book;

/** Why an event was not applied. Users see the names. */
enum Rejection {
    UNKNOWN_ACTION,
    NO_ID,
    NO_SIDE,
    NO_PRICE,
    BAD_SIZE,
    DUPLICATE_ORDER,
    UNKNOWN_ORDER,
    OVERSIZE,
    LEVEL_OVERFLOW
}
