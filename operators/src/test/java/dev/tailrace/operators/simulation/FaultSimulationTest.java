package dev.tailrace.operators.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Whole jobs on a simulated clock, scheduler and disk. {@code -Dseeds=FIRST-LAST} or {@code -Dseeds=N} picks other seeds. */
class FaultSimulationTest {
    @TempDir
    static Path spillFolder;

    static LongStream seeds() {
        String[] range = System.getProperty("seeds", "1-300").split("-", -1);
        return LongStream.rangeClosed(Long.parseLong(range[0]), Long.parseLong(range[range.length - 1]));
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void theOutputIsTheBatchAnswerExactlyOnce(long seed) {
        Trial trial = new Trial(seed, spillFolder);
        try {
            trial.run();
            trial.judge();
        } catch (RuntimeException | AssertionError e) {
            throw new AssertionError("Repeat it with -Dseeds=%d. It had %s.".formatted(seed, trial), e);
        }
    }

    @Test
    void aSeedRepeatsItself() {
        for (long seed = 1; seed <= 10; seed++) {
            assertThat(trace(seed)).as("seed %d", seed).isEqualTo(trace(seed));
        }
    }

    private static List<Object> trace(long seed) {
        Trial trial = new Trial(seed, spillFolder);
        trial.run();
        return List.of(
                trial.toString(),
                trial.disk.list(),
                trial.scenario.outputs().stream().map(trial.disk::results).toList());
    }
}
