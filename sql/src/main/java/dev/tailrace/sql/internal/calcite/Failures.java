package dev.tailrace.sql.internal.calcite;

import dev.tailrace.sql.internal.text.Refusal;
import dev.tailrace.sql.internal.text.SqlError;
import java.util.function.Supplier;

/** Calcite reports much that it cannot do by an assertion or a bare exception, and wraps what our own code throws. */
public final class Failures {
    private static final int MAX_DETAIL = 200;

    private Failures() {}

    /** Does some planning. All that it throws is an {@code IllegalArgumentException}, with a message for the user. */
    public static <T> T explained(Supplier<T> planning) {
        try {
            return planning.get();
        } catch (RuntimeException | AssertionError e) {
            Throwable root = e;
            while (!(root instanceof Refusal || root instanceof SqlError) && root.getCause() != null) {
                root = root.getCause();
            }
            if (root instanceof Refusal || root instanceof SqlError) {
                throw (IllegalArgumentException) root;
            }
            if (e instanceof IllegalArgumentException mistake && mistake.getMessage() != null) {
                throw mistake;
            }
            String detail =
                    String.valueOf(root.getMessage()).lines().findFirst().orElse("");
            Refusal refusal = new Refusal(
                    "",
                    "This form of query is not supported. The planner says: "
                            + detail.substring(0, Math.min(detail.length(), MAX_DETAIL)));
            refusal.initCause(e);
            throw refusal;
        }
    }
}
