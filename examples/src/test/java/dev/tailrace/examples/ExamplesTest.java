package dev.tailrace.examples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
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
    void positionCheckAnswersEachFill() {
        assertThat(printedBy(() -> PositionCheck.main(new String[0])).lines())
                .containsExactly("600: within the limit", "600: over the limit", "-900: within the limit");
    }

    private static String printedBy(Runnable program) {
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
