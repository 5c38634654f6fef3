package dev.tailrace.sql;

import static dev.tailrace.sql.FunctionCheck.select;
import static java.math.RoundingMode.CEILING;
import static java.math.RoundingMode.DOWN;
import static java.math.RoundingMode.FLOOR;
import static java.math.RoundingMode.HALF_UP;
import static java.time.ZoneOffset.UTC;
import static java.time.format.DateTimeFormatter.ofPattern;
import static java.time.temporal.ChronoField.MICRO_OF_SECOND;
import static java.time.temporal.ChronoField.MILLI_OF_SECOND;
import static java.time.temporal.ChronoField.NANO_OF_SECOND;
import static java.time.temporal.ChronoUnit.DAYS;
import static java.time.temporal.ChronoUnit.HOURS;
import static java.time.temporal.ChronoUnit.MICROS;
import static java.time.temporal.ChronoUnit.MILLIS;
import static java.time.temporal.ChronoUnit.MINUTES;
import static java.time.temporal.ChronoUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tailrace.operators.test.TestJob;
import dev.tailrace.operators.test.TestRow;
import java.math.BigDecimal;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.temporal.IsoFields;
import java.time.temporal.TemporalAdjusters;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScalarFunctionsTest {
    @Test
    void numbers() {
        new FunctionCheck()
                .that("CEIL(d)", r -> r.d().setScale(0, CEILING))
                .that("FLOOR(d)", r -> r.d().setScale(0, FLOOR))
                .that("CEILING(f)", r -> Math.ceil(r.f()))
                .that("FLOOR(f)", r -> Math.floor(r.f()))
                .that("FLOOR(i)", r -> r.i())
                .that("f * PI()", r -> r.f() * Math.PI)
                .that("SIN(f)", r -> Math.sin(r.f()))
                .that("COS(f)", r -> Math.cos(r.f()))
                .that("TAN(f)", r -> Math.tan(r.f()))
                .that("ASIN(f / 100)", r -> Math.asin(r.f() / 100))
                .that("ACOS(f / 100)", r -> Math.acos(r.f() / 100))
                .that("ATAN(f)", r -> Math.atan(r.f()))
                .that("TANH(f)", r -> Math.tanh(r.f()))
                .that("DEGREES(f)", r -> Math.toDegrees(r.f()))
                .that("RADIANS(i)", r -> Math.toRadians(r.i()))
                .that("CAST(i > 0 AS INT)", r -> r.i() > 0 ? 1 : 0)
                .that("i = '3'", r -> r.i() == 3)
                .that("ROUND(d)", r -> r.d().setScale(0, HALF_UP))
                .that("ROUND(d, 2)", r -> r.d().setScale(2, HALF_UP))
                .that("ROUND(d, 6)", r -> r.d())
                .that("ROUND(d, -2)", r -> r.d().setScale(-2, HALF_UP).setScale(0))
                .that(
                        "ROUND(i, -1)",
                        r -> BigDecimal.valueOf(r.i()).setScale(-1, HALF_UP).intValue())
                .that(
                        "ROUND(f, 2)",
                        r -> BigDecimal.valueOf(r.f()).setScale(2, HALF_UP).doubleValue())
                .that(
                        "ROUND(f, -1)",
                        r -> BigDecimal.valueOf(r.f()).setScale(-1, HALF_UP).doubleValue())
                .that(
                        "TRUNCATE(f, 2)",
                        r -> BigDecimal.valueOf(r.f()).setScale(2, DOWN).doubleValue())
                .that("TRUNCATE(d, 1)", r -> r.d().setScale(1, DOWN))
                .that("SIGN(d)", r -> BigDecimal.valueOf(r.d().signum()).setScale(4))
                .that("SIGN(i)", r -> Integer.signum(r.i()))
                .that("SIGN(f)", r -> Math.signum(r.f()))
                .that("ABS(d)", r -> r.d().abs())
                .that("POWER(d, j)", r -> Math.pow(r.d().doubleValue(), r.j()))
                .that("SQRT(f)", r -> Math.sqrt(r.f()))
                .that("EXP(i)", r -> Math.exp(r.i()))
                .that("LN(f)", r -> Math.log(r.f()))
                .that("LOG(f)", r -> Math.log(r.f()))
                .that("LOG(3, f)", r -> Math.log(r.f()) / Math.log(3))
                .that("LOG2(f)", r -> Math.log(r.f()) / Math.log(2))
                .that("LOG10(d)", r -> Math.log10(r.d().doubleValue()))
                .that("GREATEST(i, j, 2)", r -> Math.max(2, Math.max(r.i(), r.j())))
                .that(
                        "LEAST(d * d, i)",
                        r -> r.d().multiply(r.d())
                                .min(BigDecimal.valueOf(r.i()))
                                .setScale(8))
                .that("LEAST(f, d)", r -> Math.min(r.f(), r.d().doubleValue()))
                .that("GREATEST(s, p)", r -> r.s().compareTo(r.p()) > 0 ? r.s() : r.p())
                .that(
                        "IF(i > j, d, i)",
                        r -> r.i() > r.j() ? r.d() : BigDecimal.valueOf(r.i()).setScale(4))
                .that("IFNULL(NULLIF(i, 3), j)", r -> r.i() == 3 ? r.j() : r.i())
                .that("i / 5", r -> r.i() / 5)
                .that("MOD(i, 5)", r -> r.i() % 5)
                .that("d / 7", r -> r.d().divide(BigDecimal.valueOf(7), 15, HALF_UP))
                .that(
                        "CAST(d AS DECIMAL(38, 20)) * CAST(f AS DECIMAL(38, 20))",
                        r -> r.d().multiply(BigDecimal.valueOf(r.f())).setScale(6, HALF_UP))
                .that("NULL + i", r -> null)
                .that("d + f", r -> r.d().doubleValue() + r.f())
                .that("i * 1.5 - d", r -> BigDecimal.valueOf(r.i() * 15L, 1).subtract(r.d()))
                .that("d > f", r -> r.d().doubleValue() > r.f())
                .run();
    }

    @Test
    void strings() {
        new FunctionCheck()
                .that("SUBSTRING(s FROM i FOR j)", r -> r.j() < 0 ? null : substring(r.s(), r.i(), r.j()))
                .that("SUBSTRING(s, 2, 3)", r -> substring(r.s(), 2, 3))
                .that("SUBSTR(s, i)", r -> substring(r.s(), r.i(), 99))
                .that("LEFT(s, j)", r -> substring(r.s(), 1, Math.max(0, r.j())))
                .that("RIGHT(s, j)", r -> r.s().substring(Math.max(0, r.s().length() - Math.max(0, r.j()))))
                .that("INSTR(s, p)", r -> r.s().indexOf(r.p()) + 1)
                .that("TRIM(s)", r -> r.s().strip())
                .that("TRIM(LEADING 'a' FROM s)", r -> r.s().replaceAll("^a+", ""))
                .that("TRIM(TRAILING FROM s)", r -> r.s().stripTrailing())
                .that("TRIM(BOTH 'é' FROM s)", r -> r.s().replaceAll("^é+|é+$", ""))
                .that("LTRIM(s)", r -> r.s().stripLeading())
                .that("RTRIM(s, 'a€')", r -> r.s().replaceAll("[a€]+$", ""))
                .that("BTRIM(s, 'ab')", r -> r.s().replaceAll("^[ab]+|[ab]+$", ""))
                .that("CONCAT(s, '-', p, i)", r -> r.s() + "-" + r.p() + r.i())
                .that("s || p", r -> r.s() + r.p())
                .that(
                        "CONCAT_WS(p, s, NULLIF(p, 'a'), 'z')",
                        r -> r.p().equals("a") ? r.s() + "az" : String.join(r.p(), r.s(), r.p(), "z"))
                .that("POSITION(p IN s)", r -> r.s().indexOf(r.p()) + 1)
                .that("LOCATE(p, s, j)", r -> r.p().isEmpty() ? 1 : r.s().indexOf(r.p(), r.j() - 1) + 1)
                .that("REPLACE(s, p, '<€>')", r -> r.s().replace(r.p(), "<€>"))
                .that("LPAD(s, i, p)", r -> pad(r, true))
                .that("RPAD(s, i, p)", r -> pad(r, false))
                .that(
                        "SPLIT_INDEX(s, 'a', j)",
                        r -> r.j() < 0 || r.s().isEmpty()
                                ? null
                                : Arrays.stream(r.s().split("a", -1))
                                        .skip(r.j())
                                        .findFirst()
                                        .orElse(null))
                .that("s LIKE '%!%_' ESCAPE '!'", r -> r.s().matches(".*%."))
                .that("s NOT LIKE 'a%'", r -> !r.s().startsWith("a"))
                .that("CHAR_LENGTH(UPPER(s))", r -> r.s().length())
                .run();
    }

    @Test
    void times() {
        new FunctionCheck()
                .that("YEAR(t)", r -> r.t().getYear())
                .that("QUARTER(t)", r -> r.t().get(IsoFields.QUARTER_OF_YEAR))
                .that("MONTH(t)", r -> r.t().getMonthValue())
                .that("WEEK(t)", r -> r.t().get(IsoFields.WEEK_OF_WEEK_BASED_YEAR))
                .that("DAYOFMONTH(t)", r -> r.t().getDayOfMonth())
                .that("DAYOFYEAR(t)", r -> r.t().getDayOfYear())
                .that("DAYOFWEEK(t)", r -> r.t().getDayOfWeek().plus(1).getValue())
                .that("EXTRACT(ISODOW FROM t)", r -> r.t().getDayOfWeek().getValue())
                .that("HOUR(t)", r -> r.t().getHour())
                .that("MINUTE(t)", r -> r.t().getMinute())
                .that("SECOND(t)", r -> r.t().getSecond())
                .that("EXTRACT(MILLISECOND FROM u)", r -> r.u().get(MILLI_OF_SECOND))
                .that("EXTRACT(MICROSECOND FROM u)", r -> r.u().get(MICRO_OF_SECOND))
                .that("EXTRACT(NANOSECOND FROM u)", r -> r.u().get(NANO_OF_SECOND))
                .that("EXTRACT(EPOCH FROM u)", r -> r.u().toEpochSecond(UTC))
                .that("FLOOR(u TO MINUTE)", r -> r.u().truncatedTo(MINUTES))
                .that(
                        "CEIL(t TO HOUR)",
                        r -> r.t().minusNanos(1).truncatedTo(HOURS).plusHours(1))
                .that(
                        "FLOOR(t TO WEEK)",
                        r -> r.t().truncatedTo(DAYS).with(TemporalAdjusters.previousOrSame(DayOfWeek.SUNDAY)))
                .that("FLOOR(t TO QUARTER)", r -> r.t().truncatedTo(DAYS).with(IsoFields.DAY_OF_QUARTER, 1))
                .that("FLOOR(t TO YEAR)", r -> r.t().truncatedTo(DAYS).withDayOfYear(1))
                .that(
                        "CEIL(t TO MONTH)",
                        r -> r.t().minusNanos(1)
                                .truncatedTo(DAYS)
                                .withDayOfMonth(1)
                                .plusMonths(1))
                .that("TIMESTAMPADD(MICROSECOND, i, t)", r -> r.t().plus(r.i(), MICROS))
                .that("TIMESTAMPADD(MONTH, i, u)", r -> r.u().plusMonths(r.i()))
                .that(
                        "TIMESTAMPADD(HOUR, i, CAST(t AS DATE))",
                        r -> r.t().truncatedTo(DAYS).plusHours(r.i()))
                .that("TIMESTAMPDIFF(MICROSECOND, t, u)", r -> MICROS.between(r.t(), r.u()))
                .that("TIMESTAMPDIFF(DAY, t, u)", r -> DAYS.between(r.t(), r.u()))
                .that(
                        "TIMESTAMPDIFF(MONTH, t, u)",
                        r -> r.t().isAfter(r.u()) ? -months(r.u(), r.t()) : months(r.t(), r.u()))
                .that("t + INTERVAL '5' MICROSECOND", r -> r.t().plusNanos(5_000))
                .that("t - INTERVAL '0.00025' SECOND", r -> r.t().minusNanos(250_000))
                .that("t + i * INTERVAL '1' MICROSECOND", r -> r.t().plus(r.i(), MICROS))
                .that("t + INTERVAL '1:30' HOUR TO MINUTE", r -> r.t().plusMinutes(90))
                .that("t - INTERVAL '1' MONTH", r -> r.t().minusMonths(1))
                .that("t + INTERVAL '2' YEAR", r -> r.t().plusYears(2))
                .that(
                        "CAST(CAST(t AS DATE) + INTERVAL '1' DAY AS STRING)",
                        r -> r.t().toLocalDate().plusDays(1).toString())
                .that("TO_TIMESTAMP_LTZ(i, 3)", r -> Instant.ofEpochMilli(r.i()))
                .that(
                        "TO_TIMESTAMP_LTZ(d, 0)",
                        r -> Instant.ofEpochMilli(
                                r.d().movePointRight(3).setScale(0, FLOOR).longValue()))
                .that("TO_TIMESTAMP_LTZ(i, 6)", r -> Instant.EPOCH.plus(r.i(), MICROS))
                .that(
                        "DATE_FORMAT(u, 'd/M/yy ''at'' HH:mm:ss.SSSSSS')",
                        r -> r.u().format(ofPattern("d/M/yy 'at' HH:mm:ss.SSSSSS")))
                .that("TO_TIMESTAMP(CAST(u AS STRING))", r -> r.u().truncatedTo(MILLIS))
                .that(
                        "TO_TIMESTAMP(DATE_FORMAT(u, 'yyyyMMddHHmmss'), 'yyyyMMddHHmmss')",
                        r -> r.u().truncatedTo(SECONDS))
                .that("TO_DATE(CAST(u AS STRING))", r -> r.u().truncatedTo(DAYS))
                .that("UNIX_TIMESTAMP(CAST(t AS STRING))", r -> r.t().toEpochSecond(UTC))
                .that(
                        "FROM_UNIXTIME(i)",
                        r -> LocalDateTime.ofEpochSecond(r.i(), 0, UTC).format(ofPattern("yyyy-MM-dd HH:mm:ss")))
                .run();
    }

    @Test
    void casts() {
        new FunctionCheck()
                .that("CAST(t AS STRING)", r -> r.t().format(ofPattern("yyyy-MM-dd HH:mm:ss.SSS")))
                .that("CAST(u AS TIMESTAMP(0))", r -> r.u().truncatedTo(SECONDS))
                .that("CAST(u AS DATE)", r -> r.u().truncatedTo(DAYS))
                .that("CAST(i > 0 AS STRING)", r -> r.i() > 0 ? "TRUE" : "FALSE")
                .that("CAST(i AS BOOLEAN)", r -> r.i() != 0)
                .that("CAST(d AS INT)", r -> r.d().intValue())
                .that("CAST(f AS BIGINT)", r -> (long) r.f())
                .that("CAST(f AS DECIMAL(8, 2))", r -> BigDecimal.valueOf(r.f()).setScale(2, HALF_UP))
                .that(
                        "CAST(f / 7 AS DECIMAL(38, 25))",
                        r -> BigDecimal.valueOf(r.f() / 7).setScale(25))
                .that("CAST(d AS STRING)", r -> r.d().toPlainString())
                .that("CAST(s AS VARCHAR(3))", r -> substring(r.s(), 1, 3))
                .that("CAST(CONCAT(' ', i) AS INT)", r -> r.i())
                .that("TRY_CAST(CONCAT(i, p) AS INT)", r -> r.p().isBlank() ? Integer.valueOf(r.i()) : null)
                .that("TRY_CAST(i AS DECIMAL(1, 0))", r -> Math.abs(r.i()) < 10 ? BigDecimal.valueOf(r.i()) : null)
                .run();
    }

    @Test
    void literalsAreCastAsColumnsAre() {
        assertThat(select(
                        "CAST(1.5 AS INT), CAST(-2.7e0 AS BIGINT), CAST(1.25 AS DECIMAL(3, 1)), CAST(s AS BOOLEAN), CAST('abc' AS VARCHAR(2)),"
                                + " CAST(TIMESTAMP '2024-03-08 14:30:05.999' AS TIMESTAMP(0)), CAST(TRUE AS STRING), TRY_CAST('x' AS INT), i = '3'",
                        "Yes",
                        3))
                .containsExactly(
                        1,
                        -2L,
                        new BigDecimal("1.3"),
                        true,
                        "ab",
                        Instant.parse("2024-03-08T14:30:05Z"),
                        "TRUE",
                        null,
                        true);
    }

    @Test
    void nullFollowsSql() {
        assertThat(select(
                        "i IN (1, 2), 1 NOT IN (2, i), i > 0 OR TRUE, IF(i > 0, 'a', 'bc'), IFNULL(i, 7), GREATEST(1, i), CONCAT('a', NULL),"
                                + " CONCAT_WS('-', NULL, 'a'), TO_TIMESTAMP(s), TO_TIMESTAMP(s, 'yyyy-MM-dd'), SUBSTRING('a', 1, -1) IS NULL",
                        "2023-02-29",
                        null))
                .containsExactly(null, null, true, "bc", 7, null, null, "a", null, null, true);
    }

    @Test
    void theCurrentTimeIsTheJobsClock() {
        try (TestJob job = FunctionCheck.start(
                "SELECT NOW(), CURRENT_TIMESTAMP, LOCALTIMESTAMP, CURRENT_DATE, UNIX_TIMESTAMP() FROM r")) {
            Instant now = Instant.ofEpochMilli(1_250);
            job.clock(Duration.ofMillis(1_250))
                    .publish("r", new Object[8])
                    .expect("out", TestRow.row(now, now, now, Instant.EPOCH, 1L));
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "7 / (i - i) | 7 / (i - i) | NULLIF(divisor, 0)",
                "i + 1 | i + 1 | does not fit int32",
                "TRY_CAST(7 / (i - i) AS STRING) | i - i | the divisor is zero",
                "LPAD(s, i, s) | lpad(s, i, s) | the limit is 1,000,000"
            })
    void aFailureNamesTheExpressionAndTheRow(String expression, String named, String cause) {
        assertThatThrownBy(() -> select(expression, "culprit", Integer.MAX_VALUE))
                .hasMessageContainingAll(named, cause, "culprit");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "ROUND(d, i) | needs a literal",
                "t + INTERVAL '1 00:00:00.000005' DAY TO SECOND | Illegal interval",
                "CAST(t AS DATE) + INTERVAL '1' DAY / 2 | may be finer than DATE",
                "DATE_FORMAT(t, 'EEE') | EEE is not supported",
                "s LIKE 'a!' ESCAPE '!' | escape character",
                "CAST(t AS BIGINT) | is not supported",
                "EXTRACT(CENTURY FROM t) | CENTURY is not supported",
                "SPLIT_INDX(s, s, 1) | SPLIT_INDEX",
                "APPROX_PERCENTILE(d, f) | literal numbers",
                "VWAP(DISTINCT d, i) | DISTINCT"
            })
    void whatCannotRunIsRefusedByName(String expression, String message) {
        assertThatThrownBy(() -> FunctionCheck.start("SELECT " + expression + " FROM r"))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining(message);
    }

    private static String substring(String text, int position, int length) {
        int from = position < 0 ? text.length() + position : Math.max(0, position - 1);
        return from < 0 || from > text.length() ? "" : text.substring(from, Math.min(text.length(), from + length));
    }

    private static @Nullable String pad(FunctionCheck.In r, boolean before) {
        if (r.i() < 0 || r.p().isEmpty()) {
            return null;
        }
        String kept = substring(r.s(), 1, r.i());
        String filling = r.p().repeat(r.i()).substring(0, r.i() - kept.length());
        return before ? filling + kept : kept + filling;
    }

    private static int months(LocalDateTime earlier, LocalDateTime later) {
        int months = 0;
        while (!earlier.plusMonths(months + 1L).isAfter(later)) {
            months++;
        }
        return months;
    }
}
