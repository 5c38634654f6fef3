package dev.tailrace.sql.internal.catalog;

import dev.tailrace.core.row.DataType;
import dev.tailrace.sql.internal.text.SqlError;
import dev.tailrace.sql.internal.text.Token;
import dev.tailrace.sql.internal.text.Tokens;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Reads the type of a column. */
public final class TypeParser {
    public static final List<String> NAMES =
            List.of("BOOLEAN", "INT", "BIGINT", "DOUBLE", "DECIMAL", "TIMESTAMP", "DATE", "STRING", "BYTES");

    private TypeParser() {}

    static DataType parse(Tokens tokens) {
        Token name = tokens.name();
        tokens.take("PRECISION");
        List<Integer> sizes = new ArrayList<>();
        if (tokens.take("(")) {
            do {
                sizes.add(tokens.integer());
            } while (tokens.take(","));
            tokens.expect(")");
        }
        if (!tokens.take("WITHOUT", "TIME", "ZONE")) {
            tokens.take("WITH", "LOCAL", "TIME", "ZONE");
        }
        try {
            return switch (name.text().toUpperCase(Locale.ROOT)) {
                case "BOOLEAN" -> DataType.BOOLEAN;
                case "TINYINT", "SMALLINT", "INT", "INTEGER" -> DataType.INT32;
                case "BIGINT" -> DataType.INT64;
                case "FLOAT", "REAL", "DOUBLE" -> DataType.FLOAT64;
                case "DECIMAL", "DEC", "NUMERIC" ->
                    DataType.decimal(sizes.isEmpty() ? 10 : sizes.get(0), sizes.size() < 2 ? 0 : sizes.get(1));
                case "TIMESTAMP", "TIMESTAMP_LTZ" -> DataType.timestamp(sizes.isEmpty() ? 6 : sizes.get(0));
                case "DATE" -> DataType.timestamp(0);
                case "STRING", "VARCHAR", "CHAR" -> DataType.STRING;
                case "BYTES", "VARBINARY", "BINARY" -> DataType.BYTES;
                default ->
                    throw new IllegalArgumentException("The type %s is not supported.%s The types are %s."
                            .formatted(name.text(), SqlError.suggest(name.text(), NAMES), String.join(", ", NAMES)));
            };
        } catch (IllegalArgumentException e) {
            throw name.error(String.valueOf(e.getMessage()));
        }
    }
}
