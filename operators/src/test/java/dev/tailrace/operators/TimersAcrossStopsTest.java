package dev.tailrace.operators;

import static dev.tailrace.operators.Trades.SCHEMA;
import static dev.tailrace.operators.Trades.SECOND;
import static dev.tailrace.operators.Trades.at;
import static dev.tailrace.operators.Trades.source;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.core.job.EventTime;
import dev.tailrace.core.job.Job;
import dev.tailrace.core.row.Schema;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A user's event timer, when the input ends or the job stops. */
class TimersAcrossStopsTest extends Restarts {
    private static final Schema ALERT = Schema.builder().timestamp("at").build();

    @Test
    void aFileThatEndsWhileTheOtherInputIsIdleFiresTheTimers() {
        Pipeline pipeline = Pipeline.named("ending");
        EventTime time = EventTime.of("ts");
        alertAtEighty(pipeline, pipeline.input("in", SCHEMA, time).union(pipeline.input("live", SCHEMA, time)));
        try (Job job = pipeline.start(options(settings -> {})
                .inline()
                .source("in", source(List.of(at(1)), false))
                .build())) {
            job.publisher("live").idle();
            job.poll();
            assertThat(out()).containsExactly("80");
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aTimerOutlivesStopsAndFiresOnce(boolean killed) {
        Pipeline pipeline = Pipeline.named("stopping");
        alertAtEighty(pipeline, pipeline.input("in", SCHEMA, EventTime.of("ts")));
        Supplier<Job> start =
                () -> pipeline.start(options(settings -> {}).inline().build());
        Consumer<Job> stop = killed ? this::kill : Job::close;

        Job first = start.get();
        publish(first, 1, 70);
        first.checkpoint();
        stop.accept(first);
        assertThat(out()).isEmpty();

        Job second = start.get();
        publish(second, 30, 81);
        assertThat(out()).containsExactly("80");
        stop.accept(second);

        try (Job third = start.get()) {
            third.finish();
        }
        assertThat(out()).containsExactly("80");
    }

    private static void alertAtEighty(Pipeline pipeline, RowStream trades) {
        Processor alerts = pipeline.processor("alerts", ALERT);
        alerts.on(trades.groupBy("symbol"), (trade, context) -> {
            if (context.eventTime() == SECOND) {
                context.setEventTimer(80 * SECOND);
            }
        });
        alerts.onTimer(context -> context.emit(context.newRow().set(ALERT.timestampField("at"), context.timerTime())));
        alerts.output("out");
    }
}
