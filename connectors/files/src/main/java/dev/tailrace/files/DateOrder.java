package dev.tailrace.files;

/** The order of the parts of a date that is written in numbers alone, such as {@code 01/06/87}. More may be added. */
public enum DateOrder {
    /** Month, day, year. */
    MDY,
    /** Day, month, year. */
    DMY,
    /** Year, month, day. It also makes {@code 20240315} a date rather than a count. */
    YMD
}
