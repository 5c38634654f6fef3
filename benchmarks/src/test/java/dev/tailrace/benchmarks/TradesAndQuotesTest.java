package dev.tailrace.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class TradesAndQuotesTest {
    private static final int ROWS = 200_000;

    @ParameterizedTest
    @EnumSource(Engine.class)
    void theChecksumIsThatOfAPlainLookUp(Engine engine) {
        Feed feed = new Feed(Workload.ASOF.symbols, ROWS);
        Map<String, TreeMap<Long, Trade>> quotes = new HashMap<>();
        List<Trade> trades = new ArrayList<>();
        for (int i = 0; i < ROWS; i++) {
            Trade row = feed.fill(i, new Trade());
            if (i % 11 == 10) {
                trades.add(row);
            } else {
                quotes.computeIfAbsent(row.symbol, symbol -> new TreeMap<>()).put(row.time, row);
            }
        }
        Results expected = new Results(feed);
        for (Trade trade : trades) {
            Map.Entry<Long, Trade> found =
                    quotes.getOrDefault(trade.symbol, new TreeMap<>()).floorEntry(trade.time);
            if (found != null) {
                Trade quote = found.getValue();
                expected.match(trade.symbol, trade.row, quote.time, quote.price, quote.price + quote.qty);
            }
        }

        assertThat(new Trial(Workload.ASOF, ROWS).run(engine))
                .contains("\"results\":%d,\"checksum\":\"%016x\"".formatted(expected.count(), expected.checksum()));
    }
}
