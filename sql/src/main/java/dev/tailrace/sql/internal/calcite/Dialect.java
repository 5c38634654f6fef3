package dev.tailrace.sql.internal.calcite;

import static java.util.Objects.requireNonNull;

import dev.tailrace.sql.internal.text.Intervals;
import dev.tailrace.sql.internal.text.Token;
import dev.tailrace.sql.internal.text.Tokens;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Rewrites the tokens of a query where our dialect goes beyond Calcite's grammar. */
final class Dialect {
    /** Reserved by the standard, but common as names of columns. */
    private static final Set<String> FREED = Set.of(
            "OPEN",
            "CLOSE",
            "VALUE",
            "POSITION",
            "RANK",
            "USER",
            "RESULT",
            "SIGNAL",
            "METHOD",
            "LANGUAGE",
            "MEMBER",
            "MODULE",
            "PERIOD",
            "START",
            "CONDITION",
            "COUNT",
            "DATE",
            "TIME",
            "TIMESTAMP",
            "DATETIME");

    /** Each with its parameters. */
    private static final Map<String, List<String>> WINDOWS = Map.of(
            "TUMBLE", List.of("DATA", "TIMECOL", "SIZE", "OFFSET"),
            "HOP", List.of("DATA", "TIMECOL", "SLIDE", "SIZE", "OFFSET"),
            "CUMULATE", List.of("DATA", "TIMECOL", "STEP", "SIZE", "OFFSET"),
            "SESSION", List.of("DATA", "TIMECOL", "GAP"));

    private final Tokens in;
    private final List<Token> out = new ArrayList<>();

    private Dialect(List<Token> query) {
        in = new Tokens(query);
    }

    static List<Token> rewrite(List<Token> query) {
        Dialect dialect = new Dialect(query);
        while (!dialect.in.atEnd()) {
            dialect.step();
        }
        return dialect.out;
    }

    private void step() {
        Token token = in.peek();
        String word = token.kind() == Token.Kind.WORD ? token.text().toUpperCase(Locale.ROOT) : "";
        if (token.kind() == Token.Kind.QUOTED) {
            checkName(token);
        }
        if (Intervals.isNext(in)) {
            long nanos = Intervals.read(in).toNanos();
            out.addAll(token.as("`%s`('%s')".formatted(Functions.INTERVAL, nanos)));
        } else if (WINDOWS.containsKey(word) && in.peek(1).is("(")) {
            window();
        } else if (word.equals("TIMESTAMP_LTZ") && in.peek(-1).is("AS") && isInCast()) {
            out.addAll(in.next().as("TIMESTAMP"));
        } else if (FREED.contains(word) && isPlainName()) {
            out.add(in.next().as(Token.Kind.QUOTED, token.text()));
        } else {
            out.add(in.next());
        }
    }

    /** Calcite takes an empty name for a star, and our own markers are functions whose names start with a dollar sign. */
    private void checkName(Token name) {
        if (name.text().lines().noneMatch(name.text()::equals)) {
            throw name.error("A name cannot be empty or have a line break.");
        }
        if (name.text().startsWith("$") && in.peek(1).is("(")) {
            throw name.error("There is no function %s.".formatted(name));
        }
    }

    /** Not a call, a literal such as {@code DATE '...'}, the type of a cast, or a part of {@code TIME ZONE}. */
    private boolean isPlainName() {
        Token after = in.peek(1);
        return !after.is("(")
                && after.kind() != Token.Kind.STRING
                && !after.is("ZONE")
                && !(in.peek(-1).is("AS") && isInCast());
    }

    private boolean isInCast() {
        for (int i = out.size() - 1, depth = 0; i > 0; i--) {
            depth += out.get(i).is(")") ? 1 : out.get(i).is("(") ? -1 : 0;
            if (depth < 0) {
                return out.get(i - 1).is("CAST") || out.get(i - 1).is("TRY_CAST");
            }
        }
        return false;
    }

    /** {@code HOP(TABLE t, DESCRIPTOR(ts), ...)} becomes a call of a {@link WindowFunction}. */
    private void window() {
        boolean wrapped = in.peek(-1).is("(") && in.peek(-2).is("TABLE");
        Token name = in.next();
        List<List<Token>> arguments = arguments(name);
        Tokens table = new Tokens(arguments.get(0));
        if (arguments.size() < 3 || !(table.take("TABLE") || table.peek().is("("))) {
            throw name.error(
                    "Write a window after FROM, as TABLE(%s(TABLE t, DESCRIPTOR(ts), INTERVAL ...)). Group windows are not supported."
                            .formatted(name.text()));
        }
        out.addAll(name.as("%s`%s`(CURSOR(SELECT * FROM"
                .formatted(wrapped ? "" : "TABLE(", name.text().toUpperCase(Locale.ROOT))));
        out.addAll(rewrite(table.until("PARTITION")));
        out.addAll(name.as(")"));
        List<Token> keys = table.take("PARTITION", "BY") ? table.names() : List.of();
        table.expectEnd();
        Tokens descriptor = new Tokens(arguments.get(1));
        descriptor.expect("DESCRIPTOR", "(");
        addName(descriptor.name());
        descriptor.expect(")");
        for (List<Token> argument : arguments.subList(2, arguments.size())) {
            out.addAll(name.as(","));
            out.addAll(rewrite(argument));
        }
        keys.forEach(this::addName);
        out.addAll(name.as(wrapped ? ")" : "))"));
    }

    /** In their order, whether they were given by position or by name. */
    private List<List<Token>> arguments(Token window) {
        List<String> parameters = requireNonNull(WINDOWS.get(window.text().toUpperCase(Locale.ROOT)));
        TreeMap<Integer, List<Token>> arguments = new TreeMap<>();
        in.expect("(");
        do {
            int place = arguments.isEmpty() ? 0 : arguments.lastKey() + 1;
            if (in.peek(1).is("=>")) {
                Token name = in.next();
                place = parameters.indexOf(name.text().toUpperCase(Locale.ROOT));
                if (place < 0 || arguments.containsKey(place)) {
                    throw name.error("The arguments of %s are %s, each at most once.".formatted(window, parameters));
                }
                in.next();
            }
            arguments.put(place, in.until(",", ")"));
        } while (in.take(","));
        in.expect(")");
        for (int place = 0; place < arguments.size(); place++) {
            if (!arguments.containsKey(place)) {
                throw window.error("%s needs the argument %s.".formatted(window, parameters.get(place)));
            }
        }
        return List.copyOf(arguments.values());
    }

    private void addName(Token column) {
        out.addAll(column.as(","));
        out.add(column.as(Token.Kind.STRING, column.text()));
    }
}
