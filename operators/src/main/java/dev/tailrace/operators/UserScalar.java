package dev.tailrace.operators;

import static java.util.Objects.requireNonNull;

import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.RowBuilder;
import dev.tailrace.core.row.Schema;
import dev.tailrace.operators.internal.expr.Notation;
import dev.tailrace.operators.internal.scalar.UserCalls;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;

/**
 * A scalar function of your own, for expressions and for SQL. It reads a row of arguments and sets the one column of a
 * result. The engine reuses both rows, so nothing is allocated unless the function does so.
 *
 * <p>An argument that is declared nullable is shown NULL. For any other, NULL gives NULL without a call. The function must
 * be deterministic, may be called from several threads, and must not keep the rows it is handed.
 *
 * <p>Immutable, and safe to share between pipelines and threads.
 */
public final class UserScalar {
    private final String name;
    private final UserCalls function;

    private UserScalar(String name, UserCalls function) {
        this.name = name;
        this.function = function;
    }

    /**
     * Defines a function.
     *
     * @param name what plans, errors and SQL call it
     * @param arguments a column for each argument
     * @param result one column
     */
    public static UserScalar define(String name, Schema arguments, Schema result, BiConsumer<Row, RowBuilder> body) {
        if (name.isBlank() || arguments.fields().isEmpty() || result.fields().size() != 1) {
            throw new IllegalArgumentException(
                    "The function '%s' has the arguments %s and the result columns %s. Give it a name, at least one argument and exactly one result."
                            .formatted(name, arguments.names(), result.names()));
        }
        return new UserScalar(name, new UserCalls(arguments, result, requireNonNull(body)));
    }

    /** Applies it to columns. */
    public Expression of(String... columns) {
        return of(Arrays.stream(columns).map(Expressions::col).toArray(Expression[]::new));
    }

    /** Applies it to expressions, which must have the types of its arguments. */
    public Expression of(Expression... arguments) {
        if (arguments.length != arguments().fields().size()) {
            throw new IllegalArgumentException("The function '%s' takes %s, but was given %s. Give one value for each."
                    .formatted(name, arguments().names(), List.of(arguments)));
        }
        return arguments[0].apply(
                Notation.function(name), function::bind, Arrays.copyOfRange(arguments, 1, arguments.length));
    }

    public String name() {
        return name;
    }

    public Schema arguments() {
        return function.arguments();
    }

    public Schema result() {
        return function.result();
    }

    @Override
    public String toString() {
        return name;
    }
}
