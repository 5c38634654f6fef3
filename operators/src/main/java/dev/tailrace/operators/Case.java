package dev.tailrace.operators;

import static dev.tailrace.operators.Expressions.literal;

import dev.tailrace.operators.internal.expr.Term;
import dev.tailrace.operators.internal.scalar.Conditionals;
import java.util.List;
import java.util.stream.Stream;

/**
 * SQL's CASE, still without its last value: {@code when(a).then(x).when(b).then(y).otherwise(z)}.
 *
 * <p>The first condition that is true picks the value, and no other value is evaluated. The values are brought to one
 * type, as in {@link Expressions#coalesce}. Each branch counts as a level of the expression. Immutable.
 */
public final class Case {
    /** Each condition, followed by its value. */
    private final List<Term> parts;

    Case(List<Term> parts) {
        this.parts = parts;
    }

    /** Adds a condition, which is tried if none before it is true. */
    public When when(Expression condition) {
        return new When(append(parts, condition));
    }

    /** The value for when no condition is true. {@link Expressions#nullOf} gives NULL. */
    public Expression otherwise(Expression value) {
        return new Expression(Conditionals.cases(append(parts, value)));
    }

    public Expression otherwise(long value) {
        return otherwise(literal(value));
    }

    public Expression otherwise(String value) {
        return otherwise(literal(value));
    }

    private static List<Term> append(List<Term> parts, Expression next) {
        return Stream.concat(parts.stream(), Stream.of(next.term())).toList();
    }

    /** A condition that waits for its value. Immutable. */
    public static final class When {
        private final List<Term> parts;

        private When(List<Term> parts) {
            this.parts = parts;
        }

        public Case then(Expression value) {
            return new Case(append(parts, value));
        }

        public Case then(long value) {
            return then(literal(value));
        }

        public Case then(String value) {
            return then(literal(value));
        }
    }
}
