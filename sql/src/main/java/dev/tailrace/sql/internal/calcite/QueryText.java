package dev.tailrace.sql.internal.calcite;

import static java.util.Objects.requireNonNull;

import dev.tailrace.sql.internal.text.SqlError;
import dev.tailrace.sql.internal.text.Token;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.calcite.config.Lex;
import org.apache.calcite.runtime.CalciteContextException;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParseException;
import org.apache.calcite.sql.parser.SqlParser;
import org.apache.calcite.sql.parser.SqlParserPos;

/** A query as Calcite reads it: each token on a line of its own, so that a line in an error gives the token. */
final class QueryText {
    private static final Pattern UNKNOWN_NAME = Pattern.compile(
            "(?:Column|Object|Table) '(.*?)' not found.*|Unknown identifier '(.*)'|No match found for function signature ([^(]*)\\(.*");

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

    /** Calcite's complaint, at its place, with the nearest of these names or of those in the query. */
    SqlError explain(CalciteContextException error, Collection<String> knownNames) {
        String problem = String.valueOf(requireNonNull(error.getCause()).getMessage())
                .lines()
                .findFirst()
                .orElse("");
        Matcher unknown = UNKNOWN_NAME.matcher(problem);
        String hint = "";
        if (unknown.matches()) {
            String name = IntStream.rangeClosed(1, 3)
                    .mapToObj(unknown::group)
                    .filter(Objects::nonNull)
                    .findFirst()
                    .orElseThrow();
            Set<String> names = new HashSet<>(knownNames);
            IntStream.range(1, tokens.size())
                    .filter(i -> tokens.get(i - 1).is("AS") && tokens.get(i).isName())
                    .forEach(i -> names.add(tokens.get(i).text()));
            hint = problem.contains("did you mean") ? "" : SqlError.suggest(name, names);
        }
        return atLine(error.getPosLine())
                .error(problem + (problem.endsWith("?") || problem.endsWith(".") ? "" : ".") + hint);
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
        return token.error("The query cannot be read from %s on.%s"
                .formatted(token, token.kind() == Token.Kind.WORD ? " If that is a name, put it in backticks." : ""));
    }

    private Token atLine(int line) {
        return byLine.floorEntry(Math.max(1, line)).getValue();
    }
}
