package dev.tailrace.core.row;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.tailrace.core.internal.words.Words;
import java.math.BigDecimal;
import java.nio.CharBuffer;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class RowTest {
    enum Side {
        BUY,
        SELL
    }

    record Order(
            boolean open,
            int venue,
            long id,
            double score,
            @Decimal(precision = 30, scale = 3) BigDecimal price,
            Instant time,
            Side side,
            @Nullable String note,
            Long parentId) {}

    record Renamed(Long parent_id, long time) {}

    private static final Schema TEXT = Schema.builder().string("s").bytes("b").build();

    @Property(tries = 3_000, seed = "1")
    void stringsAndBytesComeBackAsTheyWereSet(@ForAll long seed) {
        Random random = new Random(seed);
        int[] alphabet = {'A', 'z', 0, 0x7F, 0x80, 0xFF, 0x100, 0x7FF, 0x800, 0xFFFF, 0x10000, 0x10FFFF};
        int letters = 1 + random.nextInt(alphabet.length);
        int[] points = random.ints(random.nextInt(20), 0, letters)
                .map(i -> alphabet[i])
                .toArray();
        String text = new String(points, 0, points.length);
        StringField s = TEXT.stringField("s");
        BytesField b = TEXT.bytesField("b");

        Row row = TEXT.newRow().set(s, text).set(b, text.getBytes(UTF_8)).copy();

        assertThat(row.getString(s)).isEqualTo(text);
        assertThat(row.get(s).toString()).isEqualTo(text);
        assertThat(row.getBytes(b)).isEqualTo(text.getBytes(UTF_8));
        assertThat(row.matches(s, Symbol.of(text))).isTrue();
        assertThat(row.matches(s, Symbol.of(text + "\0"))).isFalse();
        assertThat(TEXT.newRow().set(b, row, b).set(s, CharBuffer.wrap(text)))
                .isEqualTo(row)
                .hasSameHashCodeAs(row);
        assertThat(TEXT.newRow().set(b, row, b).set(s, Symbol.of(text))).isEqualTo(row);
    }

    @Property(tries = 5_000, seed = "2")
    void aRawDecimalConvertsExactlyOrFails(@ForAll long seed, @ForAll @IntRange(min = 1, max = 38) int precision) {
        Random random = new Random(seed);
        int scale = random.nextInt(precision + 1);
        Schema schema = Schema.builder().decimal("d", precision, scale).build();
        DecimalField d = schema.decimalField("d");
        long unscaled =
                (random.nextLong() >> random.nextInt(64)) * (long) Math.pow(10, random.nextInt(3) * random.nextInt(6));
        int givenScale = random.nextInt(39);
        BigDecimal value = BigDecimal.valueOf(unscaled, givenScale);
        boolean fits = value.stripTrailingZeros().scale() <= scale
                && value.abs().compareTo(BigDecimal.TEN.pow(precision - scale)) < 0;
        if (!fits) {
            assertThatThrownBy(() -> schema.newRow().set(d, unscaled, givenScale))
                    .hasMessageContaining("Column 'd'");
            assertThatThrownBy(() -> schema.newRow().set(d, value)).isInstanceOf(ArithmeticException.class);
            return;
        }
        Row row = schema.newRow().set(d, unscaled, givenScale);
        assertThat(row.getBigDecimal(d)).isEqualByComparingTo(value);
        assertThat(schema.newRow().set(d, value)).isEqualTo(row);
        for (int readScale = 0; readScale <= 38; readScale++) {
            BigDecimal shifted = value.movePointRight(readScale);
            int at = readScale;
            if (shifted.stripTrailingZeros().scale() <= 0
                    && shifted.toBigInteger().bitLength() < 64) {
                assertThat(row.get(d, at)).isEqualTo(shifted.longValueExact());
            } else {
                assertThrows(ArithmeticException.class, () -> row.get(d, at));
            }
        }
    }

    @Property(tries = 50, seed = "3")
    void settingATextAgainFreesTheOldOne(@ForAll long seed) {
        Random random = new Random(seed);
        Schema schema = Schema.builder()
                .string("a")
                .nullable()
                .string("b")
                .nullable()
                .string("c")
                .nullable()
                .build();
        RowBuilder row = schema.newRow();
        Map<Field, Object> expected = new HashMap<>();
        for (int i = 0; i < 200; i++) {
            Field field = schema.fields().get(random.nextInt(3));
            Field other = schema.fields().get(random.nextInt(3));
            if (expected.containsKey(other) && random.nextInt(4) == 0) {
                row.set(field, row, other);
                expected.put(field, expected.get(other));
            } else {
                expected.put(field, random.nextInt(5) == 0 ? null : "x".repeat(random.nextInt(30)) + i % 10);
                row.setObject(field, expected.get(field));
            }
            expected.forEach((each, value) -> assertThat(row.getObject(each)).isEqualTo(value));
            assertThat(Words.length(row)).isLessThanOrEqualTo(4 + 3 * 4);
        }
    }

    @Test
    void readingAStringFromACopyChangesNothingThatThreadsShare() {
        Row copy = TEXT.newRow()
                .setObject("s", "a long string")
                .setObject("b", new byte[0])
                .copy();
        assertThat(copy.get(TEXT.stringField("s"))).isInstanceOf(String.class);
    }

    @Test
    void recordsBecomeRowsAndComeBack() {
        Schema schema = Schema.of(Order.class);
        Order order = new Order(
                true,
                -3,
                7,
                0.5,
                new BigDecimal("-123456789012345678901234.567"),
                Instant.parse("1969-12-31T23:59:59.000000001Z"),
                Side.SELL,
                null,
                9L);
        RowBuilder row = schema.newRow();
        schema.writer(Order.class).accept(order, row);

        assertThat(schema)
                .hasToString("(open boolean, venue int32, id int64, score float64, price decimal(30, 3), "
                        + "time timestamp(9), side string, note nullable string, parentId nullable int64)");
        assertThat(schema.reader(Order.class).apply(row)).isEqualTo(order);
        assertThat(schema.reader(Renamed.class).apply(row)).isEqualTo(new Renamed(9L, -999_999_999));
        assertThatThrownBy(() -> schema.writer(Renamed.class)).hasMessageContaining("'open' has no component");
    }

    @Test
    void aWideSchemaTracksEveryNullAndEveryUnsetColumn() {
        Schema.Builder builder = Schema.builder();
        IntStream.range(0, 150).forEach(i -> builder.int64("c" + i).nullable());
        Schema schema = builder.build();
        RowBuilder row = schema.newRow();
        IntStream.range(0, 149).forEach(i -> row.setObject("c" + i, i % 3 == 0 ? null : i));

        assertThatThrownBy(() -> Words.checkComplete(row)).hasMessageContaining("no value for: c149.");
        for (int i = 0; i < 149; i++) {
            assertThat(row.getObject("c" + i)).isEqualTo(i % 3 == 0 ? null : (Object) (long) i);
        }
    }

    @Test
    void misuseIsNamedWithItsCure() {
        Schema schema = Schema.builder()
                .timestamp("ts", 3)
                .int64("n")
                .nullable()
                .decimal("d", 2)
                .build();
        RowBuilder row = schema.newRow();
        assertThatThrownBy(() -> schema.int64Field("m")).hasMessageContaining("The columns are: ts, n, d");
        assertThatThrownBy(() -> schema.stringField("n")).hasMessageContaining("int64Field(\"n\")");
        assertThatThrownBy(() -> row.set(TEXT.stringField("s"), "x")).hasMessageContaining("another schema");
        assertThatThrownBy(() -> row.set(schema.timestampField("ts"), 1)).hasMessageContaining("higher precision");
        assertThatThrownBy(() -> row.setObject("ts", Instant.MAX)).hasMessageContaining("1677 to 2262");
        assertThatThrownBy(() -> row.setObject("ts", null)).hasMessageContaining("declare it nullable");
        assertThatThrownBy(() -> row.setObject("d", 1.5)).hasMessageContaining("cannot be set from a Double");
        assertThatThrownBy(() -> row.setObject("d", new BigDecimal("1E+999999999")))
                .hasMessageContaining("precision");
        assertThatThrownBy(() -> row.setObject("n", null).get(schema.int64Field("n")))
                .hasMessageContaining("isNull");
        assertThatThrownBy(() -> TEXT.newRow().setObject("s", "\uD800")).hasMessageContainingAll("'s'", "surrogate");
    }

    @Test
    void aStringKeepsAnyCharacterInAnyPlace() {
        StringField field = TEXT.stringField("s");
        for (int length = 1; length <= 26; length++) {
            for (int place = 0; place < length; place++) {
                for (char odd : "a\0\177é€Ā".toCharArray()) {
                    StringBuilder text = new StringBuilder("ABCDEFGHIJKLMNOPQRSTUVWXYZ".substring(0, length));
                    text.setCharAt(place, odd);
                    Row row = TEXT.newRow().set(field, text.toString());
                    assertThat(row.getString(field)).isEqualTo(text.toString());
                    assertThat(row.get(field).toString()).isEqualTo(text.toString());
                    assertThat(row).isEqualTo(TEXT.newRow().set(field, text));
                }
            }
        }
    }
}
