package dev.tailrace.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.core.row.Row;
import org.junit.jupiter.api.Test;

class FixFillsTest {
    @Test
    void eachFillOfTheSessionCountsOnce() throws Exception {
        assertThat(FixFills.run().stream().map(Row::toString))
                .containsExactlyInAnyOrder(
                        "{symbol=MILL, qty=400, vwap=10.1750000000}", "{symbol=RACE, qty=40, vwap=55.2500000000}");
    }
}
