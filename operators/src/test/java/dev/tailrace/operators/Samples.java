package dev.tailrace.operators;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tailrace.core.row.DataType;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.RowBuilder;
import dev.tailrace.core.row.Schema;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Seeded types, values and rows, which lean towards the edges where arithmetic and encodings go wrong. */
final class Samples {
    private static final int[] PRECISIONS = {1, 2, 9, 17, 18, 18, 19, 20, 28, 37, 38, 38};
    private static final long[] LIMBS = {0, 0, 1, 0x7FFF_FFFFL, 0x8000_0000L, 0xFFFF_FFFEL, 0xFFFF_FFFFL};
    private static final double[] FLOATS = {
        0.0, -0.0, 0.1, 0.5, -2.5, 0x1p63, -0x1p63, 1e38, 1e300, Double.MIN_VALUE, Double.NaN, Double.NEGATIVE_INFINITY
    };
    private static final List<String> CHARACTERS =
            List.of("a", "a", "a", "b", "B", " ", " ", "%", "_", "\\", "\0", "\t", "é", "ß", "İ", "ɐ", "€", "ｚ", "𐐷");

    final Random random;

    Samples(long seed) {
        random = new Random(seed);
    }

    /** A schema whose columns are called a, b, c and so on. */
    static Schema schema(DataType... types) {
        Schema.Builder schema = Schema.builder();
        for (int i = 0; i < types.length; i++) {
            schema.column(Character.toString('a' + i), types[i]);
        }
        return schema.build();
    }

    static Row row(Schema schema, Object... values) {
        RowBuilder row = schema.newRow();
        schema.fields().forEach(field -> row.setObject(field, values[field.index()]));
        return row.copy();
    }

    /** A row of the one column a. */
    static Row cell(DataType type, Object value) {
        return row(schema(type), new Object[] {value});
    }

    List<Row> rows(int count, DataType... types) {
        Schema schema = schema(types);
        return Stream.generate(
                        () -> row(schema, Arrays.stream(types).map(this::value).toArray()))
                .limit(count)
                .toList();
    }

    <T> T oneOf(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    RoundingMode mode() {
        return oneOf(List.of(RoundingMode.values()));
    }

    DataType maybeNullable(DataType type) {
        return random.nextInt(3) == 0 ? type.nullable() : type;
    }

    DataType exactType() {
        int precision = PRECISIONS[random.nextInt(PRECISIONS.length)];
        int scale = oneOf(List.of(0, precision, Math.min(precision, 2), random.nextInt(precision + 1)));
        return maybeNullable(
                switch (random.nextInt(7)) {
                    case 0 -> DataType.INT32;
                    case 1, 2 -> DataType.INT64;
                    default -> DataType.decimal(precision, scale);
                });
    }

    Object value(DataType type) {
        if (type.isNullable() && random.nextInt(5) == 0) {
            return null;
        }
        return switch (type.kind()) {
            case BOOLEAN -> random.nextBoolean();
            case INT32 -> whole(Integer.MIN_VALUE, Integer.MAX_VALUE).intValueExact();
            case INT64 -> whole(Long.MIN_VALUE, Long.MAX_VALUE).longValueExact();
            case FLOAT64 -> floatValue();
            case DECIMAL -> {
                BigInteger most = BigInteger.TEN.pow(type.precision()).subtract(BigInteger.ONE);
                yield new BigDecimal(whole(most.negate(), most), type.scale());
            }
            case TIMESTAMP -> {
                long unit = BigInteger.TEN.pow(9 - type.precision()).longValueExact();
                long nanos = random.nextInt(3) == 0 ? (Long) value(DataType.INT64) : random.nextLong();
                yield Instant.ofEpochSecond(0, nanos - nanos % unit);
            }
            case STRING -> string(oneOf(List.of(2, 9, 30)));
            case BYTES -> string(12).getBytes(UTF_8);
        };
    }

    String string(int longest) {
        List<String> alphabet = CHARACTERS.subList(0, random.nextBoolean() ? 4 : CHARACTERS.size());
        return Stream.generate(() -> oneOf(alphabet))
                .limit(random.nextInt(longest + 1))
                .collect(Collectors.joining());
    }

    private double floatValue() {
        return switch (random.nextInt(3)) {
            case 0 -> FLOATS[random.nextInt(FLOATS.length)];
            case 1 -> random.nextInt(-1000, 1000) / 8.0;
            default -> Math.scalb(random.nextGaussian(), random.nextInt(-140, 140));
        };
    }

    private BigInteger whole(long least, long most) {
        return whole(BigInteger.valueOf(least), BigInteger.valueOf(most));
    }

    private BigInteger whole(BigInteger least, BigInteger most) {
        int bits = random.nextInt(most.bitLength() + 2);
        BigInteger nudge = BigInteger.valueOf(random.nextInt(3) - 1L);
        BigInteger magnitude = switch (random.nextInt(7)) {
            case 0 -> BigInteger.valueOf(random.nextInt(11));
            case 1 -> least.abs();
            case 2 -> BigInteger.ONE.shiftLeft(bits).add(nudge);
            case 3 ->
                BigInteger.TEN
                        .pow(bits * 3 / 10)
                        .multiply(oneOf(List.of(BigInteger.ONE, BigInteger.valueOf(5))))
                        .add(nudge);
            case 4 -> extremeLimbs(bits / 32 + 1);
            default -> new BigInteger(bits, random);
        };
        return (random.nextBoolean() ? magnitude : magnitude.negate())
                .max(least)
                .min(most);
    }

    /** These make long division guess too high, which random digits hardly ever do. */
    private BigInteger extremeLimbs(int count) {
        BigInteger value = BigInteger.ZERO;
        for (int i = 0; i < count; i++) {
            value = value.shiftLeft(32).or(BigInteger.valueOf(LIMBS[random.nextInt(LIMBS.length)]));
        }
        return value;
    }
}
