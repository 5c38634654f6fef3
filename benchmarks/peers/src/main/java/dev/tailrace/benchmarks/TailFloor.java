package dev.tailrace.benchmarks;

import java.util.function.Consumer;

/** The floor in a {@link TailTrial}. It allocates nothing and never blocks, so its pauses are the machine's. */
final class TailFloor implements InlineEngine {
    static final String LABEL = "floor-inline";

    private static final int SCRATCH_RUNS = 6;

    private final TailTrial trial;

    TailFloor(TailTrial trial) {
        this.trial = trial;
    }

    @Override
    public Run start() {
        return kernel(trial.rows, trial.results);
    }

    @Override
    public void warmUp(Consumer<Run> feed) {
        for (int i = 0; i < SCRATCH_RUNS; i++) {
            feed.accept(kernel(TailTrial.SCRATCH_ROWS, new Results(trial.feed)));
        }
    }

    private Kernel kernel(int rows, Results results) {
        TailWorkload workload = trial.workload;
        return workload.grows()
                ? new OrdersKernel(rows, results)
                : new BarsKernel(workload.symbols, workload.windowMs, results);
    }
}
