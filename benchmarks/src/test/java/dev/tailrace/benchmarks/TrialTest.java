package dev.tailrace.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class TrialTest {
    @Test
    void theBarrierTrialRestoresEveryKey() {
        assertThat(new BarrierTrial(2_000, 1).run()).contains("\"keys\":2000,");
    }

    @Test
    void theSpillTrialGivesTheSameResultsEitherWay() {
        assertThat(new SpillTrial(10_000).run()).contains("\"same_results\":true");
    }

    /** The checksums are those of the hand-written floor, which shares no code with the engine. */
    @ParameterizedTest
    @EnumSource(Engine.class)
    void everyWorkloadGivesTheFloorsChecksum(Engine engine) {
        assertThat(new Trial(Workload.BARS, 300_000).run(engine)).contains("f5c1f9ff6ca246d2");
        assertThat(new Trial(Workload.BARS_SQL, 300_000).run(engine)).contains("f5c1f9ff6ca246d2");
        assertThat(new Trial(Workload.SLIDING, 300_000).run(engine)).contains("96419abf8794f69b");
        assertThat(new Trial(Workload.BARS_1M_KEYS, 50_000).run(engine)).contains("25d1e92b54261995");
        assertThat(new Trial(Workload.SIGNAL, 10_000).run(engine)).contains("d23277128bcc21ff");
    }
}
