package dev.tailrace.cli;

import static dev.tailrace.operators.Expressions.col;

import dev.tailrace.core.io.Source;
import dev.tailrace.files.FileSource;
import dev.tailrace.operators.RowStream;
import java.util.Optional;

/** Each line of JSON is a trade, unless {@code --keep} leaves it out. */
record JsonTrades(Source source) implements Trades {
    @Override
    public long bytesRead() {
        return source instanceof FileSource file ? file.bytesRead() : 0;
    }

    @Override
    public Optional<Concern> concern(RowStream input) {
        return Optional.of(new Concern(
                input.where(col("symbol").isNull()),
                "Trades with no symbol, which make one series: %d. If they have one, name its key with --symbol."));
    }
}
