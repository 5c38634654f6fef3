package dev.tailrace.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tailrace.core.row.DataType;
import dev.tailrace.core.row.Schema;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NumbersTest {
    private static final DataType WIDE = DataType.decimal(38, 18);

    @TempDir
    Path folder;

    @Property(tries = 150, seed = "1")
    void decimalsReadBackExactlyFromEveryWayOfWritingThem(@ForAll long seed) {
        Random random = new Random(seed);
        Locale locale = List.of(Locale.US, Locale.GERMANY, Locale.FRANCE, Locale.forLanguageTag("de-CH"))
                .get(random.nextInt(4));
        DecimalFormatSymbols symbols = DecimalFormatSymbols.getInstance(locale);
        List<String> patterns =
                List.of("0.#", "#,##0.#", "000000.000#", "0.###################E0", "#,##0.#;(#)", "0.#;#-");
        List<BigDecimal> values = new ArrayList<>();
        List<String> cells = new ArrayList<>();
        for (int i = 0; i < 40; i++) {
            BigInteger digits = new BigInteger(1 + random.nextInt(66), random);
            BigDecimal value = new BigDecimal(random.nextBoolean() ? digits : digits.negate(), random.nextInt(19));
            DecimalFormat format = new DecimalFormat(patterns.get(random.nextInt(patterns.size())), symbols);
            format.setMaximumFractionDigits(40);
            values.add(value.setScale(18, RoundingMode.UNNECESSARY));
            cells.add(format.format(value));
        }

        Reading reading = Reading.ofCells(
                WIDE, csv -> csv.decimalMark(symbols.getDecimalSeparator()), cells.toArray(String[]::new));

        assertThat(reading.rejections).isEmpty();
        assertThat(reading.values()).isEqualTo(values);
    }

    @Property(tries = 60, seed = "2")
    void doublesAreTheNearestToWhatIsWritten(@ForAll long seed) {
        Random random = new Random(seed);
        String[] cells = Stream.generate(() -> random.nextBoolean()
                        ? Double.toString(Double.longBitsToDouble(random.nextLong()))
                        : BigDecimal.valueOf(random.nextLong() >> random.nextInt(60), random.nextInt(50) - 25)
                                .toString())
                .limit(100)
                .toArray(String[]::new);

        assertThat(Reading.ofCells(DataType.FLOAT64, csv -> csv.decimalMark('.'), cells)
                        .values())
                .isEqualTo(Stream.of(cells).map(Double::valueOf).toList());
    }

    @Property(tries = 100, seed = "3")
    void jumbledCharactersAreReadAsBigDecimalReadsThemOrRejected(@ForAll long seed) {
        Random random = new Random(seed);
        for (int i = 0; i < 10; i++) {
            String cell = random.ints(1 + random.nextInt(7), 0, 10)
                    .mapToObj(index -> "0011299.eE".substring(index, index + 1))
                    .collect(Collectors.joining());
            List<Object> expected = new ArrayList<>();
            try {
                BigDecimal value = new BigDecimal(cell);
                if (Math.abs(value.scale()) > 100) {
                    continue;
                }
                expected.add(value.doubleValue());
            } catch (NumberFormatException e) {
                expected.clear();
            }
            assertThat(Reading.ofCells(DataType.FLOAT64, csv -> csv.decimalMark('.'), cell)
                            .values())
                    .as(cell)
                    .isEqualTo(expected);
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "+5|5",
                ".5|0.5",
                "5.|5",
                "−0.5|-0.5",
                "$-1.50|-1.5",
                "-$1,200.5|-1200.5",
                "12,5 €|12.5",
                "1,23,456.7|123456.7",
                "3.844E-5|0.00003844",
                "6.8581834E7|68581834",
                "0,125|0.125",
                "1.234.567|1234567",
                "000000000000000000000000900|900",
                "1.50000000000000000000000000000|1.5"
            })
    void aNumberThatReadsOneWayNeedsNoOption(String cell, BigDecimal expected) {
        assertThat(Reading.ofCells(WIDE, csv -> csv, cell).values())
                .containsExactly(expected.setScale(18, RoundingMode.UNNECESSARY));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "-",
                ".",
                "NaN",
                "n/a",
                "1e",
                "1e+",
                "--1",
                "(-1)",
                "1-2",
                "1,23,4",
                "1.2.3",
                "12 34",
                "1k",
                "5%",
                "0x10",
                "1e20",
                "1e9999",
                "1e99999999999",
                "1e-19",
                "１２"
            })
    void whatIsNotANumberThatFitsIsRejectedWithItsPlaceAndValue(String cell) {
        Reading reading = Reading.ofCells(WIDE, csv -> csv, "1", cell, "2");

        assertThat(reading.rows).hasSize(2);
        assertThat(reading.rejections)
                .singleElement()
                .asString()
                .startsWith("in.csv, line 3, column 2 'v': '" + cell + "' ");
    }

    @Test
    void integersKeepTheirWholeRangeAndNothingElse() {
        Reading reading = Reading.ofCells(
                DataType.INT64,
                csv -> csv,
                "9223372036854775807",
                "-9223372036854775808",
                "12.0",
                "1.2e1",
                "9223372036854775808",
                "18446744073709551617",
                "1.5");

        assertThat(reading.values()).containsExactly(Long.MAX_VALUE, Long.MIN_VALUE, 12L, 12L);
        assertThat(reading.rejections).hasSize(3);
        assertThat(Reading.ofCells(DataType.INT32, csv -> csv, "2147483647", "2147483648")
                        .values())
                .containsExactly(Integer.MAX_VALUE);
    }

    @Test
    void aNumberThatReadsTwoWaysNamesTheOption() {
        assertThatThrownBy(() -> Reading.ofCells(WIDE, csv -> csv, "7", "1.234"))
                .isInstanceOf(CsvOptionException.class)
                .hasMessageContainingAll("line 3", "'1.234'", "decimalMark");
    }

    @Test
    void aLaterNumberInAFileSettlesAnEarlierOne() throws IOException {
        Path file = Files.writeString(folder.resolve("a.csv"), "n;v\nx;1.234\n" + "x;7\n".repeat(20_000) + "x;5,0\n");

        Reading reading = new Reading(Schema.builder().int64("v").build()).of(Csv.sourceBuilder(file));

        assertThat(reading.values()).startsWith(1234L).endsWith(5L);
    }

    @Test
    void aCommaSeparatedFileHasDecimalPointsUnlessItShowsOtherwise() {
        Schema schema = Schema.builder().float64("a").float64("b").build();

        assertThat(new Reading(schema).of(Reading.stream("a,b\n1.234,5\n")).rows)
                .containsExactly(List.of(1.234, 5.0));
        assertThat(new Reading(schema).of(Reading.stream("a,b\n1.234,\"5,5\"\n")).rows)
                .containsExactly(List.of(1234.0, 5.5));
    }

    @Test
    void aFileCannotChangeItsMark() {
        Reading reading = Reading.ofCells(DataType.FLOAT64, csv -> csv, "1,5", "2.5");

        assertThat(reading.values()).containsExactly(1.5);
        assertThat(reading.rejections).singleElement().asString().contains("decimal comma", "decimalMark");
    }

    @Test
    void roundingIsAskedForAndReported() {
        Reading reading = Reading.ofCells(
                DataType.decimal(18, 2), csv -> csv.rounding(RoundingMode.HALF_EVEN), "0.100", "0.125", "0.135");

        assertThat(reading.values()).map(Object::toString).containsExactly("0.10", "0.12", "0.14");
        assertThat(reading.notices)
                .singleElement()
                .asString()
                .contains("Rounded 2 values", "'0.125'", "line 3", "0.12");
    }

    @Test
    void missingValuesAreNullOnlyWhereTheyCannotBeText() {
        assertThat(Reading.ofCells(WIDE.nullable(), csv -> csv, "", "N/A", "null")
                        .values())
                .containsExactly(null, null, null);
        assertThat(Reading.ofCells(DataType.STRING.nullable(), csv -> csv, "", "NA")
                        .values())
                .containsExactly(null, "NA");
        assertThat(Reading.ofCells(DataType.FLOAT64.nullable(), csv -> csv, "NA", "NaN")
                        .values())
                .containsExactly(null, Double.NaN);
    }
}
