package dev.tailrace.files;

import static java.util.Objects.requireNonNull;

import dev.tailrace.core.io.Format;
import dev.tailrace.core.row.Schema;
import java.math.RoundingMode;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/**
 * One JSON object or array to a message, in UTF-8.
 *
 * <pre>{@code
 * Json.formatBuilder()
 *         .keep("type", "l2update")
 *         .column("side", "changes[][0]")
 *         .column("price", "changes[][1]")
 *         .build();
 * }</pre>
 *
 * <p>A <i>path</i> is keys joined by dots, which match in their exact case. {@code [2]} is an array's third element,
 * and {@code []} is each of its elements in turn, giving a row for each. A backslash makes the next character part of a key.
 *
 * <p>A message may have up to 16 MiB, 100,000 keys and 64 levels, and a key up to 1,000 bytes.
 *
 * <p>Writing gives decimals as exact numbers, times as ISO 8601 in UTC and bytes in hexadecimal. It allocates.
 *
 * <p>Threading: may be shared between threads.
 */
public final class JsonFormat implements Format {
    private final JsonOptions options;
    private final LongAdder leftOut = new LongAdder();
    private final LongAdder rounded = new LongAdder();

    private JsonFormat(JsonOptions options) {
        this.options = options;
    }

    /**
     * How many sound messages have given this instance's decoders no row, because of {@link Builder#keep} or because the array
     * to unnest was empty. It is not kept in checkpoints.
     */
    public long leftOut() {
        return leftOut.sum();
    }

    /** How many values this instance's decoders have rounded. It is not kept in checkpoints. */
    public long rounded() {
        return rounded.sum();
    }

    @Override
    public Decoder decoder(Schema schema) {
        return new JsonDecoder(schema, options, new Tally(leftOut, rounded));
    }

    /** Paths become nested objects. The prefix and {@link Builder#keep} play no part, and paths into arrays are refused. */
    @Override
    public Encoder encoder(Schema schema) {
        return new JsonEncoder(schema, options.paths());
    }

    /** Collects options. One thread at a time. */
    public static final class Builder {
        private final Map<String, JsonPath> paths = new HashMap<>();
        private final List<JsonOptions.Condition> conditions = new ArrayList<>();
        private boolean prefixed;
        private @Nullable String prefixColumn;
        private Spelling spelling = Spelling.DEFAULT;

        Builder() {}

        /** Reads a column from this path, and not from its own name. All paths with {@code []} must share that array. */
        public Builder column(String column, String path) {
            paths.put(requireNonNull(column), JsonPath.parse(path));
            return this;
        }

        /**
         * Keeps only the messages that have one of these values at this path, as a string, a number or a boolean with that very text. The
         * rest are {@linkplain JsonFormat#leftOut() counted}. A message must pass every call's test.
         */
        public Builder keep(String path, String... values) {
            JsonPath parsed = JsonPath.parse(path);
            if (values.length == 0 || parsed.unnests()) {
                throw new IllegalArgumentException(
                        "keep(%s) tests whole messages. Give a path without [], and at least one value."
                                .formatted(Messages.quote(path)));
            }
            conditions.add(new JsonOptions.Condition(parsed, List.of(values)));
            return this;
        }

        /** Passes over whatever comes before the first opening brace. */
        public Builder prefix() {
            prefixed = true;
            return this;
        }

        /** Reads a column from what comes before the first opening brace, less blanks and one last {@code : , ;} or {@code |}. */
        public Builder prefix(String column) {
            prefixColumn = requireNonNull(column);
            return prefix();
        }

        /** The zone of written times that name none: UTC by default, and never the host's. */
        public Builder zone(ZoneId zone) {
            spelling = spelling.withZone(zone);
            return this;
        }

        /** What times that are plain numbers count. Without it, they must land after 1979 in some unit. */
        public Builder timeUnit(TimeUnit unit) {
            spelling = spelling.withTimeUnit(unit);
            return this;
        }

        /** Without it, a date such as 01/02/2024 is refused. */
        public Builder dateOrder(DateOrder order) {
            spelling = spelling.withDateOrder(order);
            return this;
        }

        /** The mark in numbers that are read from text. Without it, that is a point, and 1,234 is refused. */
        public Builder decimalMark(char mark) {
            spelling = spelling.withDecimalMark(mark);
            return this;
        }

        /** Rounds decimals that have more digits than their column, where by default they are refused. Times are rounded down. */
        public Builder rounding(RoundingMode mode) {
            spelling = spelling.withRounding(mode);
            return this;
        }

        public JsonFormat build() {
            return new JsonFormat(
                    new JsonOptions(Map.copyOf(paths), List.copyOf(conditions), prefixed, prefixColumn, spelling));
        }
    }
}
