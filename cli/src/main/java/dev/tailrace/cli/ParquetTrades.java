package dev.tailrace.cli;

import dev.tailrace.parquet.Parquet;
import dev.tailrace.parquet.ParquetSource;
import java.io.IOException;
import java.math.RoundingMode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/** Each row of a Parquet file is a trade. */
record ParquetTrades(ParquetSource source, long fileBytes) implements Trades {
    /** @param columns those that options have chosen, by field */
    static Trades of(
            Path file, Map<String, String> columns, Optional<TimeUnit> unit, Optional<ZoneId> zone, Console console)
            throws IOException {
        ParquetSource.Builder source = Parquet.sourceBuilder(file)
                .optional("symbol")
                .rounding(RoundingMode.HALF_EVEN)
                .notices(console::say);
        for (String field : ColumnNames.FIELDS) {
            source.aliases(field, ColumnNames.aliases(field)).columnOptionName(field, "--" + field);
        }
        columns.forEach(source::column);
        unit.ifPresent(source::timeUnit);
        zone.ifPresent(source::zone);
        return new ParquetTrades(source.build(), Files.size(file));
    }

    @Override
    public long bytesRead() {
        return Math.round(source.fractionRead() * fileBytes);
    }
}
