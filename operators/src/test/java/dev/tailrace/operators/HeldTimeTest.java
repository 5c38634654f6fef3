package dev.tailrace.operators;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tailrace.core.job.EventTime;
import dev.tailrace.core.job.Job;
import dev.tailrace.core.job.JobOptions;
import dev.tailrace.operators.test.TestJob;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What holds time back, and what holds rows back. */
class HeldTimeTest extends Restarts {
    @Test
    void metricsNameThePublisherThatHoldsTheWatermark() {
        JobOptions options =
                options(settings -> {}).inline().publishers("in", "a", "b").build();
        try (Job job = pipeline(Restarts::minutes).start(options)) {
            job.publisher("in", "a").publish(Trades.at(100));
            assertThat(job.metrics().operator("in").watermarkHolder()).contains("b");
            assertThat(job.metrics().operator("minutes").watermarkHolder()).isEmpty();
            job.publisher("in", "b").idle();
            assertThat(job.metrics().operator("in").watermarkHolder()).contains("a");
            job.publisher("in", "b").publish(Trades.at(1));
        }
        try (Job job = pipeline(Restarts::minutes).start(options)) {
            assertThat(job.metrics().operator("in").watermarkHolder()).contains("b");
            job.publisher("in", "b").end();
            assertThat(job.metrics().operator("in").watermarkHolder()).contains("a");
            job.publisher("in", "a").idle();
            assertThat(job.metrics().operator("in").watermarkHolder()).isEmpty();
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anIdleUpsertInputHoldsNothingBack(boolean restoring) {
        Pipeline pipeline = Pipeline.named("idle");
        Processor both = pipeline.processor("both", Trades.SCHEMA);
        both.on(
                pipeline.input("quiet", Trades.SCHEMA, EventTime.of("ts"))
                        .upsertBy("qty")
                        .retain(Duration.ofSeconds(5))
                        .groupBy("symbol"),
                (row, ctx) -> {});
        both.on(pipeline.input("busy", Trades.SCHEMA, EventTime.of("ts")).groupBy("symbol"), (row, ctx) -> {});
        both.output("out");
        TestJob job = TestJob.of(pipeline)
                .restoringAfterEveryStep(restoring)
                .publish("quiet", Trades.at(1))
                .publish("busy", Trades.at(9));
        assertThat(job.metrics().operator("both").watermark()).isEqualTo(Trades.SECOND);
        assertThat(job.idle("quiet").metrics().operator("both").watermark()).isEqualTo(9 * Trades.SECOND);
    }

    @Test
    void aHeldRowIsDivertedOnceTooManyDeletesWaitBehindIt() {
        Pipeline pipeline = Pipeline.named("held");
        RowStream in = pipeline.input("in", Trades.SCHEMA, EventTime.of("ts").limitJumps(Duration.ofSeconds(60)));
        in.upsertBy("qty").retainForever().named("table").output("out");
        in.divertedJumps().output("diverted");
        TestJob job = TestJob.of(pipeline)
                .heartbeat("in", 0)
                .publish("in", Trades.at(1))
                .publish("in", Trades.at(9_999));
        for (int i = 0; i < 1_023; i++) {
            job.delete("in", Trades.at(1));
        }
        job.restore().expectNothing("diverted").expectTable("out", Trades.at(1));
        job.delete("in", Trades.at(1)).expect("diverted", Trades.at(9_999)).expectTable("out");
        assertThat(job.metrics().operator("table").skippedRows()).isEqualTo(1_023);
    }

    @Test
    void theTestKitRefusesAProcessorThatWasNeverCompleted() {
        Pipeline pipeline = Pipeline.named("forgotten");
        RowStream in = pipeline.input("in", Trades.SCHEMA);
        in.output("out");
        pipeline.processor("lost", Trades.SCHEMA).on(in.groupBy("symbol"), (row, ctx) -> ctx.emit(row));
        assertThatThrownBy(() -> TestJob.of(pipeline).publish("in", Trades.at(1)))
                .hasMessageContaining("'lost' is not complete");
    }
}
