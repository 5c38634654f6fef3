package dev.tailrace.sql.internal.text;

import java.util.List;

/** A query that is valid SQL but cannot run. The plan has no positions, so it names a word to point at. */
public final class Refusal extends IllegalArgumentException {
    private static final long serialVersionUID = 1;

    private final String word;

    /** @param word the keyword, function or name that is to blame */
    public Refusal(String word, String problem) {
        super(problem);
        this.word = word;
    }

    /** Places any mistake that planning found: at its word if the statement has it, and otherwise at the statement. */
    public static SqlError locate(IllegalArgumentException mistake, List<Token> statement) {
        if (mistake instanceof SqlError placed) {
            return placed;
        }
        return statement.stream()
                .filter(token ->
                        mistake instanceof Refusal refusal && token.text().equalsIgnoreCase(refusal.word))
                .findFirst()
                .orElse(statement.get(0))
                .error(String.valueOf(mistake.getMessage()));
    }
}
