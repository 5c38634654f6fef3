package dev.tailrace.benchmarks;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tailrace.operators.Sinks;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class NexmarkTest {
    /** Fifteen seconds, so that every kind of window closes at least once before the input ends. */
    private static final int EVENTS = 150_000;

    private static final NexmarkByHand BY_HAND = new NexmarkByHand(EVENTS);

    @Test
    void theMixIsOneToThreeToFortySixAndHalfTheBidsGoToHotAuctions() {
        assertThat(List.of(BY_HAND.people.size(), BY_HAND.auctions.size(), BY_HAND.bids.size()))
                .containsExactly(3_000, 9_000, 138_000);
        assertThat(BY_HAND.bids.stream().filter(bid -> bid.auction % 100 == 0).count())
                .isBetween(68_000L, 71_000L);
    }

    @ParameterizedTest
    @EnumSource(names = "Q12", mode = EnumSource.Mode.EXCLUDE)
    void eachQueryGivesWhatPlainJavaDoes(NexmarkQuery query) {
        NexmarkChecksum expected = new NexmarkChecksum();
        BY_HAND.answer(query).forEach(row -> expected.add(hashOf(row), false));

        assertThat(NexmarkOnTailrace.run(new NexmarkTrial(query, EVENTS), Engine.INLINE))
                .contains(expected.json())
                .doesNotContain("\"results\":0,");
    }

    @Test
    void windowsByTheClockCountEveryBidOnce() {
        Map<Long, Long> counted = new HashMap<>();
        NexmarkOnTailrace.run(
                new NexmarkTrial(NexmarkQuery.Q12, EVENTS),
                Engine.INLINE,
                schema -> Sinks.forEach(
                        row -> counted.merge((Long) row.getObject("bidder"), (Long) row.getObject("bids"), Long::sum)));

        assertThat(counted).isEqualTo(BY_HAND.bids.stream().collect(groupingBy(bid -> bid.person, counting())));
    }

    @Test
    void theComparisonTakesTheGeometricMeanAndIgnoresResultsThatDependOnTheClock() {
        String table = new NexmarkComparison((engine, query) -> query == NexmarkQuery.Q12 && !engine.equals("flink")
                        ? report(2_048_000, "b")
                        : report(1_000, "a"))
                .run();

        assertThat(table).contains("| 2048.0 |").endsWith("| Geometric mean | | | | 2.0 | | | |");
    }

    @Test
    void theComparisonFailsWhenTheEnginesDisagree() {
        assertThatThrownBy(new NexmarkComparison((engine, query) -> report(1_000, engine))::run)
                .hasMessageContaining("disagree on nexmark-q0");
    }

    private static String report(long rate, String checksum) {
        return "{\"rows\":1000,\"rows_per_s\":" + rate + ",\"alloc_bytes_per_row\":0.0,\"results\":1,\"checksum\":\""
                + checksum + "\"}";
    }

    private static long hashOf(List<?> row) {
        long hash = 0;
        for (Object value : row) {
            Object unscaled = value instanceof BigDecimal decimal ? decimal.unscaledValue() : value;
            hash = NexmarkChecksum.fold(
                    hash,
                    unscaled instanceof Number number ? number.longValue() : NexmarkChecksum.hashOf((String) value));
        }
        return hash;
    }
}
