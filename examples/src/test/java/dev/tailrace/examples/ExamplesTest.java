package dev.tailrace.examples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ExamplesTest {
    @Test
    void liveBarsPrintsItsBar() {
        assertThat(printedBy(() -> LiveBars.main(new String[0])))
                .contains("symbol=AAPL, window_start=2027-01-15T08:00:00Z", "open=189.41, high=189.45, vwap=189.44");
    }

    @Test
    void theReadmeShowsLiveBarsAsItIs() throws IOException {
        String readme = Files.readString(Path.of("../README.md"));
        int start = readme.indexOf("```java") + "```java".length();
        String shown = readme.substring(start, readme.indexOf("```", start));
        assertThat(Files.readString(Path.of("src/main/java/dev/tailrace/examples/LiveBars.java")))
                .containsIgnoringWhitespaces(shown);
    }

    @Test
    void wordCountShowsEachMode() {
        assertThat(printedBy(() -> WordCount.main(new String[0])).lines())
                .containsExactlyInAnyOrder(
                        "update: {word=buy, count=1}",
                        "update: {word=sell, count=1}",
                        "update: UPDATE_AFTER {word=buy, count=2}",
                        "retract: {word=buy, count=1}",
                        "retract: {word=sell, count=1}",
                        "retract: UPDATE_BEFORE {word=buy, count=1}",
                        "retract: UPDATE_AFTER {word=buy, count=2}",
                        "complete: [{word=buy, count=2}, {word=sell, count=1}]",
                        "append: {word=buy, count=2}",
                        "append: {word=sell, count=1}");
    }

    @Test
    void pageViewsSlideByTheMinute() {
        int[] views = {1, 1, 2, 2, 2, 1, 1};
        assertThat(printedBy(() -> PageViews.main(new String[0])).lines())
                .containsExactlyElementsOf(IntStream.range(0, views.length)
                        .mapToObj(i -> "{window_end=2027-01-15T12:0%d:00Z, page=/prices, views=%d, visitors=1}"
                                .formatted(i + 1, views[i]))
                        .toList());
    }

    @Test
    void aLateSignalRevisesItsAverageAndALaterOneIsSetAside() {
        assertThat(briefly(printedBy(() -> DeviceSignals.main(new String[0]))))
                .containsExactly(
                        "d1 12:00 12:01 -60.0",
                        "UPDATE_AFTER d1 12:00 12:01 -65.0",
                        "d1 12:05 12:06 -62.0",
                        "too late: 12:00:40Z d1 -90.0",
                        "d1 12:15 12:16 -64.0");
    }

    @Test
    void userSessionsGiveEarlyOnTimeAndLatePanes() {
        assertThat(briefly(printedBy(() -> UserSessions.main(new String[0]))))
                .containsExactly(
                        "u1 12:00 12:06 EARLY 0 2",
                        "UPDATE_BEFORE u1 12:00 12:06 EARLY 0 2",
                        "UPDATE_AFTER u1 12:00 12:06 ON_TIME 1 2",
                        "u1 12:09 12:14 ON_TIME 0 1",
                        "DELETE u1 12:00 12:06 ON_TIME 1 2",
                        "DELETE u1 12:09 12:14 ON_TIME 0 1",
                        "u1 12:00 12:14 LATE 0 4",
                        "u2 12:20 12:25 ON_TIME 0 1");
    }

    /** Each line without its column names, its date and whole minutes' seconds. */
    private static Stream<String> briefly(String printed) {
        return printed.replaceAll("\\w+=|[{},]|2027-01-15T|:00Z", "").lines();
    }

    static String printedBy(Runnable program) {
        PrintStream original = System.out;
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        System.setOut(new PrintStream(printed, true, UTF_8));
        try {
            program.run();
        } finally {
            System.setOut(original);
        }
        return printed.toString(UTF_8);
    }
}
