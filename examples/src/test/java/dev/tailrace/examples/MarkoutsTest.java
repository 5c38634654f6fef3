package dev.tailrace.examples;

import static dev.tailrace.operators.test.TestRow.row;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.core.row.Row;
import dev.tailrace.feeds.SimulatedMarket;
import dev.tailrace.operators.TableSink;
import dev.tailrace.operators.test.TestJob;
import java.math.BigDecimal;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class MarkoutsTest {
    private static final long SECOND = 1_000_000_000;

    @Test
    void eachVenueHasItsAverageAtEachHorizon() {
        TestJob.of(Markouts.pipeline())
                .restoringAfterEveryStep()
                .publish("quotes", 8 * SECOND, "MILL", "99.99", "100.01")
                .publish("quotes", 11 * SECOND, "MILL", "100.09", "100.11")
                .publish("fills", 10 * SECOND, 1, "A1", "MILL", "BROOK", 1, "100.00", 100)
                .publish("fills", 10 * SECOND, 2, "A1", "MILL", "DELTA", -1, "100.00", 100)
                .finish()
                .expectTable(
                        "markouts",
                        row("BROOK", -SECOND, "0", 1),
                        row("BROOK", 0, "0", 1),
                        row("BROOK", SECOND / 10, "0", 1),
                        row("BROOK", SECOND, "10", 1),
                        row("BROOK", 60 * SECOND, null, 0),
                        row("DELTA", -SECOND, "0", 1),
                        row("DELTA", 0, "0", 1),
                        row("DELTA", SECOND / 10, "0", 1),
                        row("DELTA", SECOND, "-10", 1),
                        row("DELTA", 60 * SECOND, null, 0));
    }

    @Test
    void itShowsUpTheSimulatedMarketsToxicVenue() {
        TableSink markouts = Markouts.run(
                SimulatedMarket.builder().duration(Duration.ofMinutes(1)).build());

        assertThat(afterASecond(markouts, "RAPIDS"))
                .isNegative()
                .isLessThan(afterASecond(markouts, "BROOK"))
                .isLessThan(afterASecond(markouts, "DELTA"));
    }

    private static BigDecimal afterASecond(TableSink markouts, String venue) {
        Row row = requireNonNull(markouts.get(venue, SECOND));
        return row.getBigDecimal(row.schema().decimalField("bps"));
    }
}
