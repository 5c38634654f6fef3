package dev.tailrace.operators.internal.join;

import static java.util.Objects.requireNonNull;

import dev.tailrace.core.row.Schema;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the columns that identify a row in the result of an unwindowed join. */
final class ResultKeys {
    private ResultKeys() {}

    /** Null if none are known to. */
    static @Nullable List<String> of(Pairing pairing) {
        JoinKind kind = pairing.kind();
        List<String> leftKey = pairing.left().key();
        List<String> rightKey = pairing.right().key();
        if (!kind.givesPairs()) {
            return leftKey;
        }
        JoinedRows rows = pairing.joined();
        if (leftKey == null || rightKey == null || !rows.rightNames().keySet().containsAll(rightKey)) {
            return null;
        }
        List<String> left = leftKey.stream()
                .map(name -> requireNonNull(rows.leftNames().get(name)))
                .toList();
        List<String> right = rightKey.stream()
                .map(name -> requireNonNull(rows.rightNames().get(name)))
                .toList();
        if (!kind.keepsRight() && pairing.rightKey().columns().containsAll(rightKey)) {
            return left;
        }
        if (!kind.keepsLeft() && pairing.leftKey().columns().containsAll(leftKey)) {
            return right;
        }
        if (kind == JoinKind.FULL && !unmatchedRowsDiffer(pairing, leftKey, rightKey)) {
            return null;
        }
        return Stream.concat(left.stream(), right.stream()).distinct().toList();
    }

    /** Whether an unmatched left row and an unmatched right one always differ in the columns of the two keys. */
    private static boolean unmatchedRowsDiffer(Pairing pairing, List<String> leftKey, List<String> rightKey) {
        JoinedRows rows = pairing.joined();
        boolean agreeingRowsMatch = pairing.condition() == null
                && pairing.leftKey().nullable().isEmpty()
                && Set.copyOf(pairing.leftKey().columns()).size()
                        == pairing.leftKey().columns().size()
                && leftKey.containsAll(pairing.leftKey().columns());
        return agreeingRowsMatch
                || showsItsSide(leftKey, pairing.left().schema(), rows.leftNames(), rows.rightNames())
                || showsItsSide(rightKey, pairing.right().schema(), rows.rightNames(), rows.leftNames());
    }

    /** Whether some column of the key is NULL just where its side is missing. */
    private static boolean showsItsSide(
            List<String> key, Schema side, Map<String, String> own, Map<String, String> others) {
        return key.stream()
                .anyMatch(name -> !side.field(name).type().isNullable() && !others.containsValue(own.get(name)));
    }
}
