package dev.tailrace.operators;

import static dev.tailrace.operators.Aggregates.sum;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tailrace.core.job.EventTime;
import dev.tailrace.core.row.ChangeKind;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.Schema;
import dev.tailrace.operators.test.TestJob;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The panes that Apache Beam gave, step by step. */
class BeamPanesTest {
    private static final Schema ELEMENT =
            Schema.builder().timestamp("ts", 3).string("key").int64("value").build();

    static List<Arguments> cases() throws Exception {
        return Cases.in("panes", 17);
    }

    @ParameterizedTest(name = "{0}, restoring: {1}")
    @MethodSource("cases")
    void givesBeamsPanes(String name, boolean restoring, JsonNode script) {
        TestJob job = TestJob.of(pipeline(name, script))
                .restoringAfterEveryStep(restoring)
                .startingAt(Cases.nanos(script.get("start_processing_time")));
        for (JsonNode step : script.get("steps")) {
            switch (step.get("op").asText()) {
                case "element" ->
                    job.publish(
                            "in",
                            Cases.nanos(step.get("event_time")),
                            step.get("key").asText(),
                            step.get("value").asLong());
                case "advance_watermark" -> job.watermark(Cases.nanos(step.get("to")));
                default -> job.clock(Cases.nanos(step.get("to")));
            }
            List<String> expected = new ArrayList<>();
            for (JsonNode pane : script.get("panes")) {
                if (pane.get("after_step").equals(step.get("step"))) {
                    expected.add(show(pane));
                }
            }
            List<String> actual =
                    job.take("panes").stream().map(BeamPanesTest::show).toList();
            assertThat(actual).as("step %s", step).containsExactlyInAnyOrderElementsOf(expected);
            if (expected.stream().filter(pane -> pane.startsWith("+")).count() == 1) {
                assertThat(actual)
                        .last()
                        .asString()
                        .as("retractions come first")
                        .startsWith("+");
            }
        }
        job.expectNoState();
    }

    private static Pipeline pipeline(String name, JsonNode script) {
        Windows windows = Cases.windows(script.get("window"))
                .allowLateness(Cases.millis(script, "allowed_lateness_ms"))
                .trigger(trigger(script.get("trigger")))
                .accumulation(
                        switch (script.get("accumulation").asText()) {
                            case "discarding" -> Accumulation.DISCARDING;
                            case "accumulating" -> Accumulation.ACCUMULATING;
                            default -> Accumulation.RETRACTING;
                        })
                .withPaneColumns();
        Pipeline pipeline = Pipeline.named(name);
        pipeline.input("in", ELEMENT, EventTime.of("ts").unordered())
                .groupBy("key")
                .window(windows)
                .aggregate(sum("value").as("value"))
                .output("panes");
        return pipeline;
    }

    private static Trigger trigger(JsonNode json) {
        if (json.has("trigger")) {
            return Trigger.repeatedly(firing(json.get("trigger")));
        }
        Trigger trigger =
                json.has("early") ? Trigger.atWatermark().early(firing(json.get("early"))) : Trigger.atWatermark();
        return json.has("late") ? trigger.late(firing(json.get("late"))) : trigger;
    }

    private static Firing firing(JsonNode json) {
        if (json.has("n")) {
            return Firing.everyRows(json.get("n").asLong());
        }
        return json.has("delay_ms")
                ? Firing.after(Cases.millis(json, "delay_ms"))
                : Firing.every(Cases.millis(json, "period_ms"));
    }

    private static String show(JsonNode pane) {
        return String.join(
                " ",
                pane.path("retraction").asBoolean() ? "-" : "+",
                pane.get("key").asText(),
                Cases.bounds(pane.get("window")),
                pane.get("value").asText(),
                pane.get("timing").asText(),
                pane.get("index").asText());
    }

    private static String show(Row pane) {
        boolean retraction = pane.kind() == ChangeKind.DELETE || pane.kind() == ChangeKind.UPDATE_BEFORE;
        return "%s %s %s %s %s %s"
                .formatted(
                        retraction ? "-" : "+",
                        pane.getObject("key"),
                        Cases.bounds(pane),
                        pane.getObject("value"),
                        pane.getObject("pane_timing"),
                        pane.getObject("pane_index"));
    }
}
