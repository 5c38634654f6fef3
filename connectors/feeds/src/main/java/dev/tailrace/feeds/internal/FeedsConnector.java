package dev.tailrace.feeds.internal;

import dev.tailrace.core.io.Connector;
import dev.tailrace.core.io.Format;
import dev.tailrace.core.io.Source;
import dev.tailrace.core.io.TableOptions;
import dev.tailrace.core.row.Schema;
import dev.tailrace.feeds.Fix;
import dev.tailrace.feeds.FixFormat;
import dev.tailrace.feeds.Itch;
import dev.tailrace.feeds.SimulatedFeed;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Serves SQL's {@code 'simulated'} feed, and ITCH and FIX files. */
public final class FeedsConnector implements Connector {
    private static final Pattern NASDAQ_NAME = Pattern.compile("(\\d\\d)(\\d\\d)(\\d{4})\\.NASDAQ_ITCH50.*");

    public FeedsConnector() {}

    @Override
    public boolean serves(TableOptions table) {
        return table.is("connector", "simulated")
                || (table.is("connector", "filesystem") && (table.is("format", "itch") || table.is("format", "fix")));
    }

    @Override
    public String describe() {
        return "'simulated', or 'filesystem' with the format 'itch' or 'fix'";
    }

    @Override
    public Source source(TableOptions table) {
        if (table.is("connector", "simulated")) {
            checkColumns(table, SimulatedFeed.SCHEMA);
            return simulated(table);
        }
        if (table.is("format", "itch")) {
            checkColumns(table, Itch.EVENT);
            return table.readFiles("path", file -> Itch.source(file, day(table, file)));
        }
        FixFormat format = fix(table, "fix.");
        return table.readFiles("path", file -> Fix.source(file, format));
    }

    @Override
    public Optional<Schema> inferSchema(TableOptions table) {
        if (table.is("connector", "simulated")) {
            return Optional.of(SimulatedFeed.SCHEMA);
        }
        if (table.is("format", "itch")) {
            return Optional.of(Itch.EVENT);
        }
        return switch (messages(table, "fix.")) {
            case "execution-reports" -> Optional.of(Fix.EXECUTION);
            case "market-data" -> Optional.of(Fix.MARKET_DATA);
            default -> Optional.empty();
        };
    }

    @Override
    public Optional<Format> format(String name, String prefix, TableOptions table) {
        return name.equals("fix") ? Optional.of(fix(table, prefix)) : Optional.empty();
    }

    private static void checkColumns(TableOptions table, Schema fixed) {
        if (!table.schema().equals(fixed)) {
            throw new IllegalArgumentException(
                    "Its columns are always %s. Declare none, and they are inferred.".formatted(fixed));
        }
    }

    private static Source simulated(TableOptions table) {
        SimulatedFeed.Builder feed = SimulatedFeed.builder();
        table.number("seed", feed::seed);
        table.number("number-of-rows", feed::trades);
        table.number("rows-per-second", feed::tradesPerSecond);
        table.duration("disorder", feed::disorder);
        table.read("symbols", "names with semicolons between them", names -> feed.symbols(names.split(";", -1)));
        table.read("start", "a time such as '2026-01-05T14:30:00Z'", time -> feed.start(Instant.parse(time)));
        return feed.build();
    }

    /** Nasdaq's own files have it in their names. */
    private static LocalDate day(TableOptions table, Path file) {
        Matcher name = NASDAQ_NAME.matcher(String.valueOf(file.getFileName()));
        if (table.get("itch.date").isEmpty() && name.matches()) {
            try {
                return LocalDate.parse(name.replaceFirst("$3-$1-$2"));
            } catch (DateTimeException e) {
                // The digits are no date, so the option is needed.
            }
        }
        return table.require("itch.date", "a date such as '2020-01-30'", LocalDate::parse);
    }

    private static String messages(TableOptions table, String prefix) {
        return table.choice(prefix + "messages", "execution-reports", "market-data", "all");
    }

    private static FixFormat fix(TableOptions table, String prefix) {
        FixFormat format = switch (messages(table, prefix)) {
            case "execution-reports" -> Fix.executionReports();
            case "market-data" -> Fix.marketData();
            default -> Fix.messages();
        };
        for (String column : table.withPrefix(prefix + "column.").keySet()) {
            FixFormat before = format;
            format = table.require(
                    prefix + "column." + column,
                    "the number of a tag",
                    tag -> before.column(column, Integer.parseInt(tag)));
        }
        return format;
    }
}
