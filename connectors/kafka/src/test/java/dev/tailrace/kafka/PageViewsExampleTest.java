package dev.tailrace.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** Runs the example from its source. The test is here, and not with the examples, because the broker is. */
@ExtendWith(Broker.Shared.class)
class PageViewsExampleTest {
    private static final String SOURCE = "../../examples/src/main/java/dev/tailrace/examples/KafkaPageViews.java";

    @Test
    void countsArePrintedAsTheyChange(Broker broker, @TempDir Path folder) throws Exception {
        broker.create("views", 1);
        // The third view is 20 s behind the second, within the delay, so it still counts in the window that ends at
        // 12:01.
        broker.send(
                "views",
                0,
                1,
                null,
                view("12:00:10", "/prices"),
                view("12:01:10", "/prices"),
                view("12:00:50", "/prices"),
                view("12:01:20", "/news"));
        List<String> expected = new ArrayList<>();
        IntStream.rangeClosed(1, 5).forEach(end -> expected.add(line("", end, "/prices", 1)));
        IntStream.rangeClosed(2, 5).forEach(end -> expected.add(line("UPDATE_AFTER ", end, "/prices", 2)));
        expected.add(line("", 6, "/prices", 1));
        IntStream.rangeClosed(1, 5)
                .forEach(end -> expected.add(line("UPDATE_AFTER ", end, "/prices", end == 1 ? 2 : 3)));
        IntStream.rangeClosed(2, 6).forEach(end -> expected.add(line("", end, "/news", 1)));

        try (ChildJvm example = new ChildJvm(folder, SOURCE, broker.address, "views")) {
            Broker.await(() -> {
                example.checkAlive();
                return example.output().contains(expected.get(expected.size() - 1));
            });
            assertThat(example.output().lines()).containsExactlyElementsOf(expected);
        }
    }

    private static String view(String time, String page) {
        return "{\"at\": \"2027-01-15T%sZ\", \"page\": \"%s\", \"visitor\": \"v1\"}".formatted(time, page);
    }

    private static String line(String kind, int endMinute, String page, int views) {
        return "%s{page=%s, window_start=%s, window_end=%s, views=%d}"
                .formatted(kind, page, minute(endMinute - 5), minute(endMinute), views);
    }

    private static Instant minute(int afterNoon) {
        return Instant.parse("2027-01-15T12:00:00Z").plusSeconds(60L * afterNoon);
    }
}
