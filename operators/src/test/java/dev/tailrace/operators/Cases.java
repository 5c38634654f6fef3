package dev.tailrace.operators;

import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tailrace.core.row.Row;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.Arguments;

/** Reads the conformance cases. */
final class Cases {
    private Cases() {}

    /** Each case's name and content, once plainly and once with restores. */
    static List<Arguments> in(String folder, int expected) throws IOException, URISyntaxException {
        List<Arguments> cases = new ArrayList<>();
        try (Stream<Path> files = Files.list(
                Path.of(Cases.class.getResource("/conformance/" + folder).toURI()))) {
            for (Path file : files.sorted().toList()) {
                JsonNode json = new ObjectMapper().readTree(file.toFile());
                cases.add(Arguments.of(json.get("name").asText(), false, json));
                cases.add(Arguments.of(json.get("name").asText(), true, json));
            }
        }
        assertThat(cases).hasSize(2 * expected);
        return cases;
    }

    static long nanos(JsonNode time) {
        return time.asText().equals("+infinity")
                ? Long.MAX_VALUE
                : Instant.parse(time.asText()).toEpochMilli() * 1_000_000;
    }

    static Duration millis(JsonNode parent, String name) {
        return ofMillis(parent.get(name).asLong());
    }

    static Windows windows(JsonNode window) {
        return switch (window.get("type").asText()) {
            case "global" -> Windows.global();
            case "fixed" -> Windows.tumbling(millis(window, "size_ms"));
            case "sliding" -> Windows.sliding(millis(window, "size_ms"), millis(window, "period_ms"));
            default -> Windows.sessions(millis(window, "gap_ms"));
        };
    }

    static String bounds(JsonNode window) {
        return window == null || !window.isArray()
                ? ""
                : window.get(0).asText() + " " + window.get(1).asText();
    }

    static String bounds(Row row) {
        return row.schema().has("window_start")
                ? row.getObject("window_start") + " " + row.getObject("window_end")
                : "";
    }
}
