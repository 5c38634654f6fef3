package dev.tailrace.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import dev.tailrace.files.RecordFramer.Step;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The short cuts for clean data may decline a text, but never read it otherwise than an independent parser does. */
class ShortCutsTest {
    private final Random random = new Random(6);

    @Test
    void plainNumbersEqualBigDecimals() {
        PlainNumber number = new PlainNumber();
        for (int i = 0; i < 200_000; i++) {
            String text = mutated((random.nextBoolean() ? "-" : "")
                    + digits(1 + random.nextInt(20))
                    + (random.nextBoolean() ? "" : "." + digits(random.nextInt(12))));
            if (number.parse(padded(text), 0, text.length(), '.')) {
                assertThat(BigDecimal.valueOf(number.unscaled(), number.scale()))
                        .isEqualTo(new BigDecimal(text));
            } else {
                assertThat(text.matches("-?\\d{1,7}(\\.\\d{1,11})?")).as(text).isFalse();
            }
        }
    }

    @Test
    void aPointIsDeclinedUntilItIsKnownToBeTheMark() {
        assertThat(new PlainNumber().parse(padded("1.234"), 0, 5, Conventions.UNKNOWN_MARK))
                .isFalse();
        assertThat(new PlainNumber().parse(padded("1\0" + "234"), 0, 5, Conventions.UNKNOWN_MARK))
                .isFalse();
        assertThat(new PlainNumber().parse(padded("1.234"), 0, 5, ',')).isFalse();
    }

    @Test
    void timesInTheSameMinuteEqualThoseOfTheJdk() {
        for (String zone : List.of("Z", "+05:30", "-08:00")) {
            SimilarTimes times = new SimilarTimes(null, null);
            String first = "2024-03-15T09:30:01.25" + zone;
            times.learn(padded(first), 0, first.length(), nanos(first));
            int taken = 0;
            for (int i = 0; i < 30_000; i++) {
                String fraction = random.nextBoolean() ? "" : "." + digits(random.nextInt(11));
                String text = mutated("2024-03-15T09:30:" + digits(2) + fraction + zone);
                long nanos = times.parse(padded(text), 0, text.length());
                if (nanos != SimilarTimes.DECLINED) {
                    assertThat(nanos).as(text).isEqualTo(nanos(text));
                    taken++;
                }
            }
            assertThat(taken).isGreaterThan(5_000);
        }
    }

    @Test
    void theEndOfADayTeachesNothing() {
        SimilarTimes times = new SimilarTimes(null, null);
        times.learn(padded("2024-03-15T24:00:00"), 0, 19, nanos("2024-03-16T00:00:00Z"));
        assertThat(times.parse(padded("2024-03-15T24:00:01"), 0, 19)).isEqualTo(SimilarTimes.DECLINED);
    }

    @Test
    void aCountIsTakenOnlyInTheUnitThatWasEvident() {
        SimilarTimes times = new SimilarTimes(null, null);
        assertThat(times.parse(padded("1710495001250"), 0, 13)).isEqualTo(SimilarTimes.DECLINED);
        times.learn(padded("1710495001250"), 0, 13, 1_710_495_001_250_000_000L);
        assertThat(times.parse(padded("1710495009999"), 0, 13)).isEqualTo(1_710_495_009_999_000_000L);
        assertThat(times.parse(padded("1710495009"), 0, 10)).isEqualTo(SimilarTimes.DECLINED);
        assertThat(times.parse(padded("20240315093001"), 0, 14)).isEqualTo(SimilarTimes.DECLINED);
    }

    @Test
    void recordsAreSplitAsFastCsvSplitsThem() throws IOException {
        List<String> cells = List.of(
                "", "a", " b ", "189.41", "\"c\"", "\"\"", "\"d,e\"", "\"f\"\"g\"", "h\"i", "\",\"", "\"j\nk\"");
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < 20_000; i++) {
            text.append(i);
            for (int left = random.nextInt(i % 1000 == 0 ? 3000 : 6); left > 0; left--) {
                text.append(',').append(cells.get(random.nextInt(i % 2 == 0 ? 6 : cells.size())));
            }
            text.append(random.nextBoolean() ? "\n" : "\r\n");
        }
        RecordReader records =
                new RecordReader(new ByteArrayInputStream(text.toString().getBytes(ISO_8859_1)), ',', 1 << 20, 0);
        var expected = CsvReader.builder()
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .ofCsvRecord(text.toString());
        for (var record : expected) {
            assertThat(records.next(true)).isEqualTo(Step.RECORD);
            assertThat(IntStream.range(0, records.cells().count())
                            .mapToObj(records.cells()::label)
                            .toList())
                    .isEqualTo(record.getFields().stream().map(String::strip).toList());
        }
        assertThat(records.next(true)).isEqualTo(Step.END);
    }

    private String digits(int count) {
        return random.ints(count, 0, 10).mapToObj(Integer::toString).collect(Collectors.joining());
    }

    private String mutated(String text) {
        char[] chars = text.toCharArray();
        if (random.nextInt(3) == 0) {
            chars[random.nextInt(chars.length)] = (char) random.nextInt(256);
        }
        return new String(chars);
    }

    /** What follows a cell must not count, however much it looks like part of it. */
    private static byte[] padded(String text) {
        return (text + "1.23456789012345").getBytes(ISO_8859_1);
    }

    private static long nanos(String text) {
        return ChronoUnit.NANOS.between(
                Instant.EPOCH, OffsetDateTime.parse(text).toInstant());
    }
}
