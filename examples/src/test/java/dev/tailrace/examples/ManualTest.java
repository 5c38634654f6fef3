package dev.tailrace.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.examples.RiskCheck.Verdict;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The code of {@code docs/examples.md} that uses an example's class. */
class ManualTest {
    private final List<Long> sent = new ArrayList<>();

    @Test
    void theRiskCheck(@TempDir Path folder) {
        try (RiskCheck risk = new RiskCheck(folder)) {
            risk.setLimit("A1", "MILL", 1_000);
            if (risk.check("A1", "MILL", 7, 600) == Verdict.ACCEPTED) send(7);
            risk.filled("A1", "MILL", 7, 200);
            risk.cancelled("A1", "MILL", 7);
        }
        assertThat(sent).containsExactly(7L);
    }

    private void send(long order) {
        sent.add(order);
    }
}
