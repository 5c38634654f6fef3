package dev.tailrace.operators.internal.expr;

import dev.tailrace.core.row.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/** A node of an expression that has not met a schema yet. Immutable. */
public final class Term {
    /** Binding and evaluating recurse, so depth is bounded. */
    public static final int MAX_DEPTH = 200;
    /** Each node becomes a class, and one that is used twice becomes two. */
    public static final int MAX_SIZE = 10_000;

    private final Notation notation;
    private final Function<Call, Bound> binder;
    private final List<Term> operands;
    private final int depth;
    private final int size;

    public Term(Notation notation, Function<Call, Bound> binder, List<Term> operands) {
        this(notation, binder, operands, 1);
    }

    /** For an operation whose evaluators nest {@code levels} deep. */
    public Term(Notation notation, Function<Call, Bound> binder, List<Term> operands, int levels) {
        int deepest = 0;
        long total = 1;
        for (Term operand : operands) {
            deepest = Math.max(deepest, operand.depth);
            total += operand.size;
        }
        checkLimit(deepest + levels, MAX_DEPTH, "levels");
        checkLimit(total, MAX_SIZE, "parts");
        this.notation = notation;
        this.binder = binder;
        this.operands = List.copyOf(operands);
        this.depth = deepest + levels;
        this.size = (int) total;
    }

    /**
     * Joins two terms by an associative operation. One that was made with this very notation gives its operands, so a
     * chain stays flat however long it grows.
     */
    public static Term chain(Notation notation, Function<Call, Bound> binder, Term left, Term right) {
        List<Term> operands = new ArrayList<>();
        for (Term side : List.of(left, right)) {
            operands.addAll(side.notation.equals(notation) ? side.operands : List.of(side));
        }
        return new Term(notation, binder, operands);
    }

    public Bound bind(Schema input) {
        List<Bound> bound = new ArrayList<>();
        List<String> texts = new ArrayList<>();
        for (Term term : operands) {
            Bound operand = term.bind(input);
            bound.add(operand);
            texts.add(asOperand(term, operand.text()));
        }
        return binder.apply(new Call(notation.writer().apply(texts), bound, input));
    }

    @Override
    public String toString() {
        List<String> texts = new ArrayList<>();
        for (Term term : operands) {
            texts.add(asOperand(term, term.toString()));
        }
        return notation.writer().apply(texts);
    }

    private String asOperand(Term operand, String text) {
        return notation.infix() && operand.notation.infix() ? "(" + text + ")" : text;
    }

    private static void checkLimit(long actual, int limit, String unit) {
        if (actual > limit) {
            throw new IllegalArgumentException(String.format(
                    Locale.ROOT,
                    "This expression has %,d %s, and the limit is %,d. Compute a piece of it in an earlier select.",
                    actual,
                    unit,
                    limit));
        }
    }
}
