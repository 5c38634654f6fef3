package dev.tailrace.benchmarks;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.util.List;
import java.util.Properties;

/** The bars of a CSV file by DuckDB on one thread. Its driver is on the class path of this benchmark alone. */
final class DuckDbBars implements AutoCloseable {
    /** DuckDB divides decimals as doubles, so it gives the notional and the check works out the VWAP. */
    private static final String QUERY = """
            COPY (
              SELECT symbol, epoch_ms(time_bucket(INTERVAL 1 MINUTE, time)) AS start,
                     arg_min(price, time), max(price), min(price), arg_max(price, time),
                     sum(qty), count(*), sum(price * qty)
              FROM read_csv(%s, header = true, auto_detect = false,
                   columns = {time: 'TIMESTAMP', symbol: 'VARCHAR', price: 'DECIMAL(10,2)', qty: 'INTEGER'})
              GROUP BY ALL ORDER BY start, symbol
            ) TO %s (HEADER false)""";

    private final Connection connection;

    DuckDbBars() throws SQLException {
        Properties settings = new Properties();
        settings.setProperty("autoinstall_known_extensions", "false");
        settings.setProperty("autoload_known_extensions", "false");
        connection = DriverManager.getConnection("jdbc:duckdb:", settings);
        execute("SET threads=1");
    }

    void write(Path trades, Path bars) throws SQLException {
        execute(QUERY.formatted(literal(trades), literal(bars)));
    }

    /** Returns the number of bars, or throws if the command's differ from DuckDB's in any value. */
    static int compare(List<String> commandBars, List<String> duckDbBars) {
        if (commandBars.size() != duckDbBars.size() + 1) {
            throw new IllegalStateException(
                    "Tailrace gave %d bars and DuckDB %d.".formatted(commandBars.size() - 1, duckDbBars.size()));
        }
        List<String> header = List.of(commandBars.get(0).split(",", -1));
        List<String> numbers = List.of("open", "high", "low", "close", "volume", "trades", "vwap");
        for (int bar = 0; bar < duckDbBars.size(); bar++) {
            String[] ours = commandBars.get(bar + 1).split(",", -1);
            String[] theirs = duckDbBars.get(bar).split(",", -1);
            theirs[8] = new BigDecimal(theirs[8])
                    .divide(new BigDecimal(theirs[6]), 10, RoundingMode.HALF_EVEN)
                    .toString();
            boolean same = ours[header.indexOf("symbol")].equals(theirs[0])
                    && Instant.parse(ours[header.indexOf("window_start")]).toEpochMilli() == Long.parseLong(theirs[1]);
            for (int i = 0; i < numbers.size(); i++) {
                same &= new BigDecimal(ours[header.indexOf(numbers.get(i))]).compareTo(new BigDecimal(theirs[i + 2]))
                        == 0;
            }
            if (!same) {
                throw new IllegalStateException("Tailrace gave %s where DuckDB gave %s."
                        .formatted(commandBars.get(bar + 1), duckDbBars.get(bar)));
            }
        }
        return duckDbBars.size();
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }

    private void execute(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    private static String literal(Path file) {
        return "'" + file.toString().replace("'", "''") + "'";
    }
}
