package dev.tailrace.benchmarks;

/** Filter, then the running volume-weighted average price of each symbol. */
final class SignalKernel implements Kernel {
    private final SymbolTable symbols;
    private final Results results;
    /** Notional and volume, side by side for each symbol. */
    private final long[] sums;

    SignalKernel(Workload workload, Results results) {
        this.symbols = new SymbolTable(workload.symbols);
        this.results = results;
        this.sums = new long[workload.symbols * 2];
    }

    @Override
    public void accept(Trade trade) {
        if (trade.qty > Workload.ODD_LOT) {
            int at = symbols.idOf(trade.symbol) * 2;
            sums[at] += trade.price * trade.qty;
            sums[at + 1] += trade.qty;
            results.signal(trade.symbol, trade.row, sums[at] / sums[at + 1]);
        }
    }

    @Override
    public void flush() {}
}
