package dev.tailrace.operators.internal.expr;

import dev.tailrace.core.internal.specialize.Specializer;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One to eight parts of a plan, for a template to call one after another.
 *
 * <p>A loop would be one call with many targets. A tree of pairs fails too: its methods are so small that they are inlined
 * before they have a profile, and the JIT then takes their calls for cold ones.
 */
public record Eight<T>(
        T a,
        @Nullable T b,
        @Nullable T c,
        @Nullable T d,
        @Nullable T e,
        @Nullable T f,
        @Nullable T g,
        @Nullable T h) {
    /** Joins one or more parts into one, in order, with clones of a template that takes an {@code Eight}. */
    public static <T> T join(MethodHandles.Lookup lookup, Class<T> type, Class<? extends T> template, List<T> parts) {
        if (parts.size() == 1) {
            return parts.get(0);
        }
        List<T> groups = new ArrayList<>();
        for (int i = 0; i < parts.size(); i += 8) {
            Eight<T> group = new Eight<>(
                    parts.get(i),
                    at(parts, i + 1),
                    at(parts, i + 2),
                    at(parts, i + 3),
                    at(parts, i + 4),
                    at(parts, i + 5),
                    at(parts, i + 6),
                    at(parts, i + 7));
            groups.add(Specializer.factory(lookup, type, template, group).create(group));
        }
        return join(lookup, type, template, groups);
    }

    private static <T> @Nullable T at(List<T> parts, int index) {
        return index < parts.size() ? parts.get(index) : null;
    }
}
