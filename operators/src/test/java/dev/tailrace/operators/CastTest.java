package dev.tailrace.operators;

import static dev.tailrace.operators.Expressions.col;
import static dev.tailrace.operators.Oracle.exact;
import static java.math.RoundingMode.UNNECESSARY;
import static java.math.RoundingMode.UP;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tailrace.core.row.DataType;
import dev.tailrace.core.row.Row;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class CastTest {
    private static final int TYPES = 30;
    private static final int ROWS = 150;
    private static final Expression A = col("a");

    private final Samples samples = new Samples(5);

    @Test
    void exactNumbersConvertByTheModeOrFail() {
        for (int i = 0; i < 2 * TYPES; i++) {
            DataType target = samples.exactType();
            RoundingMode mode = i % 3 == 0 ? UNNECESSARY : samples.mode();
            Oracle.checkUnary(
                    mode == UNNECESSARY ? A.cast(target) : A.cast(target, mode),
                    samples.rows(ROWS, samples.exactType()),
                    Number.class,
                    a -> Oracle.as(target, exact(a).setScale(target.scale(), mode)));
        }
    }

    @Test
    void exactNumbersBecomeTheNearestFloatAndTheirPlainDigits() {
        for (int i = 0; i < TYPES; i++) {
            List<Row> rows = samples.rows(ROWS, samples.exactType());
            Oracle.checkUnary(A.cast(DataType.FLOAT64), rows, Number.class, a -> Double.valueOf(a.toString()));
            Oracle.checkUnary(A.cast(DataType.STRING), rows, Number.class, a -> exact(a).toPlainString());
        }
    }

    @Test
    void aFloatIsRoundedFromItsBinaryValue() {
        for (int i = 0; i < TYPES; i++) {
            DataType target = samples.exactType();
            RoundingMode mode = samples.mode();
            Oracle.checkUnary(A.cast(target, mode), samples.rows(ROWS, DataType.FLOAT64), Double.class, a -> {
                if (!Double.isFinite(a)) {
                    throw new ArithmeticException("Not finite");
                }
                return Oracle.as(target, new BigDecimal(a).setScale(target.scale(), mode));
            });
        }
    }

    @Test
    void stringsAreReadAsBigDecimalReadsThem() {
        List<String> parts = List.of("0", "00", "1", "5", "5", "49", "999999999", "12345678901234567890", ".", ".");
        for (int i = 0; i < TYPES; i++) {
            DataType target = samples.exactType();
            RoundingMode mode = samples.mode();
            List<Row> rows = Stream.generate(() -> samples.oneOf(List.of("", "", "-", "+"))
                            + Stream.generate(() -> samples.oneOf(parts))
                                    .limit(samples.random.nextInt(6))
                                    .collect(Collectors.joining())
                            + samples.oneOf(List.of("", "", "", "", "e3", "E-2", "e-20", "e+37", "e-90")))
                    .limit(ROWS)
                    .map(CastTest::string)
                    .toList();
            Oracle.checkUnary(
                    A.cast(target, mode),
                    rows,
                    String.class,
                    a -> Oracle.as(target, new BigDecimal(a).setScale(target.scale(), mode)));
        }
    }

    @Test
    void hugeExponentsAndLongDigitsNeedNoHugeNumbers() {
        Expression cast = A.cast(DataType.decimal(5, 2), UP);
        assertThat(Computed.value(cast, string("1e-99999999999999999999"))).hasToString("0.01");
        assertThat(Computed.value(cast, string("0e99999999999999999999"))).hasToString("0.00");
        assertThat(Computed.value(cast, string("1" + "0".repeat(100_000) + "e-100000")))
                .hasToString("1.00");
        assertThatThrownBy(() -> Computed.value(cast, string("1e99999999999999999999")))
                .isInstanceOf(ArithmeticException.class);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "-", ".", "1e", "1e+", "e5", " 1", "1 ", "1,000", "1.2.3", "1f", "0x10", "١"})
    void otherStringsAreNotNumbers(String text) {
        for (DataType target : List.of(DataType.INT64, DataType.FLOAT64)) {
            assertThatThrownBy(() -> Computed.value(A.cast(target), string(text)))
                    .isInstanceOf(IllegalArgumentException.class)
                    .hasMessageContaining("'" + text + "' is not a number");
        }
    }

    @Test
    void floatsAndTimestampsSurviveAString() {
        for (DataType type : List.of(DataType.FLOAT64, DataType.TIMESTAMP, DataType.timestamp(0), DataType.BOOLEAN)) {
            Oracle.checkUnary(
                    A.cast(DataType.STRING).cast(type), samples.rows(ROWS, type.nullable()), Object.class, a -> a);
        }
    }

    @Test
    void aTimestampIsWrittenWithTheDigitsOfItsPrecision() {
        for (int precision : new int[] {1, 3, 9}) {
            DateTimeFormatter format = DateTimeFormatter.ofPattern(
                            "uuuu-MM-dd'T'HH:mm:ss." + "S".repeat(precision) + "X", Locale.ROOT)
                    .withZone(ZoneOffset.UTC);
            Oracle.checkUnary(
                    A.cast(DataType.STRING),
                    samples.rows(ROWS, DataType.timestamp(precision)),
                    Instant.class,
                    format::format);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "2024-02-29, 2024-02-29T00:00:00Z",
        "2024-03-08 14:30, 2024-03-08T14:30:00Z",
        "2024-03-08T14:30-05:00, 2024-03-08T19:30:00Z",
        "2024-03-08 14:30:05.25, 2024-03-08T14:30:05.250Z",
        "1970-01-01T05:29:59.999999999+05:30, 1969-12-31T23:59:59.999999999Z"
    })
    void timestampsAreReadInTheCommonIsoForms(String text, Instant expected) {
        assertThat(Computed.value(A.cast(DataType.TIMESTAMP), string(text))).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "2023-02-29",
                "2024-00-10",
                "2024-13-01",
                "2024-01-00",
                "2024-1-1",
                "2024-01-01T",
                "2024-01-01T24:00",
                "2024-01-01T10:00:60",
                "2024-01-01T10:00.5",
                "2024-01-01T10:00:00.",
                "2024-01-01T10:00:00.1234567891",
                "2024-01-01T10:00+0100",
                "2024-01-01T10:00Zulu"
            })
    void otherStringsAreNotTimestamps(String text) {
        assertThatThrownBy(() -> Computed.value(A.cast(DataType.TIMESTAMP), string(text)))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("is not a timestamp");
    }

    @ParameterizedTest
    @ValueSource(strings = {"1677-09-21T00:12:43.145224191Z", "2262-04-11T23:47:16.854775808Z", "9999-12-31"})
    void aTimestampOutOfRangeDoesNotWrap(String text) {
        assertThatThrownBy(() -> Computed.value(A.cast(DataType.TIMESTAMP), string(text)))
                .isInstanceOf(ArithmeticException.class)
                .hasMessageContaining("from 1677 to 2262");
    }

    @ParameterizedTest
    @EnumSource(RoundingMode.class)
    void timestampsConvertAsTheirNanoseconds(RoundingMode mode) {
        Oracle.checkUnary(
                A.cast(DataType.timestamp(3), mode).cast(DataType.INT64),
                samples.rows(ROWS, DataType.INT64),
                Long.class,
                a -> exact(a).setScale(-6, mode).longValueExact());
        Oracle.checkUnary(
                A.cast(DataType.timestamp(0), mode).cast(DataType.TIMESTAMP),
                samples.rows(ROWS, DataType.TIMESTAMP),
                Instant.class,
                a -> Instant.ofEpochSecond(
                        0, TimeFunctionsTest.nanos(a).setScale(-9, mode).longValueExact()));
    }

    @Test
    void booleansAreZeroAndOneOrTheirWordsInAnyCase() {
        Row yes = Samples.cell(DataType.BOOLEAN, true);
        assertThat(Computed.value(A.cast(DataType.decimal(3, 2)), yes)).hasToString("1.00");
        assertThat(Computed.value(A.cast(DataType.FLOAT64).cast(DataType.BOOLEAN), yes))
                .isEqualTo(true);
        assertThat(Computed.values(A.cast(DataType.BOOLEAN), List.of(string("TRUE"), string("False"))))
                .containsExactly(true, false);
        assertThatThrownBy(() -> Computed.value(A.cast(DataType.BOOLEAN), string("truely")))
                .hasMessageContaining("'truely' is not a boolean");
        assertThatThrownBy(() -> Computed.value(A.cast(DataType.BOOLEAN), Samples.cell(DataType.INT64, 2)))
                .hasMessageContaining("2 is neither 0 nor 1");
    }

    private static Row string(String text) {
        return Samples.cell(DataType.STRING, text);
    }
}
