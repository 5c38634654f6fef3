package dev.tailrace.operators;

import static dev.tailrace.operators.Aggregates.count;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.core.job.JobOptions;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

class UnboundedStateTest {
    @Test
    void thePlanFlagsEachStepThatKeepsEveryKey() {
        assertFlagged(trades -> trades.groupBy("qty").aggregate(count()));
        assertFlagged(trades -> trades.upsertBy("qty").retainForever());
        assertFlagged(trades -> trades.groupBy("qty").deduplicate(Keep.first()));
        assertFlagged(trades -> trades.groupBy("qty")
                .window(Windows.tumbling(ofSeconds(1)).neverExpire())
                .aggregate(count()));
        assertFlagged(trades -> trades.join(trades, Join.asOf("qty").prefix("r_")));
    }

    @Test
    void thePlanFlagsNoStepWhoseKeysExpire() {
        assertNotFlagged(trades -> trades.upsertBy("qty").retain(ofSeconds(1)));
        assertNotFlagged(
                trades -> trades.groupBy("qty").deduplicate(Keep.first().timeToLive(ofSeconds(1))));
        assertNotFlagged(trades ->
                trades.groupBy("qty").window(Windows.tumbling(ofSeconds(1))).aggregate(count()));
        assertNotFlagged(
                trades -> trades.join(trades, Join.asOf("qty").prefix("r_").tolerance(ofSeconds(1))));
    }

    private static void assertFlagged(UnaryOperator<RowStream> steps) {
        Pipeline pipeline = Restarts.pipeline(steps);
        assertThat(pipeline.explain()).containsAnyOf("no bound", "never freed");
        assertThat(graph(pipeline)).contains("unbounded state");
    }

    private static void assertNotFlagged(UnaryOperator<RowStream> steps) {
        Pipeline pipeline = Restarts.pipeline(steps);
        assertThat(pipeline.explain()).doesNotContain("no bound", "never freed");
        assertThat(graph(pipeline)).doesNotContain("unbounded state");
    }

    private static String graph(Pipeline pipeline) {
        return pipeline.explainAsMermaid(
                JobOptions.builder().sink("out", Sinks.memory()).build());
    }
}
