package dev.tailrace.benchmarks.jmh;

import dev.tailrace.core.row.DecimalField;
import dev.tailrace.core.row.Int64Field;
import dev.tailrace.core.row.RowBuilder;
import dev.tailrace.core.row.Schema;
import dev.tailrace.core.row.StringField;
import dev.tailrace.core.row.Symbol;
import dev.tailrace.core.row.TimestampField;
import java.util.Random;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** Makes rows for the benchmarks: 1,024 symbols of four to eight letters in turn, 10 microseconds apart. */
@State(Scope.Thread)
public class Quotes {
    static final Schema SCHEMA = Schema.builder()
            .timestamp("ts")
            .string("symbol")
            .decimal("price", 4)
            .int64("qty")
            .build();
    static final TimestampField TS = SCHEMA.timestampField("ts");
    static final StringField SYMBOL = SCHEMA.stringField("symbol");
    static final DecimalField PRICE = SCHEMA.decimalField("price");
    static final Int64Field QTY = SCHEMA.int64Field("qty");

    private final String[] names = new String[1024];
    private final Symbol[] symbols = new Symbol[names.length];
    private final RowBuilder row = SCHEMA.newRow();
    private long count;

    public Quotes() {
        Random random = new Random(1);
        for (int i = 0; i < names.length; i++) {
            int[] letters = random.ints(4 + random.nextInt(5), 'A', 'Z' + 1).toArray();
            names[i] = new String(letters, 0, letters.length);
            symbols[i] = Symbol.of(names[i]);
        }
    }

    RowBuilder next() {
        return numbers().set(SYMBOL, names[(int) count & 1023]);
    }

    RowBuilder nextWithSymbolHandle() {
        return numbers().set(SYMBOL, symbols[(int) count & 1023]);
    }

    private RowBuilder numbers() {
        count++;
        return row.set(TS, count * 10_000)
                .set(PRICE, 1_000_000 + (count & 0xFFF), 4)
                .set(QTY, 1 + (count & 0x7F));
    }
}
