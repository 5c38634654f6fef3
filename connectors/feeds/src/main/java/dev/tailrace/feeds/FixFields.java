package dev.tailrace.feeds;

import dev.tailrace.core.io.MalformedException;
import java.util.Collections;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Walks over the fields of a verified message. */
final class FixFields {
    static final int MAX_TAG = 999_999;
    private static final int MAX_FIELDS = 100_000;

    /** From each data field of FIX 4.0 to 5.0 SP2 to its length. All but the Signature follow that in number, too. */
    static final Map<Integer, Integer> STANDARD_DATA = IntStream.of(
                    89, 91, 96, 213, 349, 351, 353, 355, 357, 359, 361, 363, 365, 446, 619, 622, 1185, 1278, 1281, 1283,
                    1398, 1402, 1404, 1469)
            .boxed()
            .collect(Collectors.toUnmodifiableMap(tag -> tag, tag -> tag == 89 ? 93 : tag - 1));

    int tag;
    /** The bounds of the value. */
    int from;

    int to;

    private final int[] lengthTags;
    private byte[] bytes = new byte[0];
    private int end;
    private int passed;

    FixFields(Map<Integer, Integer> dataFields) {
        lengthTags = new int[Collections.max(dataFields.keySet()) + 1];
        dataFields.forEach((data, length) -> lengthTags[data] = length);
    }

    void start(FixFrame frame) {
        bytes = frame.bytes;
        end = frame.end;
        tag = 0;
        passed = 0;
        to = frame.start - 1;
    }

    /** Moves to the next field. The message ends in SOH, which stops every scan. */
    boolean next() throws MalformedException {
        int at = to + 1;
        if (at == end) {
            return false;
        }
        if (++passed > MAX_FIELDS) {
            throw new MalformedException(
                    "The message has more than the limit of %d fields. Split it.".formatted(MAX_FIELDS));
        }
        int found = 0;
        for (; FixFrame.isDigit(bytes[at]) && found <= MAX_TAG; at++) {
            found = 10 * found + bytes[at] - '0';
        }
        if (found == 0 || found > MAX_TAG || bytes[at] != '=') {
            throw new MalformedException(
                    "What follows tag %d is not tag=value. If that tag holds SOH, declare it with dataField(...)."
                            .formatted(tag));
        }
        int stop = ++at;
        if (found < lengthTags.length && lengthTags[found] != 0 && lengthTags[found] == tag) {
            int length = count();
            if (length >= end - at || bytes[at + length] != FixFrame.SOH) {
                throw new MalformedException(
                        "Tag %d does not have the %d bytes that tag %d gives it.".formatted(found, length, tag));
            }
            stop += length;
        } else {
            while (bytes[stop] != FixFrame.SOH) {
                stop++;
            }
        }
        tag = found;
        from = at;
        to = stop;
        return true;
    }

    /** The value, as a length or a number of entries. */
    int count() throws MalformedException {
        int value = 0;
        int at = from;
        for (; FixFrame.isDigit(bytes[at]) && value < 100_000_000; at++) {
            value = 10 * value + bytes[at] - '0';
        }
        if (at == from || at != to) {
            throw new MalformedException("Tag %d is not a count.".formatted(tag));
        }
        return value;
    }
}
