package dev.tailrace.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class MainTest {
    @Test
    void helpAndVersionGoToStandardOutput() {
        assertThat(Run.of("--version").out()).matches("tailrace \\d+\\.\\d+\\.\\d+.*\\R");
        assertThat(Run.of("--help").out()).contains("demo", "bars", "inspect");
        assertThat(Run.of("bars --help").out()).contains("--window", "--date-order");
    }

    @Test
    void aMissingOrUnknownCommandIsWrongUsage() {
        assertThat(Run.of().status()).isEqualTo(2);
        assertThat(Run.of("bras").status()).isEqualTo(2);
        assertThat(Run.of("bars absent.csv --window 1m").err()).contains("absent.csv: there is no such file");
    }

    @Test
    void theDemoShowsBarsAndThenItsFigures() {
        Run run = Run.of("demo --duration 2s --rate 1000");

        assertThat(run.err()).isEmpty();
        assertThat(run.status()).isZero();
        assertThat(run.out().lines().filter(line -> line.contains(" 2026-01-05 14:30:0")))
                .hasSize(8);
        assertThat(run.out())
                .containsSubsequence(
                        "journal is off",
                        "vwap",
                        "checkpoints of",
                        "paused",
                        "throughput",
                        "bytes per row",
                        "p50",
                        "p99.99",
                        "max");
    }
}
