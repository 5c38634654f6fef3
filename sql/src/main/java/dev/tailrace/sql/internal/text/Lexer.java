package dev.tailrace.sql.internal.text;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.IntPredicate;

/** Cuts a script into tokens, and drops its comments. */
public final class Lexer {
    private static final int MAX_CHARACTERS = 1 << 20;
    /** Parsing and planning recurse. */
    private static final int MAX_NESTING = 50;

    private static final List<String> PAIRS = List.of("<=", ">=", "<>", "!=", "||", "=>");

    private final String script;
    private final List<Token> tokens = new ArrayList<>();
    private int at;
    private int depth;

    private Lexer(String script) {
        this.script = script;
    }

    public static List<Token> tokens(String script) {
        if (script.length() > MAX_CHARACTERS) {
            throw new IllegalArgumentException("The script has more than 1,048,576 characters. Split it into several.");
        }
        Lexer lexer = new Lexer(script);
        while (lexer.at < script.length()) {
            lexer.next();
        }
        return lexer.tokens;
    }

    /** The statements between semicolons, but for empty ones. */
    public static List<List<Token>> statements(String script) {
        List<List<Token>> statements = new ArrayList<>();
        List<Token> statement = new ArrayList<>();
        for (Token token : tokens(script)) {
            if (token.is(";")) {
                statements.add(statement);
                statement = new ArrayList<>();
            } else {
                statement.add(token);
            }
        }
        statements.add(statement);
        statements.removeIf(List::isEmpty);
        return statements;
    }

    private void next() {
        char first = script.charAt(at);
        if (Character.isWhitespace(first) || Character.isSpaceChar(first) || first == '\uFEFF') {
            at++;
        } else if (script.startsWith("--", at)) {
            at = skip(at, c -> c != '\n' && c != '\r');
        } else if (script.startsWith("/*", at)) {
            comment();
        } else if (first == '\'' || first == '`' || first == '"') {
            quoted(first);
        } else if (isDigit(at) || (first == '.' && isDigit(at + 1))) {
            number();
        } else if (Character.isLetter(first) || first == '_') {
            word();
        } else {
            symbol(first);
        }
    }

    /** Hints about plans can be passed over, but not those that change what a query gives. */
    private void comment() {
        int end = closed(script.indexOf("*/", at + 2), "comment");
        if (script.startsWith("/*+", at)) {
            // A table that a hint names may be called options too, but no bracket follows it.
            String hints = script.substring(at, end).toUpperCase(Locale.ROOT).replaceAll("\\s", "");
            if (hints.contains("OPTIONS(")) {
                throw here().error("The hint OPTIONS is not supported. Declare another table with those options.");
            }
            if (hints.contains("STATE_TTL(")) {
                throw here().error(
                                "The hint STATE_TTL is not supported. Bound the state with a window or an interval.");
            }
        }
        at = end + 2;
    }

    private void word() {
        if (script.regionMatches(true, at, "x'", 0, 2)) {
            add(Token.Kind.NUMBER, closed(script.indexOf('\'', at + 2), "literal") + 1);
        } else {
            add(Token.Kind.WORD, skip(at, c -> Character.isLetterOrDigit(c) || c == '_' || c == '$'));
        }
    }

    private void quoted(char quote) {
        int end = closed(script.indexOf(quote, at + 1), "quote");
        while (end + 1 < script.length() && script.charAt(end + 1) == quote) {
            end = closed(script.indexOf(quote, end + 2), "quote");
        }
        String one = String.valueOf(quote);
        tokens.add(new Token(
                quote == '\'' ? Token.Kind.STRING : Token.Kind.QUOTED,
                script.substring(at + 1, end).replace(one + one, one),
                script,
                at));
        at = end + 1;
    }

    private void number() {
        int end = skip(at, c -> c >= '0' && c <= '9');
        if (script.startsWith(".", end)) {
            end = skip(end + 1, c -> c >= '0' && c <= '9');
        }
        int digits = end + (script.startsWith("-", end + 1) || script.startsWith("+", end + 1) ? 2 : 1);
        if (script.regionMatches(true, end, "e", 0, 1) && isDigit(digits)) {
            end = skip(digits, c -> c >= '0' && c <= '9');
            if (end - digits > 3) {
                throw here().error("The exponent has more than three digits.");
            }
        }
        if (end - at > 100) {
            throw here().error("The number has more than 100 characters. A decimal holds up to 38 digits.");
        }
        if (end < script.length() && (Character.isLetter(script.charAt(end)) || script.charAt(end) == '_')) {
            throw here().error("A number has only decimal digits, and a name that starts with one goes in backticks.");
        }
        add(Token.Kind.NUMBER, end);
    }

    private void symbol(char first) {
        depth += first == '(' ? 1 : first == ')' ? -1 : 0;
        if (depth > MAX_NESTING) {
            throw here().error("Brackets nest more than %d deep. Move a part into a view.".formatted(MAX_NESTING));
        }
        add(
                Token.Kind.SYMBOL,
                at
                        + (PAIRS.stream().anyMatch(pair -> script.startsWith(pair, at))
                                ? 2
                                : Character.charCount(script.codePointAt(at))));
    }

    private int closed(int end, String what) {
        if (end < 0) {
            throw here().error("This %s is never closed.".formatted(what));
        }
        return end;
    }

    private Token here() {
        return new Token(Token.Kind.SYMBOL, "", script, at);
    }

    private void add(Token.Kind kind, int end) {
        tokens.add(new Token(kind, script.substring(at, end), script, at));
        at = end;
    }

    private boolean isDigit(int index) {
        return index < script.length() && script.charAt(index) >= '0' && script.charAt(index) <= '9';
    }

    private int skip(int from, IntPredicate passes) {
        int end = from;
        while (end < script.length() && passes.test(script.charAt(end))) {
            end++;
        }
        return end;
    }
}
