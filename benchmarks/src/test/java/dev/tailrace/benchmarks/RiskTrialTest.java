package dev.tailrace.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class RiskTrialTest {
    @Test
    void theJournalChangesNoVerdict() {
        String plain = new RiskTrial(Engine.INLINE, 30_000).run();
        String durable = new RiskTrial(Engine.DURABLE, 30_000).run();
        assertThat(plain).contains("\"p99_99_ns\":");
        assertThat(figure(durable, "accepted"))
                .isEqualTo(figure(plain, "accepted"))
                .isBetween(20_000.0, 29_900.0);
    }

    @Test
    void aWarmCheckAllocatesNothing() {
        assertThat(figure(new RiskTrial(Engine.INLINE, 300_000).run(), "own_thread_bytes_per_row"))
                .isLessThan(1);
    }

    private static double figure(String report, String name) {
        return Double.parseDouble(report.replaceAll(".*\"" + name + "\":([0-9.]+).*", "$1"));
    }
}
