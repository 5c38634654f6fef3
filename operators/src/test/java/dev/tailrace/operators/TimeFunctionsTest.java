package dev.tailrace.operators;

import static dev.tailrace.operators.Expressions.col;
import static dev.tailrace.operators.Expressions.literal;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofNanos;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.core.row.DataType;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.Schema;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class TimeFunctionsTest {
    private static final Expression A = col("a");

    private final List<Row> rows = new Samples(4).rows(500, DataType.TIMESTAMP.nullable(), DataType.timestamp(3));

    @Test
    void durationsMoveATimestampOrFailAtTheEndsOfTime() {
        for (Duration step : List.of(ofNanos(1), ofMillis(-1500), Duration.ofDays(100_000))) {
            Oracle.checkUnary(A.plus(step), rows, Instant.class, a -> inRange(a.plus(step)));
            Oracle.checkUnary(A.minus(step), rows, Instant.class, a -> inRange(a.minus(step)));
        }
    }

    @Test
    void aFinerDurationRaisesThePrecision() {
        Schema schema = Samples.schema(DataType.timestamp(3));
        assertThat(Computed.type(A.plus(ofSeconds(1)), schema)).isEqualTo(DataType.timestamp(3));
        assertThat(Computed.type(A.minus(ofNanos(1_000)), schema)).isEqualTo(DataType.timestamp(6));
        assertThat(Computed.type(A.floor(ofNanos(7)), schema)).isEqualTo(DataType.TIMESTAMP);
    }

    @Test
    void timestampsDifferByNanosecondsAndCompare() {
        Oracle.checkBinary(
                A.minus(col("b")),
                rows,
                Instant.class,
                (a, b) -> nanos(a).subtract(nanos(b)).longValueExact());
        Oracle.checkBinary(A.lt(col("b")), rows, Instant.class, Instant::isBefore);
        Instant first = Instant.ofEpochSecond(0, Long.MIN_VALUE);
        Oracle.checkUnary(A.eq(literal(first)), rows, Instant.class, first::equals);
    }

    @Test
    void floorGoesTowardsThePastOnBothSidesOfTheEpoch() {
        for (ChronoUnit unit : List.of(ChronoUnit.MICROS, ChronoUnit.MINUTES, ChronoUnit.DAYS)) {
            Oracle.checkUnary(A.floor(unit.getDuration()), rows, Instant.class, a -> inRange(a.truncatedTo(unit)));
        }
    }

    @ParameterizedTest
    @EnumSource(
            value = ChronoField.class,
            mode = EnumSource.Mode.MATCH_ANY,
            names = {
                "YEAR",
                "(MONTH|DAY)_OF_.*",
                "EPOCH_DAY",
                "(HOUR|NANO)_OF_DAY",
                "(MINUTE|SECOND)_OF_.*",
                ".*_OF_SECOND"
            })
    void fieldsAgreeWithJavaTime(ChronoField field) {
        Oracle.checkUnary(
                A.extract(field),
                rows,
                Instant.class,
                a -> a.atOffset(ZoneOffset.UTC).getLong(field));
        ZoneId zone = ZoneId.of("Australia/Lord_Howe");
        Oracle.checkUnary(
                A.extract(field, zone), rows, Instant.class, a -> a.atZone(zone).getLong(field));
    }

    @Test
    void theEndOfFebruaryIsRightInEveryYear() {
        List<Row> days = IntStream.rangeClosed(1678, 2262)
                .mapToObj(year -> LocalDate.of(year, 2, 27))
                .flatMap(day -> day.datesUntil(day.plusDays(5)))
                .map(day -> Samples.cell(DataType.TIMESTAMP, day.atStartOfDay().toInstant(ZoneOffset.UTC)))
                .toList();
        Oracle.checkUnary(A.cast(DataType.timestamp(0)).cast(DataType.STRING), days, Instant.class, Instant::toString);
    }

    @Test
    void clocksChangeOnTheVeryNanosecond() {
        Instant change = Instant.parse("2024-03-10T07:00:00Z");
        List<Row> around = Stream.of(change.minusNanos(1), change)
                .map(time -> Samples.cell(DataType.TIMESTAMP, time))
                .toList();
        assertThat(Computed.values(A.extract(ChronoField.HOUR_OF_DAY, ZoneId.of("America/New_York")), around))
                .containsExactly(1L, 3L);
    }

    static BigDecimal nanos(Instant time) {
        return BigDecimal.valueOf(time.getEpochSecond(), -9).add(BigDecimal.valueOf(time.getNano()));
    }

    private static Instant inRange(Instant time) {
        return Instant.ofEpochSecond(0, nanos(time).longValueExact());
    }
}
