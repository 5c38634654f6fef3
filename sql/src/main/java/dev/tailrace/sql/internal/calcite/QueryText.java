package dev.tailrace.sql.internal.calcite;

import static java.util.Objects.requireNonNull;

import dev.tailrace.sql.internal.catalog.TypeParser;
import dev.tailrace.sql.internal.text.SqlError;
import dev.tailrace.sql.internal.text.Token;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.config.Lex;
import org.apache.calcite.runtime.CalciteContextException;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParseException;
import org.apache.calcite.sql.parser.SqlParser;
import org.apache.calcite.sql.parser.SqlParserPos;

/** A query as Calcite reads it: each token on a line of its own, so that a line in an error gives the token. */
final class QueryText {
    private static final Pattern UNKNOWN_NAME = Pattern.compile("(Column|Object|Table) '(.*?)' not found.*");
    private static final Pattern UNKNOWN_CALL = Pattern.compile("No match found for function signature ([^(]*)\\(.*");
    private static final Pattern UNKNOWN_TYPE = Pattern.compile("Unknown identifier '(.*)'");
    private static final List<String> CLAUSES = List.of(
            "SELECT",
            "FROM",
            "WHERE",
            "GROUP",
            "HAVING",
            "JOIN",
            "UNION",
            "PARTITION",
            "ORDER",
            "BETWEEN",
            "DISTINCT",
            "INTERVAL",
            "SECOND",
            "MINUTE",
            "PRECEDING");

    private static final int MAX_TOKENS = 20_000;

    private final List<Token> tokens;
    private final TreeMap<Integer, Token> byLine = new TreeMap<>();
    private final StringBuilder text = new StringBuilder();

    QueryText(List<Token> query) {
        if (query.size() > MAX_TOKENS) {
            throw query.get(MAX_TOKENS)
                    .error(
                            "The query has more than 20,000 words and symbols. Split it into several, or join with a table of the values.");
        }
        tokens = Dialect.rewrite(query);
        int line = 1;
        for (Token token : tokens) {
            byLine.put(line, token);
            text.append(token).append('\n');
            line += (int) token.toString().lines().count();
        }
    }

    SqlNode parse() {
        try {
            return SqlParser.create(
                            text.toString(),
                            SqlParser.config()
                                    .withLex(Lex.JAVA)
                                    .withIdentifierMaxLength(1024)
                                    .withConformance(Planner.CONFORMANCE))
                    .parseQuery();
        } catch (SqlParseException e) {
            if (e.getPos() == null) {
                throw tokens.get(0).error("The query is too deep to parse. Move a part into a view.");
            }
            throw syntaxError(e);
        }
    }

    Token at(SqlParserPos position) {
        return atLine(position.getLineNum());
    }

    /** Calcite's complaint, at its place, with the nearest name of the right kind. */
    SqlError explain(CalciteContextException error, Set<String> tables, Set<String> columns, List<String> functions) {
        Token at = atLine(error.getPosLine());
        String problem = String.valueOf(requireNonNull(error.getCause()).getMessage())
                .lines()
                .findFirst()
                .orElse("");
        Matcher call = UNKNOWN_CALL.matcher(problem);
        if (call.matches() && functions.stream().noneMatch(call.group(1)::equalsIgnoreCase)) {
            return at.error("The function %s is not supported.%s"
                    .formatted(call.group(1), SqlError.suggest(call.group(1), functions)));
        }
        Matcher type = UNKNOWN_TYPE.matcher(problem);
        Matcher name = UNKNOWN_NAME.matcher(problem);
        String hint = "";
        if (type.matches()) {
            hint = SqlError.suggest(type.group(1), TypeParser.NAMES);
        } else if (name.matches() && !problem.contains("did you mean")) {
            hint = name.group(1).equals("Column") ? columnHint(name.group(2), columns) : nearest(name.group(2), tables);
        }
        return at.error(problem + (problem.endsWith("?") || problem.endsWith(".") ? "" : ".") + hint);
    }

    private String columnHint(String name, Set<String> columns) {
        return aliases().anyMatch(name::equals)
                ? " A name given with AS is known only outside its SELECT. Repeat the expression, or use a subquery."
                : nearest(name, columns);
    }

    private String nearest(String name, Set<String> known) {
        return SqlError.suggest(name, Stream.concat(known.stream(), aliases()).toList());
    }

    private Stream<String> aliases() {
        return IntStream.range(1, tokens.size())
                .filter(i -> tokens.get(i - 1).is("AS") && tokens.get(i).isName())
                .mapToObj(i -> tokens.get(i).text());
    }

    private SqlError syntaxError(SqlParseException error) {
        Token token = at(error.getPos());
        String message = String.valueOf(error.getMessage());
        if (message.lines().findFirst().orElse("").contains("<EOF>\"")) {
            return token.error("The query ends too soon.");
        }
        if (!message.startsWith("Encountered")
                && !message.startsWith("Lexical")
                && !message.startsWith("Incorrect syntax")) {
            return token.error(
                    message.lines().findFirst().orElse("").replaceAll(" at line \\d+, column \\d+", "") + ".");
        }
        // A misspelt keyword is often taken for an alias, and the parser stops at the word after it.
        int index = tokens.indexOf(token);
        for (int i = Math.max(1, index - 1); i <= index; i++) {
            Token word = tokens.get(i);
            boolean isName = Stream.of("FROM", "JOIN", "TABLE", "AS", "BY", ".").anyMatch(tokens.get(i - 1)::is);
            String keyword = word.kind() == Token.Kind.WORD
                            && !isName
                            && CLAUSES.stream().noneMatch(word::is)
                    ? SqlError.suggest(word.text(), CLAUSES)
                    : "";
            if (!keyword.isEmpty()) {
                return word.error("The query cannot be read from %s on.%s".formatted(word, keyword));
            }
        }
        return token.error("The query cannot be read from %s on.%s"
                .formatted(token, token.kind() == Token.Kind.WORD ? " If that is a name, put it in backticks." : ""));
    }

    private Token atLine(int line) {
        return byLine.floorEntry(Math.max(1, line)).getValue();
    }
}
