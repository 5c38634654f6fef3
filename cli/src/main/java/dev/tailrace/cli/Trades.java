package dev.tailrace.cli;

import dev.tailrace.core.io.Source;
import dev.tailrace.core.row.Schema;
import dev.tailrace.operators.RowStream;
import java.util.Optional;

/** A source in some format, and the steps that find the trades among its rows. */
interface Trades {
    /**
     * Rows that may make the bars other than the user expects.
     *
     * @param warning with {@code %d} for their number
     */
    record Concern(RowStream rows, String warning) {
        static Concern amendments(RowStream rows) {
            return new Concern(
                    rows,
                    "Messages that cancel or correct a trade: %d. The bars have each trade as it was first reported.");
        }
    }

    Source source();

    default Schema schema() {
        return TradeFile.SCHEMA;
    }

    /** The input's column of event times. */
    default String time() {
        return "time";
    }

    /** The trades, with the columns time, symbol, price and qty. */
    default RowStream trades(RowStream input) {
        return input;
    }

    default Optional<Concern> concern(RowStream input) {
        return Optional.empty();
    }

    /** How much of the file has been read, or 0 if the source does not say. */
    default long bytesRead() {
        return 0;
    }
}
