package dev.tailrace.operators.internal.aggregate;

import java.util.Locale;
import java.util.Optional;

/** The exact aggregate functions that come with the engine. */
public enum BuiltIn implements AggregateFunction {
    COUNT,
    SUM,
    MIN,
    MAX,
    AVG,
    FIRST,
    LAST,
    VWAP,
    VARIANCE,
    VARIANCE_POP,
    STDDEV,
    STDDEV_POP;

    @Override
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    @Override
    public boolean divides() {
        return this == AVG || this == VWAP;
    }

    @Override
    public Optional<AggregateFunction> distinct() {
        return switch (this) {
            case MIN, MAX -> Optional.of(this);
            case FIRST, LAST, VWAP -> Optional.empty();
            default -> Optional.of(new DistinctFunction(this));
        };
    }

    @Override
    public Recipe bind(Binding binding) {
        return choose(new Recipes(binding, false));
    }

    Recipe choose(Recipes recipes) {
        return switch (this) {
            case COUNT -> recipes.count();
            case SUM -> recipes.sum();
            case MIN -> recipes.extreme(false);
            case MAX -> recipes.extreme(true);
            case AVG -> recipes.average();
            case FIRST -> recipes.edge(false);
            case LAST -> recipes.edge(true);
            case VWAP -> recipes.vwap();
            case VARIANCE -> recipes.spread(new Spread(true, false));
            case VARIANCE_POP -> recipes.spread(new Spread(false, false));
            case STDDEV -> recipes.spread(new Spread(true, true));
            case STDDEV_POP -> recipes.spread(new Spread(false, true));
        };
    }
}
