package dev.tailrace.files;

import dev.tailrace.core.io.ResultNumber;

/**
 * A claim about an output file: that its first bytes hold the results up to a number.
 *
 * @param checksum the CRC32C of those bytes
 */
record Commit(ResultNumber last, long length, int checksum) {
    static final Commit EMPTY = new Commit(ResultNumber.NONE, 0, 0);
}
