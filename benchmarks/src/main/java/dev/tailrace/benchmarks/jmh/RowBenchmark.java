package dev.tailrace.benchmarks.jmh;

import dev.tailrace.core.row.Row;
import org.openjdk.jmh.annotations.Benchmark;

/** Filling a row of four columns, and reading one back. */
public class RowBenchmark extends NanosPerRow {
    @Benchmark
    public Row setWithString(Quotes quotes) {
        return quotes.next();
    }

    @Benchmark
    public Row setWithSymbol(Quotes quotes) {
        return quotes.nextWithSymbolHandle();
    }

    @Benchmark
    public long setAndGet(Quotes quotes) {
        Row row = quotes.next();
        return row.get(Quotes.TS) + row.get(Quotes.SYMBOL).charAt(0) + row.get(Quotes.PRICE, 4) + row.get(Quotes.QTY);
    }
}
