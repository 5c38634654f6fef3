package dev.tailrace.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tailrace.core.row.DataType;
import dev.tailrace.core.row.Schema;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TimesTest {
    private static final Schema TIMES = Schema.builder().timestamp("v").build();
    private static final ZoneId NEW_YORK = ZoneId.of("America/New_York");

    @TempDir
    Path folder;

    @Property(tries = 300, seed = "1")
    void timesReadBackFromWhatTheJdkWrites(@ForAll long seed) {
        Random random = new Random(seed);
        DateOrder order = random.nextBoolean() ? DateOrder.MDY : DateOrder.DMY;
        List<String> dates = List.of(
                "uuuu-MM-dd'T'",
                "uuuu/M/d ",
                "uuuu.MM.dd'D'",
                "uuuuMMdd-",
                "d MMM uuuu ",
                "dd-MMM-uuuu ",
                "ddMMMuuuu:",
                "EEE, d MMMM uuuu ",
                "MMM d, uuuu, ",
                "uuuu-MMM-dd ",
                order == DateOrder.MDY ? "M/d/uuuu " : "d/M/uuuu ",
                order == DateOrder.MDY ? "MM-dd-uuuu " : "dd.MM.uuuu ");
        List<String> clocks =
                List.of("HH:mm:ss.SSSSSSSSS", "H:mm:ss,SSSSSSSSS", "h:mm:ss.SSSSSSSSS a", "HHmmss.SSSSSSSSS");
        List<String> zones = List.of("", "XXX", "xx", " xxx", " O", "xxx'['VV']'");
        ZoneOffset offset = ZoneOffset.ofTotalSeconds((random.nextInt(97) - 48) * 900);
        List<Instant> times = new ArrayList<>();
        List<String> cells = new ArrayList<>();
        for (int i = 0; i < 30; i++) {
            Instant time = Instant.ofEpochSecond(
                    random.nextLong(-9_000_000_000L, 9_000_000_000L), random.nextInt(1_000_000_000));
            String pattern = pick(dates, random) + pick(clocks, random) + pick(zones, random);
            times.add(time);
            cells.add(DateTimeFormatter.ofPattern(pattern, Locale.US).format(time.atZone(offset)));
        }

        Reading reading = read(csv -> csv.dateOrder(order).zone(offset), cells.toArray(String[]::new));

        assertThat(reading.rejections).isEmpty();
        assertThat(reading.values()).isEqualTo(times);
    }

    @Property(tries = 50, seed = "2")
    void wallClockTimesFollowTheZonesRules(@ForAll long seed) {
        Random random = new Random(seed);
        ZoneId zone = ZoneId.of(
                pick(List.of("America/New_York", "Europe/London", "Australia/Lord_Howe", "Asia/Kolkata"), random));
        Instant near = Instant.parse(
                pick(List.of("2026-03-08", "2026-03-29", "2026-04-04", "2026-11-01"), random) + "T00:00:00Z");
        List<ZonedDateTime> times = random.longs(200, 0, 86_400)
                .sorted()
                .mapToObj(second -> near.plusSeconds(second).atZone(zone))
                .toList();

        Reading reading = read(
                csv -> csv.zone(zone),
                times.stream().map(time -> time.toLocalDateTime().toString()).toArray(String[]::new));

        assertThat(reading.values())
                .isEqualTo(times.stream()
                        .filter(time -> time.withEarlierOffsetAtOverlap().equals(time.withLaterOffsetAtOverlap()))
                        .map(ZonedDateTime::toInstant)
                        .toList());
        assertThat(reading.rejections)
                .hasSize(times.size() - reading.rows.size())
                .allMatch(text -> text.contains("happened twice"));
    }

    @Property(tries = 100, seed = "3")
    void theUnitOfAnEpochCountIsToldFromItsSize(@ForAll long seed) {
        Instant time = Instant.ofEpochSecond(
                0, new Random(seed).nextLong(315_532_800_000_000_000L, 9_200_000_000_000_000_000L));
        BigDecimal nanos = BigDecimal.valueOf(ChronoUnit.NANOS.between(Instant.EPOCH, time));

        Reading reading = read(
                csv -> csv,
                Stream.of(0, 3, 6, 9)
                        .flatMap(digits -> Stream.of(
                                nanos.movePointLeft(digits).toPlainString(),
                                nanos.movePointLeft(digits).toBigInteger().toString()))
                        .toArray(String[]::new));

        assertThat(reading.values())
                .containsExactly(
                        time,
                        time,
                        time,
                        time.truncatedTo(ChronoUnit.MICROS),
                        time,
                        time.truncatedTo(ChronoUnit.MILLIS),
                        time,
                        time.truncatedTo(ChronoUnit.SECONDS));
    }

    @Property(tries = 100, seed = "4")
    void aDamagedTimeIsReadOrRejectedButNeverBreaksTheSource(@ForAll long seed) {
        Random random = new Random(seed);
        String[] cells = new String[50];
        for (int i = 0; i < cells.length; i++) {
            StringBuilder cell = new StringBuilder(pick(
                    List.of(
                            "2024-03-15T09:30:01.250+05:30",
                            "Fri, 15th Mar 2024 9:30 p.m. EST",
                            "15/03/24 093001",
                            "1700000000.25"),
                    random));
            for (int edits = 1 + random.nextInt(4); edits > 0; edits--) {
                int at = random.nextInt(cell.length());
                cell.replace(
                        at,
                        at + random.nextInt(2),
                        pick(List.of("", "0", "9", "99999", ":", "-", "/", ".", " ", "e", "é"), random));
            }
            cells[i] = cell.toString();
        }

        Reading reading = read(
                csv -> csv.dateOrder(DateOrder.DMY).timeUnit(TimeUnit.SECONDS).decimalMark('.'), cells);

        assertThat(reading.rows.size() + reading.rejections.size()).isEqualTo(cells.length);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "2024-03-15|2024-03-15T00:00:00Z",
                "2024-03-15 9:30|2024-03-15T09:30:00Z",
                "2024-03-15T24:00:00Z|2024-03-16T00:00:00Z",
                "3/15/2024 12:05 AM|2024-03-15T00:05:00Z",
                "15/03/2024 12:05pm|2024-03-15T12:05:00Z",
                "03/03/2024|2024-03-03T00:00:00Z",
                "March 1st, 2024|2024-03-01T00:00:00Z",
                "15-Sept-87|1987-09-15T00:00:00Z",
                "20240315093001|2024-03-15T09:30:01Z",
                "20240315093001250|2024-03-15T09:30:01.250Z",
                "20240315T0930Z|2024-03-15T09:30:00Z",
                "2024-03-15 09:30:01 UTC|2024-03-15T09:30:01Z",
                "2024-03-15 09:30:01 -0400 EDT|2024-03-15T13:30:01Z",
                "2024-03-15 09:30:01 America/Chicago|2024-03-15T14:30:01Z",
                "1.700000000123E12|2023-11-14T22:13:20.123Z"
            })
    void aTimeThatReadsOneWayNeedsNoOption(String cell, Instant expected) {
        assertThat(read(csv -> csv, cell).values()).containsExactly(expected);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "soon",
                "2023-02-29",
                "2024-13-01",
                "31/31/2024",
                "2024-03-15 25:00",
                "2024-03-15 09:60",
                "2024-03-15 23:59:60",
                "2024-03-15 13:00 PM",
                "2024-03-15-05:00",
                "2024-03-15 09:30:01+19:00",
                "2024-03-15 09:30:01 CST",
                "09:30:01",
                "9999-12-31",
                "2024-03-15T09:30:01.0000000001Z",
                "0"
            })
    void whatIsNotATimeIsRejected(String cell) {
        Reading reading = read(csv -> csv, "1700000000", cell);

        assertThat(reading.rows).hasSize(1);
        assertThat(reading.rejections).singleElement().asString().contains("line 3", "'" + cell + "'");
    }

    @ParameterizedTest
    @CsvSource({
        "01/06/1987,dateOrder",
        "15/03/24,dateOrder",
        "14430270,timeUnit",
        "20240315,timeUnit",
        "20240315,dateOrder"
    })
    void aTimeThatReadsTwoWaysNamesTheOption(String cell, String option) {
        assertThatThrownBy(() -> read(csv -> csv, cell))
                .isInstanceOf(CsvOptionException.class)
                .hasMessageContainingAll(cell, option);
    }

    @Test
    void theOptionsSettleThem() {
        assertThat(read(csv -> csv.dateOrder(DateOrder.MDY), "01/06/87").values())
                .containsExactly(midnight("1987-01-06"));
        assertThat(read(csv -> csv.dateOrder(DateOrder.DMY), "01/06/87").values())
                .containsExactly(midnight("1987-06-01"));
        assertThat(read(csv -> csv.dateOrder(DateOrder.YMD), "24/03/15", "20240315")
                        .values())
                .containsExactly(midnight("2024-03-15"), midnight("2024-03-15"));
        assertThat(read(csv -> csv.timeUnit(TimeUnit.MILLISECONDS), "276").values())
                .containsExactly(Instant.ofEpochMilli(276));
    }

    @Test
    void aLaterDateInAFileSettlesAnEarlierOneAndMustNotBeContradicted() throws IOException {
        Path file = Files.writeString(folder.resolve("a.csv"), "v\n01/06/1987\n13/06/1987\n06/14/1987\n");

        Reading reading = new Reading(TIMES).of(Csv.sourceBuilder(file));

        assertThat(reading.values()).containsExactly(midnight("1987-06-01"), midnight("1987-06-13"));
        assertThat(reading.rejections).singleElement().asString().contains("line 4", "dmy");
    }

    @Test
    void anAbbreviationTellsTheTwoHoursOfAutumnApart() {
        Reading reading =
                read(csv -> csv.zone(NEW_YORK), "2026-11-01 01:30 EDT", "2026-11-01 01:30 EST", "2026-03-08 02:30");

        assertThat(reading.values())
                .map(Object::toString)
                .containsExactly("2026-11-01T05:30:00Z", "2026-11-01T06:30:00Z");
        assertThat(reading.rejections).singleElement().asString().contains("never happened");
    }

    @Test
    void aDateColumnJoinsATimeColumn() {
        String text = "d,t\n20240315,093001\n2024-03-15 00:00:00,9:30:01 AM\n2024-03-15 08:00:00,09:30:01\n";

        Reading written =
                new Reading(TIMES).of(Reading.stream(text).column("v", "d+t").zone(NEW_YORK));
        Reading counted = new Reading(TIMES)
                .of(Reading.stream("2024-03-15,34201000\n")
                        .column("v", "1+2")
                        .timeUnit(TimeUnit.MILLISECONDS)
                        .zone(NEW_YORK));

        Instant expected = Instant.parse("2024-03-15T13:30:01Z");
        assertThat(written.values()).containsExactly(expected, expected);
        assertThat(written.rejections).singleElement().asString().contains("line 4, column 1 'd' + 2 't'");
        assertThat(counted.values()).containsExactly(expected);
    }

    @Test
    void aTimeFinerThanItsColumnIsRoundedDownOnlyOnRequest() {
        String cell = "2024-03-15T09:30:59.9999Z";

        assertThat(Reading.ofCells(DataType.timestamp(3), csv -> csv, cell).rejections)
                .hasSize(1);
        assertThat(Reading.ofCells(DataType.timestamp(3), csv -> csv.rounding(RoundingMode.HALF_UP), cell)
                        .values())
                .containsExactly(Instant.parse("2024-03-15T09:30:59.999Z"));
    }

    private static Reading read(UnaryOperator<dev.tailrace.files.CsvSource.Builder> options, String... cells) {
        return Reading.ofCells(DataType.TIMESTAMP, options, cells);
    }

    private static Instant midnight(String date) {
        return Instant.parse(date + "T00:00:00Z");
    }

    private static String pick(List<String> choices, Random random) {
        return choices.get(random.nextInt(choices.size()));
    }
}
