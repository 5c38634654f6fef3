package dev.tailrace.cli;

import dev.tailrace.files.CsvSource;

/** Each record of a CSV file is a trade. */
record CsvTrades(CsvSource source) implements Trades {
    @Override
    public long bytesRead() {
        return source.bytesRead();
    }
}
