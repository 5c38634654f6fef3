package dev.tailrace.operators;

import static java.util.Objects.requireNonNull;

import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.RowBuilder;
import dev.tailrace.core.row.Schema;
import dev.tailrace.operators.internal.aggregate.UserFunction;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * An aggregate function of your own. Its accumulator is a row, all zeros and empty strings at first, which the engine
 * keeps and checkpoints. Nothing is allocated unless your functions do so.
 *
 * <p>Like the built-in aggregates, it passes over a row in which any argument is NULL, and gives NULL if it saw no other.
 * The functions must be deterministic, may be called from several threads, and must not keep the rows they are handed.
 *
 * <p>Immutable, and safe to share between pipelines and threads.
 */
public final class UserAggregate {
    private final UserFunction function;

    private UserAggregate(UserFunction function) {
        this.function = function;
    }

    /**
     * Starts a definition.
     *
     * @param name what plans, default column names and checkpoints call it; change it when the accumulator's meaning changes
     * @param arguments a column for each argument, none of them nullable
     * @param accumulator what each group keeps
     * @param result one column
     */
    public static Builder builder(String name, Schema arguments, Schema accumulator, Schema result) {
        return new Builder(name, arguments, accumulator, result);
    }

    /** Applies it to columns. */
    public Aggregate of(String... columns) {
        return of(Arrays.stream(columns).map(Expressions::col).toArray(Expression[]::new));
    }

    /** Applies it to expressions, which must have the types of its arguments. */
    public Aggregate of(Expression... arguments) {
        if (arguments.length != function.arguments().fields().size()) {
            throw new IllegalArgumentException("The aggregate '%s' takes %s, but was given %s. Give one value for each."
                    .formatted(function.label(), function.arguments().names(), List.of(arguments)));
        }
        return new Aggregate(function, arguments);
    }

    public String name() {
        return function.label();
    }

    public Schema arguments() {
        return function.arguments();
    }

    public Schema result() {
        return function.result();
    }

    @Override
    public String toString() {
        return function.label();
    }

    /** Collects the functions. Only {@link #retract} may be left out. One thread at a time. */
    public static final class Builder {
        private final String name;
        private final Schema arguments;
        private final Schema accumulator;
        private final Schema result;
        private @Nullable BiConsumer<RowBuilder, Row> add;
        private @Nullable BiConsumer<RowBuilder, Row> retract;
        private @Nullable BiConsumer<RowBuilder, Row> merge;
        private @Nullable BiConsumer<Row, RowBuilder> finish;

        private Builder(String name, Schema arguments, Schema accumulator, Schema result) {
            this.name = name;
            this.arguments = arguments;
            this.accumulator = requireNonNull(accumulator);
            this.result = result;
            if (name.isBlank()) {
                throw refuse("has no name. Give it one.");
            }
            if (arguments.fields().isEmpty()) {
                throw refuse("has no arguments. Give it at least one.");
            }
            if (arguments.fields().stream().anyMatch(field -> field.type().isNullable())) {
                throw refuse(
                        "has a nullable argument, but is never shown NULL. Declare it not null, and pass coalesce(...) to see those rows.");
            }
            if (result.fields().size() != 1) {
                throw refuse("has the result columns %s. Give it exactly one.".formatted(result.names()));
            }
        }

        /** Changes the accumulator, its first parameter, for one more row of arguments. */
        public Builder add(BiConsumer<RowBuilder, Row> function) {
            add = requireNonNull(function);
            return this;
        }

        /** Undoes {@link #add}. Without it the aggregate is refused on updating input. */
        public Builder retract(BiConsumer<RowBuilder, Row> function) {
            retract = requireNonNull(function);
            return this;
        }

        /** Adds a second accumulator to the first. Both have seen at least one row. */
        public Builder merge(BiConsumer<RowBuilder, Row> function) {
            merge = requireNonNull(function);
            return this;
        }

        /** Sets the result's column from an accumulator that has seen at least one row. */
        public Builder result(BiConsumer<Row, RowBuilder> function) {
            finish = requireNonNull(function);
            return this;
        }

        public UserAggregate build() {
            return new UserAggregate(new UserFunction(
                    name,
                    arguments,
                    accumulator,
                    result,
                    given(add, "add"),
                    retract,
                    given(merge, "merge"),
                    given(finish, "result")));
        }

        private <T> T given(@Nullable T function, String role) {
            if (function == null) {
                throw refuse("has no %s function. Call %s(...) before build().".formatted(role, role));
            }
            return function;
        }

        private IllegalArgumentException refuse(String causeAndCure) {
            return new IllegalArgumentException("The aggregate '" + name + "' " + causeAndCure);
        }
    }
}
