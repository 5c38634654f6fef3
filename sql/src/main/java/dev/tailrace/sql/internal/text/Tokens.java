package dev.tailrace.sql.internal.text;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Reads the tokens of a statement, or of a part of one, in order. */
public final class Tokens {
    private final List<Token> all;
    private int at;

    /** There must be at least one. */
    public Tokens(List<Token> all) {
        this.all = all;
    }

    /** All the tokens, read or not, with one space between them and no comments. */
    public String text() {
        return all.stream().map(Token::toString).collect(Collectors.joining(" "));
    }

    public boolean atEnd() {
        return at >= all.size();
    }

    public Token peek() {
        return peek(0);
    }

    /** A token ahead or, with a negative number, behind. Beyond the statement it is an {@code END}. */
    public Token peek(int ahead) {
        int index = at + ahead;
        return index >= 0 && index < all.size()
                ? all.get(index)
                : all.get(all.size() - 1).as(Token.Kind.END, "");
    }

    public Token next() {
        Token token = peek();
        at++;
        return token;
    }

    /** Passes these keywords or symbols if they all come next, and says whether they did. */
    public boolean take(String... sequence) {
        if (IntStream.range(0, sequence.length).allMatch(i -> peek(i).is(sequence[i]))) {
            at += sequence.length;
            return true;
        }
        return false;
    }

    public void expect(String... sequence) {
        for (String wanted : sequence) {
            if (!take(wanted)) {
                throw expected(wanted);
            }
        }
    }

    public void expectEnd() {
        if (!atEnd()) {
            throw expected("nothing more");
        }
    }

    public Token name() {
        if (!peek().isName()) {
            throw expected("a name");
        }
        return next();
    }

    public Token string() {
        if (peek().kind() != Token.Kind.STRING) {
            throw expected("a string in single quotes");
        }
        return next();
    }

    public int integer() {
        if (peek().kind() != Token.Kind.NUMBER || !peek().text().matches("[0-9]{1,9}")) {
            throw expected("a whole number");
        }
        return Integer.parseInt(next().text());
    }

    /** One name, or several in brackets. */
    public List<Token> names() {
        if (!take("(")) {
            return List.of(name());
        }
        List<Token> names = new ArrayList<>();
        do {
            names.add(name());
        } while (take(","));
        expect(")");
        return names;
    }

    /** The tokens, at least one, up to the end or to the first of these that is not inside brackets. */
    public List<Token> until(String... stops) {
        int from = at;
        for (int depth = 0; !atEnd() && (depth > 0 || Arrays.stream(stops).noneMatch(peek()::is)); at++) {
            depth += peek().is("(") ? 1 : peek().is(")") ? -1 : 0;
        }
        if (from == at) {
            throw expected("more");
        }
        return all.subList(from, at);
    }

    public SqlError expected(String what) {
        boolean maySayTooMuch = peek().kind() == Token.Kind.STRING;
        return peek().error("Expected %s, but found %s.".formatted(what, maySayTooMuch ? "a string" : peek()));
    }
}
