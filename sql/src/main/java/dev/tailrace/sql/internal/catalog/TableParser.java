package dev.tailrace.sql.internal.catalog;

import dev.tailrace.core.row.DataType;
import dev.tailrace.sql.internal.text.Intervals;
import dev.tailrace.sql.internal.text.SqlError;
import dev.tailrace.sql.internal.text.Token;
import dev.tailrace.sql.internal.text.Tokens;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads what follows {@code CREATE TABLE}. */
public final class TableParser {
    private final Tokens tokens;
    private final List<Definition.Column> columns = new ArrayList<>();
    private final Map<Token, String> options = new LinkedHashMap<>();
    private List<Token> key = List.of();
    private Definition.@Nullable Watermark watermark;

    private TableParser(Tokens tokens) {
        this.tokens = tokens;
    }

    public static Definition.Table parse(Tokens tokens, Path folder) {
        return new TableParser(tokens).table(folder);
    }

    private Definition.Table table(Path folder) {
        Token name = tokens.name();
        if (tokens.take("(")) {
            do {
                element();
            } while (tokens.take(","));
            tokens.expect(")");
        }
        comment();
        if (tokens.take("WITH", "(") && !tokens.take(")")) {
            do {
                option();
            } while (tokens.take(","));
            checkOption(tokens.take(")"), "a comma or )");
            checkOption(tokens.atEnd(), "the end of the statement");
        }
        if (!tokens.atEnd()) {
            throw tokens.expected("WITH or the end of the statement (PARTITIONED BY, LIKE and AS are not supported)");
        }
        key.forEach(this::checkColumn);
        if (watermark != null) {
            checkColumn(watermark.column());
            String time = watermark.column().text();
            if (columns.stream()
                    .anyMatch(column -> column.isDate() && column.name().text().equals(time))) {
                throw watermark.column().error("A watermark needs a TIMESTAMP, and '%s' is a DATE.".formatted(time));
            }
        }
        return new Definition.Table(
                name, columns, watermark, key.stream().map(Token::text).toList(), options, folder);
    }

    private void element() {
        if (tokens.take("CONSTRAINT")) {
            tokens.name();
        }
        if (tokens.take("PRIMARY", "KEY")) {
            primaryKey(tokens.names());
        } else if (tokens.take("WATERMARK", "FOR")) {
            watermark();
        } else {
            column(tokens.name());
            comment();
        }
    }

    private void column(Token name) {
        if (columns.stream().anyMatch(column -> column.name().text().equals(name.text()))) {
            throw name.error("Two columns are called '%s'. Rename one.".formatted(name.text()));
        }
        if (tokens.take("AS")) {
            columns.add(new Definition.Column(name, null, false, tokens.until(",", ")", "COMMENT")));
            return;
        }
        boolean isDate = tokens.peek().is("DATE");
        DataType type = TypeParser.parse(tokens);
        boolean notNull = tokens.take("NOT", "NULL");
        if (!notNull) {
            tokens.take("NULL");
        }
        if (tokens.peek().is("METADATA")) {
            throw tokens.peek()
                    .error("METADATA columns are not supported. Name the column in the connector's options.");
        }
        if (tokens.take("PRIMARY", "KEY")) {
            primaryKey(List.of(name));
        }
        columns.add(new Definition.Column(name, notNull ? type : type.nullable(), isDate, List.of()));
    }

    private void primaryKey(List<Token> names) {
        if (!key.isEmpty()) {
            throw names.get(0).error("A table has one primary key. List all its columns in one.");
        }
        key = names;
        tokens.expect("NOT", "ENFORCED");
    }

    private void watermark() {
        Token column = tokens.name();
        if (watermark != null) {
            throw column.error("A table has one watermark.");
        }
        tokens.expect("AS");
        if (!tokens.name().text().equals(column.text())) {
            throw tokens.peek(-1).error("A watermark is its column, or its column minus an interval.");
        }
        Duration delay = tokens.take("-") ? Intervals.read(tokens) : Duration.ZERO;
        if (delay.isNegative()) {
            throw column.error("The watermark cannot be ahead of its column. Give an interval that is not negative.");
        }
        watermark = new Definition.Watermark(column, delay);
    }

    private void option() {
        checkOption(tokens.peek().kind() == Token.Kind.STRING && tokens.peek(1).is("="), "'name' = 'value'");
        Token name = tokens.next();
        if (options.keySet().stream().anyMatch(known -> known.text().equals(name.text()))) {
            throw name.error("The option %s is given twice. Keep one.".formatted(name));
        }
        tokens.expect("=");
        checkOption(tokens.peek().kind() == Token.Kind.STRING, "a value in single quotes");
        options.put(name, tokens.next().text());
    }

    /** Does not say what it found, which may be a part of a password. */
    private void checkOption(boolean found, String wanted) {
        if (!found) {
            throw tokens.peek().error("Expected %s.".formatted(wanted));
        }
    }

    private void comment() {
        if (tokens.take("COMMENT")) {
            tokens.string();
        }
    }

    private void checkColumn(Token name) {
        List<String> names =
                columns.stream().map(column -> column.name().text()).toList();
        if (columns.stream().anyMatch(column -> column.type() != null) && !names.contains(name.text())) {
            throw name.error("There is no column '%s'.%s".formatted(name.text(), SqlError.suggest(name.text(), names)));
        }
    }
}
