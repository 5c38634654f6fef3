package dev.tailrace.cli;

import dev.tailrace.core.io.Sink;
import dev.tailrace.core.io.SinkContext;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.StringField;
import java.text.Normalizer;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Notices two symbols that differ only in case or width. They stay apart, since BCpC and BCPC are different securities,
 * but more often one of them is a slip.
 *
 * <p>Threading: ask for the report once the job has ended.
 */
final class LookalikeSymbols implements Sink {
    private static final int MOST_REMEMBERED = 100_000;

    private final StringField symbol;
    private final Map<String, String> spellings = new HashMap<>();
    private @Nullable String firstPair;

    LookalikeSymbols(StringField symbol) {
        this.symbol = symbol;
    }

    @Override
    public void write(Row bar, SinkContext context) {
        if (firstPair != null || bar.isNull(symbol) || spellings.size() == MOST_REMEMBERED) {
            return;
        }
        String spelling = bar.getString(symbol);
        String folded = Normalizer.normalize(spelling, Normalizer.Form.NFKC).toUpperCase(Locale.ROOT);
        String earlier = spellings.putIfAbsent(folded, spelling);
        if (earlier != null && !earlier.equals(spelling)) {
            firstPair = "'%s' and '%s'".formatted(earlier, spelling);
        }
    }

    Optional<String> report() {
        return Optional.ofNullable(firstPair)
                .map(pair ->
                        "Warning: the symbols " + pair + " have separate bars. If they are one, spell them alike.");
    }
}
