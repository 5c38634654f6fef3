package dev.tailrace.operators.internal.expr;

/** Lets a public class hold a term that only Tailrace's own modules can get at, through {@link Terms}. */
public abstract class TermHolder {
    protected TermHolder() {}

    protected abstract Term held();

    /** A holder of the same class for another term. */
    protected abstract TermHolder holding(Term other);
}
