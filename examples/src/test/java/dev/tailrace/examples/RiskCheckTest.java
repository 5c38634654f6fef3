package dev.tailrace.examples;

import static dev.tailrace.examples.RiskCheck.Verdict.ACCEPTED;
import static dev.tailrace.examples.RiskCheck.Verdict.BAD_SIZE;
import static dev.tailrace.examples.RiskCheck.Verdict.DUPLICATE;
import static dev.tailrace.examples.RiskCheck.Verdict.NO_LIMIT;
import static dev.tailrace.examples.RiskCheck.Verdict.OVER_LIMIT;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tailrace.core.job.JobOptions;
import dev.tailrace.examples.RiskCheck.Verdict;
import java.io.BufferedReader;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RiskCheckTest {
    @Test
    void verdictsEqualThoseWorkedOutFromTheWorkingOrders() {
        SplittableRandom random = new SplittableRandom(5);
        Map<Long, Long> working = new HashMap<>();
        Set<Verdict> seen = new HashSet<>();
        long position = 0;
        long limit = 0;
        try (RiskCheck risk = new RiskCheck(JobOptions.builder())) {
            for (int step = 0; step < 20_000; step++) {
                long id = random.nextInt(30);
                long qty = random.nextInt(-50, 51);
                int action = random.nextInt(100);
                if (action == 0) {
                    long next = random.nextInt(5) * 100L;
                    CompletableFuture.runAsync(() -> risk.setLimit("A1", "MILL", next))
                            .join();
                    limit = next;
                } else if (action < 25) {
                    risk.cancelled("A1", "MILL", id);
                    working.remove(id);
                } else if (action < 50 && working.containsKey(id)) {
                    long fill = Long.signum(working.get(id)) * random.nextLong(1, Math.abs(working.get(id)) + 1);
                    risk.filled("A1", "MILL", id, fill);
                    position += fill;
                    working.merge(id, -fill, (left, less) -> left + less == 0 ? null : left + less);
                } else {
                    long worst = position
                            + qty
                            + working.values().stream()
                                    .filter(left -> left * qty > 0)
                                    .mapToLong(left -> left)
                                    .sum();
                    Verdict expected = working.containsKey(id)
                            ? DUPLICATE
                            : qty == 0
                                    ? BAD_SIZE
                                    : limit == 0
                                            ? NO_LIMIT
                                            : (qty > 0 ? worst > limit : worst < -limit) ? OVER_LIMIT : ACCEPTED;
                    assertThat(risk.check("A1", "MILL", id, qty))
                            .as("step %d", step)
                            .isEqualTo(expected);
                    seen.add(expected);
                    if (expected == ACCEPTED) {
                        working.put(id, qty);
                    }
                }
            }
        }
        assertThat(seen).containsExactlyInAnyOrder(Verdict.values());
    }

    @Test
    void itFailsClosed() {
        RiskCheck risk = new RiskCheck(JobOptions.builder());
        risk.setLimit("A1", "MILL", 100);
        assertThat(risk.check("A2", "MILL", 1, 1)).isEqualTo(NO_LIMIT);
        assertThat(risk.check("A1", "WEIR", 1, 1)).isEqualTo(NO_LIMIT);
        assertThat(risk.check("A1", "MILL", 1, Long.MIN_VALUE)).isEqualTo(BAD_SIZE);
        assertThatThrownBy(() -> risk.filled("A1", "MILL", 1, Long.MAX_VALUE))
                .hasMessageContaining("Order 1 has a fill");
        assertThatThrownBy(() -> risk.setLimit("A1", "MILL", -1)).hasMessageContaining("The limit of A1 in MILL is -1");
        risk.filled("A1", "MILL", 99, 100);
        assertThat(risk.check("A1", "MILL", 1, 1))
                .as("after a fill of an unknown order")
                .isEqualTo(OVER_LIMIT);
        risk.close();
        assertThatThrownBy(() -> risk.check("A1", "MILL", 2, -1)).isInstanceOf(IllegalStateException.class);
    }

    @Test
    void everyAcceptedOrderOutlivesAKilledJvm(@TempDir Path directory) throws Exception {
        List<String> command = new ArrayList<>(
                List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString()));
        ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
                .filter(flag -> flag.startsWith("--add-"))
                .forEach(command::add);
        command.addAll(
                List.of("-cp", System.getProperty("java.class.path"), Trader.class.getName(), directory.toString()));
        Process trader = new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        long told = 0;
        try (BufferedReader accepted = trader.inputReader(UTF_8)) {
            for (String line = accepted.readLine(); line != null; line = accepted.readLine()) {
                if (line.equals("accepted") && ++told == 5_000) {
                    // Through the handle, which leaves the pipe open for the lines that are still in it.
                    trader.toHandle().destroyForcibly();
                }
            }
        } finally {
            trader.destroyForcibly().waitFor();
        }
        assertThat(told).isGreaterThanOrEqualTo(5_000);

        try (RiskCheck risk = new RiskCheck(directory)) {
            // One more order may have been accepted with no time to say so.
            risk.cancelled("A1", "MILL", told);
            assertThat(risk.check("A1", "MILL", told - 1, 1)).isEqualTo(DUPLICATE);
            long room = Trader.LIMIT - Trader.POSITION - told;
            assertThat(risk.check("A1", "MILL", -2, room + 1)).isEqualTo(OVER_LIMIT);
            assertThat(risk.check("A1", "MILL", -2, room)).isEqualTo(ACCEPTED);
        }
    }

    @Test
    void theProgramRejectsMoreUnderALowerLimit() {
        List<String> lines = ExamplesTest.printedBy(() -> PreTradeRisk.main(new String[0]))
                .lines()
                .toList();
        assertThat(lines).hasSize(2).allMatch(line -> line.contains("NO_LIMIT"));
        assertThat(accepted(lines.get(1))).isBetween(1, accepted(lines.get(0)) - 1_000);
    }

    private static int accepted(String line) {
        return Integer.parseInt(line.replaceAll(".*ACCEPTED=(\\d+).*", "$1"));
    }

    /** Buys one share at a time until it is killed. */
    static final class Trader {
        static final long LIMIT = 1_000_000;
        static final long POSITION = 700;

        private Trader() {}

        public static void main(String[] args) {
            RiskCheck risk = new RiskCheck(Path.of(args[0]));
            risk.setLimit("A1", "MILL", LIMIT);
            risk.filled("A1", "MILL", -1, POSITION);
            for (long id = 0; risk.check("A1", "MILL", id, 1) == ACCEPTED; id++) {
                System.out.println("accepted");
            }
        }
    }

    @Test
    void moreLimitsThanAQueueHoldsLoadBeforeTheFirstOrder() {
        try (RiskCheck risk = new RiskCheck(JobOptions.builder())) {
            risk.setLimit("A0", "MILL", 1);
            for (int account = 0; account < 50_000; account++) {
                risk.loadLimit("A" + account, "MILL", 100);
            }
            assertThat(risk.check("A0", "MILL", 1, 100)).isEqualTo(ACCEPTED);
            assertThat(risk.check("A49999", "MILL", 2, 101)).isEqualTo(OVER_LIMIT);
        }
    }
}
