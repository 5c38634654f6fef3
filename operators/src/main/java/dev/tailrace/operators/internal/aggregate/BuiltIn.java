package dev.tailrace.operators.internal.aggregate;

import java.util.Locale;

/** The exact aggregate functions that come with the engine. */
public enum BuiltIn implements AggregateFunction {
    COUNT,
    SUM,
    MIN,
    MAX,
    AVG,
    FIRST,
    LAST,
    VWAP;

    @Override
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    @Override
    public boolean divides() {
        return this == AVG || this == VWAP;
    }

    @Override
    public Recipe bind(Binding binding) {
        binding.requireNoRetraction("Aggregate an append-only stream.");
        return switch (this) {
            case COUNT -> Recipes.count(binding);
            case SUM -> Recipes.sum(binding);
            case MIN -> Recipes.extreme(binding, false);
            case MAX -> Recipes.extreme(binding, true);
            case AVG -> Recipes.average(binding);
            case FIRST -> Recipes.edge(binding, false);
            case LAST -> Recipes.edge(binding, true);
            case VWAP -> Recipes.vwap(binding);
        };
    }
}
