package dev.tailrace.benchmarks;

/** One workload written by hand: primitive arrays, sizes known in advance, no allocation, no late rows. */
interface Kernel extends InlineEngine.Run {
    static Kernel of(PeerTrial trial) {
        Workload workload = trial.workload;
        return switch (workload) {
            case BARS_SQL, ASOF -> throw PeerTrial.unsupported(workload);
            case BARS, BARS_1M_KEYS -> new BarsKernel(workload.symbols, workload.windowMs, trial.results);
            case SLIDING -> new SlidingKernel(workload, trial.results);
            case SIGNAL -> new SignalKernel(workload, trial.results);
        };
    }
}
