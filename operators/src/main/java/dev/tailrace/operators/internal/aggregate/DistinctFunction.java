package dev.tailrace.operators.internal.aggregate;

import java.util.Optional;

/** A built-in function of the distinct values of its argument. */
record DistinctFunction(BuiltIn function) implements AggregateFunction {
    @Override
    public String label() {
        return function.label() + "_distinct";
    }

    @Override
    public Recipe bind(Binding binding) {
        return function.choose(new Recipes(binding, true));
    }

    @Override
    public boolean divides() {
        return function.divides();
    }

    @Override
    public Optional<AggregateFunction> distinct() {
        return Optional.of(this);
    }
}
