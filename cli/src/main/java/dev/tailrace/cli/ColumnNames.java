package dev.tailrace.cli;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;

/** The names by which a column of trades is found when no option names it. */
final class ColumnNames {
    static final List<String> FIELDS = List.of("time", "price", "qty", "symbol");

    private static final Map<String, List<String>> ALIASES = Map.of(
            "time",
                    List.of(
                            "timestamp",
                            "ts",
                            "datetime",
                            "date and time",
                            "date+time",
                            "date",
                            "trade time",
                            "transact time",
                            "event time",
                            "ts event"),
            "price", List.of("px", "trade price", "last", "last price", "last px"),
            "qty",
                    List.of(
                            "quantity",
                            "size",
                            "volume",
                            "vol",
                            "amount",
                            "shares",
                            "trade size",
                            "last qty",
                            "last size"),
            "symbol", List.of("sym", "ticker", "instrument", "pair", "product id"));

    private ColumnNames() {}

    static String[] aliases(String field) {
        return requireNonNull(ALIASES.get(field)).toArray(String[]::new);
    }
}
