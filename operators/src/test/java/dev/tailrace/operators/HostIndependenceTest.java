package dev.tailrace.operators;

import static dev.tailrace.operators.Aggregates.count;
import static dev.tailrace.operators.Trades.SCHEMA;
import static dev.tailrace.operators.Trades.at;
import static dev.tailrace.operators.Trades.show;
import static dev.tailrace.operators.Trades.source;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.core.job.EventTime;
import dev.tailrace.core.job.Job;
import dev.tailrace.core.job.JobOptions;
import dev.tailrace.operators.test.TestJob;
import dev.tailrace.operators.test.TestRow;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.List;
import java.util.TimeZone;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The host's zone and clock have no say in results that go by event time. */
class HostIndependenceTest {
    private final Pipeline pipeline = Pipeline.named("anywhere");
    private final MemorySink out = Sinks.memory();

    @ParameterizedTest
    @ValueSource(strings = {"Asia/Kathmandu", "America/Los_Angeles"})
    void daysIgnoreTheHostsZone(String host) {
        TimeZone before = TimeZone.getDefault();
        TimeZone.setDefault(TimeZone.getTimeZone(host));
        try {
            GroupedStream trades =
                    pipeline.input("in", SCHEMA, EventTime.of("ts")).groupBy();
            trades.window(Windows.days(ZoneId.of("America/New_York"), LocalTime.of(17, 0)))
                    .aggregate(count())
                    .named("by zone")
                    .output("trading");
            trades.window(Windows.tumbling(Duration.ofDays(1)))
                    .aggregate(count())
                    .named("by length")
                    .output("plain");
            TestJob.of(pipeline)
                    .publish("in", at(Instant.parse("2026-11-01T12:00:00Z").getEpochSecond()))
                    .finish()
                    .expect(
                            "trading",
                            TestRow.row(
                                    Instant.parse("2026-10-31T21:00:00Z"), Instant.parse("2026-11-01T22:00:00Z"), 1))
                    .expect(
                            "plain",
                            TestRow.row(
                                    Instant.parse("2026-11-01T00:00:00Z"), Instant.parse("2026-11-02T00:00:00Z"), 1));
        } finally {
            TimeZone.setDefault(before);
        }
    }

    @Test
    void aBackfillNeverWaitsForTheClock() {
        RowStream trades = pipeline.input("trades", SCHEMA, EventTime.of("ts"));
        trades.join(
                        pipeline.input("quotes", SCHEMA, EventTime.of("ts")),
                        Join.asOf("symbol").prefix("q_"))
                .to(out);
        try (Job job = pipeline.start(JobOptions.builder()
                .inline()
                .clock(() -> 0)
                .source("trades", source(List.of(at(60), at(23_400)), false))
                .source(
                        "quotes",
                        source(LongStream.range(0, 23_400).mapToObj(Trades::at).toList(), false))
                .build())) {
            while (!job.isDone()) {
                assertThat(job.poll() > 0 || job.isDone())
                        .as("every poll gets on")
                        .isTrue();
            }
        }
        assertThat(show(out, "ts", "q_ts")).containsExactly("60 60", "23400 23399");
    }
}
