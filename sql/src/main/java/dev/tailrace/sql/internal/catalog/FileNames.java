package dev.tailrace.sql.internal.catalog;

import dev.tailrace.sql.internal.text.Token;
import dev.tailrace.sql.internal.text.Tokens;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Finds the strings that stand for tables, as in {@code FROM 'trades.csv'}. */
public final class FileNames {
    private FileNames() {}

    /** The query with each such string made a name, which is handed over. */
    public static List<Token> asNames(List<Token> query, Consumer<Token> files) {
        List<Token> named = new ArrayList<>();
        // FROM also occurs in EXTRACT, TRIM and SUBSTRING, whose brackets hold no SELECT.
        BitSet selects = new BitSet();
        int depth = 0;
        for (Tokens tokens = new Tokens(query); !tokens.atEnd(); tokens.next()) {
            Token token = tokens.peek();
            if (token.is("(")) {
                selects.clear(++depth);
            } else if (token.is(")") && depth > 0) {
                depth--;
            } else if (token.is("SELECT")) {
                selects.set(depth);
            }
            Token before = tokens.peek(-1);
            boolean isFrom =
                    before.is("FROM") && selects.get(depth) && !tokens.peek(-2).is("DISTINCT");
            if (token.kind() == Token.Kind.STRING && (isFrom || before.is("JOIN") || before.is("TABLE"))) {
                token = token.as(Token.Kind.QUOTED, token.text());
                files.accept(token);
            }
            named.add(token);
        }
        return named;
    }

    /** The table that reads such a file. */
    public static Definition.Table table(Token file, Path folder) {
        Map<Token, String> options = new LinkedHashMap<>();
        options.put(file.as(Token.Kind.STRING, "connector"), "filesystem");
        options.put(file.as(Token.Kind.STRING, "path"), file.text());
        return new Definition.Table(file, List.of(), null, List.of(), options, folder);
    }
}
