package dev.tailrace.feeds;

import dev.tailrace.core.io.MalformedException;
import dev.tailrace.core.row.Symbol;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** The symbol of each stock locate code. */
final class StockDirectory {
    private static final int WIDTH = 8;

    private final @Nullable Symbol[] symbols = new Symbol[1 << 16];
    private final long[] spellings = new long[1 << 16];

    Symbol symbol(int locate) throws MalformedException {
        Symbol symbol = symbols[locate];
        if (symbol == null) {
            throw new MalformedException(
                    "No directory message has named stock %d. Read the feed from the start of its day."
                            .formatted(locate));
        }
        return symbol;
    }

    /** Takes a directory message's word for it. */
    void define(int locate, byte[] bytes, int at) throws MalformedException {
        String name = new String(bytes, at, WIDTH, StandardCharsets.ISO_8859_1).stripTrailing();
        if (name.isEmpty() || !name.chars().allMatch(c -> c >= ' ' && c <= '~')) {
            throw new MalformedException("The symbol of stock %d is blank or not printable ASCII.".formatted(locate));
        }
        symbols[locate] = Symbol.of(name);
        spellings[locate] = BigEndian.i64(bytes, at);
    }

    /** Checks the symbol that another message spells out, or learns it if the directory was missed. */
    void confirm(int locate, byte[] bytes, int at) throws MalformedException {
        if (symbols[locate] == null) {
            define(locate, bytes, at);
        } else if (spellings[locate] != BigEndian.i64(bytes, at)) {
            throw new MalformedException(
                    "Stock %d is %s, but the message has another symbol. Read one day of one venue."
                            .formatted(locate, symbols[locate]));
        }
    }
}
