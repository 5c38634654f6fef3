package dev.tailrace.sql.internal.text;

import java.util.List;

/**
 * One word, name, literal or symbol.
 *
 * @param text without its quotes, if it had any
 * @param script all the text that it came from
 * @param offset where in that it starts; for a token that was made up, where its cause does
 */
public record Token(Kind kind, String text, String script, int offset) {
    /** What a token is. A {@code WORD} may be a keyword, and a {@code QUOTED} name never is. */
    public enum Kind {
        WORD,
        QUOTED,
        STRING,
        NUMBER,
        SYMBOL,
        END
    }

    /** Whether it is this keyword or symbol. */
    public boolean is(String keywordOrSymbol) {
        return (kind == Kind.WORD || kind == Kind.SYMBOL) && text.equalsIgnoreCase(keywordOrSymbol);
    }

    public boolean isName() {
        return kind == Kind.WORD || kind == Kind.QUOTED;
    }

    /** Another token in its place. */
    public Token as(Kind otherKind, String otherText) {
        return new Token(otherKind, otherText, script, offset);
    }

    /** The tokens of some fixed text, all in its place. */
    public List<Token> as(String fixedText) {
        return Lexer.tokens(fixedText).stream()
                .map(token -> as(token.kind, token.text))
                .toList();
    }

    public SqlError error(String problem) {
        return new SqlError(this, problem);
    }

    /** As SQL. */
    @Override
    public String toString() {
        return switch (kind) {
            case QUOTED -> "`" + text.replace("`", "``") + "`";
            case STRING -> "'" + text.replace("'", "''") + "'";
            case END -> "the end of the statement";
            case WORD, NUMBER, SYMBOL -> text;
        };
    }
}
