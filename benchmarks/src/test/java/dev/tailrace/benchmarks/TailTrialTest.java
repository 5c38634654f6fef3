package dev.tailrace.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class TailTrialTest {
    /** The checksum is the floor's for {@code bars}, so the scratch runs have left nothing behind. */
    @Test
    void aWarmStartGivesTheBarsOfACleanOne() {
        assertThat(InlineTailrace.run(new TailTrial(TailWorkload.WARM_START, 300_000), Engine.DURABLE))
                .contains("f5c1f9ff6ca246d2", "\"firings\":3,");
    }

    @Test
    void onlyTheFiringsAfterTheFirstThirdAreTimed() {
        // Windows close near rows 5,000 and 1,005,000.
        assertThat(InlineTailrace.run(new TailTrial(TailWorkload.BARS, 1_100_000), Engine.CHECKPOINTED))
                .contains("\"firings\":1,");
    }

    @ParameterizedTest
    @EnumSource(names = {"GROWTH", "GROWTH_RESERVED"})
    void everyRowOfTheGrowthIsAnOrderOfItsOwn(TailWorkload workload) {
        Feed feed = Feed.endless(workload.symbols);
        Results expected = new Results(feed);
        for (int row = 0; row < 20_000; row++) {
            Trade trade = feed.fill(row, new Trade());
            expected.order(row, trade.qty, trade.price);
        }

        assertThat(InlineTailrace.run(new TailTrial(workload, 20_000), Engine.CHECKPOINTED))
                .contains(new Figures().results(expected).members());
    }

    @Test
    void aBurstIsDeliveredWholeUnlessItIsCancelled() {
        String report = new BurstTrial(Engine.CHECKPOINTED, 20_000).run();

        assertThat(figure(report, "results")).isEqualTo(20_000);
        assertThat(figure(report, "results_after_cancel")).isLessThan(10_000);
    }

    @Test
    void aPauseIsFiledUnderItsCause() {
        Figures figures = new Figures();
        try (ThreadCounters counters = new ThreadCounters()) {
            Pauses pauses = new Pauses(counters);
            pauses.begin();
            pauses.inRow(2_000_000, 10_000);
            System.gc();
            pauses.inRow(7_000_000, 0);
            pauses.describe(figures);
        }

        assertThat(figures.toString())
                .contains(
                        "\"firing_ns_per_result\":200,", "\"firing_max_ns\":2000000,", "\"collector_max_ns\":7000000,")
                .contains("\"collector_over_1ms\":1,", "\"work_over_1ms\":0");
    }

    /** At this size the job is {@code sliding}, and the checksum is the floor's. */
    @Test
    void theScalingCheckGivesTheFloorsResultsAndFindsItsState() {
        String report = new ScaleTrial(ScaleTrial.Size.OVERLAP_10, Engine.INLINE, 300_000).run();

        assertThat(report).contains("96419abf8794f69b");
        // Thirty slices of three aggregates, of 8 bytes each.
        assertThat(figure(report, "state_bytes_per_key")).isGreaterThanOrEqualTo(30 * 3 * 8);
    }

    @Test
    void aRingIsRefused() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new BurstTrial(Engine.RING, 1_000))
                .withMessageContaining("Give an inline engine");
    }

    private static long figure(String report, String name) {
        Matcher value = Pattern.compile('"' + name + "\":(\\d+)").matcher(report);
        assertThat(value.find()).as(report).isTrue();
        return Long.parseLong(value.group(1));
    }
}
