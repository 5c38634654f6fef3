package dev.tailrace.operators;

import static dev.tailrace.operators.Aggregates.count;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tailrace.core.io.OutputMode;
import dev.tailrace.core.job.EventTime;
import dev.tailrace.core.row.Schema;
import dev.tailrace.operators.test.TestJob;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The tables that Spark Structured Streaming left in each output mode, and the rows that it dropped. */
class SparkModesTest {
    record Line(long ts, int id, String text) {}

    record Word(int id, String word) {}

    private static final Schema LINE =
            Schema.builder().timestamp("ts", 3).int32("id").string("text").build();

    static List<Arguments> cases() throws Exception {
        return Cases.in("modes", 8);
    }

    @ParameterizedTest(name = "{0}, restoring: {1}")
    @MethodSource("cases")
    void leavesSparksTable(String name, boolean restoring, JsonNode script) {
        OutputMode mode = OutputMode.valueOf(script.get("output_mode").asText().toUpperCase(Locale.ROOT));
        TestJob job = TestJob.of(pipeline(name, script.get("query"), mode)).restoringAfterEveryStep(restoring);
        if (mode == OutputMode.COMPLETE) {
            job.complete("out", ofSeconds(1));
        } else {
            job.mode("out", mode);
        }
        List<String> soFar = new ArrayList<>();
        for (JsonNode step : script.get("steps")) {
            for (JsonNode row : step.get("rows")) {
                job.publish(
                        "lines",
                        new Line(
                                row.has("event_time") ? Cases.nanos(row.get("event_time")) : 0,
                                row.get("id").asInt(),
                                row.get("text").asText()));
            }
            job.clock(ofSeconds(1));
            soFar = table(job);
            if (mode == OutputMode.COMPLETE) {
                assertThat(soFar).containsExactlyInAnyOrderElementsOf(table(step.get("output")));
            }
        }
        JsonNode expected = script.get("expected");
        if (mode == OutputMode.APPEND) {
            assertThat(soFar).containsExactlyInAnyOrderElementsOf(table(expected.get("table_before_end_of_input")));
        }
        assertThat(table(job.finish())).containsExactlyInAnyOrderElementsOf(table(expected.get("final_table")));
        assertThat(job.metrics().operator("counts").lateRows())
                .isEqualTo(expected.get("dropped").size());
        if (script.get("query").hasNonNull("window")) {
            assertThat(job.take("late").stream().map(row -> row.getObject("id").toString()))
                    .containsExactlyElementsOf(expected.get("dropped").findValuesAsText("id").stream()
                            .distinct()
                            .toList());
        }
    }

    private static Pipeline pipeline(String name, JsonNode query, OutputMode mode) {
        Pipeline pipeline = Pipeline.named(name);
        EventTime time = query.hasNonNull("watermark_delay_ms")
                ? EventTime.of("ts").delay(Cases.millis(query, "watermark_delay_ms"))
                : EventTime.of("ts").unordered();
        GroupedStream words = pipeline.input("lines", LINE, time)
                .flatMap(
                        Line.class,
                        Word.class,
                        line -> Arrays.stream(line.text().split(" ", -1))
                                .map(word -> new Word(line.id(), word))
                                .toList())
                .groupBy("word");
        if (!query.hasNonNull("window")) {
            words.aggregate(count()).named("counts").output("out");
            return pipeline;
        }
        Windows windows = Cases.windows(query.get("window"));
        windows = mode == OutputMode.APPEND ? windows : windows.trigger(Trigger.repeatedly(Firing.everyRow()));
        RowStream counts = words.window(mode == OutputMode.COMPLETE ? windows.neverExpire() : windows)
                .aggregate(count())
                .named("counts");
        counts.output("out");
        counts.lateRows().output("late");
        return pipeline;
    }

    private static List<String> table(TestJob job) {
        return job.table("out").stream()
                .map(row -> Cases.bounds(row) + " " + row.getObject("word") + " " + row.getObject("count"))
                .toList();
    }

    private static List<String> table(JsonNode rows) {
        return rows.valueStream()
                .map(row ->
                        Cases.bounds(row.get("window")) + " " + row.get("word").asText() + " " + row.get("count"))
                .toList();
    }
}
