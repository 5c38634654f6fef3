package dev.tailrace.files;

import dev.tailrace.core.row.Field;
import dev.tailrace.core.row.RowBuilder;
import dev.tailrace.files.CsvSource.Option;
import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Turns the records of a table into rows, and says exactly what is wrong with those that will not turn. */
final class RowReader {
    /** Why a record is not a row. */
    record Rejection(String where, String reason) {}

    private final RecordReader records;
    private final Header header;
    private final Binding[] bindings;
    private final ValueReader[] values;
    private final Conventions conventions;
    private final TextDecoder decoder;
    private final ReadOptions options;
    private final Messages messages;
    private final int maxRecordBytes;
    private final int narrowest;
    private final Cells.View text = new Cells.View();
    private final Cells.View clockText = new Cells.View();
    /** The number of cells in every record, known from the first that fits the header. */
    private int width;

    private long rows;
    private long roundedValues;
    private String firstRounded = "";

    RowReader(Table table, Conventions.Evidence evidence, ReadOptions options, int maxRecordBytes) {
        Layout layout = table.layout();
        conventions = new Conventions(options, layout.separator(), evidence);
        this.options = options;
        this.maxRecordBytes = maxRecordBytes;
        records = table.records();
        header = layout.header();
        messages = options.messages();
        decoder = new TextDecoder(table.knownUtf8(), messages, options.notices());
        bindings = layout.bindings().toArray(Binding[]::new);
        values = Arrays.stream(bindings)
                .map(binding -> new ValueReader(binding.field(), options, conventions))
                .toArray(ValueReader[]::new);
        narrowest = Math.max(
                header.namedWidth(),
                Arrays.stream(bindings).mapToInt(Binding::lastCell).max().orElse(0) + 1);
    }

    /** Fills the row from the record in hand, and returns null if that worked. */
    @Nullable
    Rejection read(RowBuilder row) {
        String misshapen = misshapen();
        if (misshapen != null) {
            return new Rejection(messages.where(records.line()), misshapen);
        }
        for (int i = 0; i < bindings.length; i++) {
            try {
                read(bindings[i], values[i], row);
            } catch (BadValue bad) {
                String reason = shown(bindings[i]) + " " + bad.getMessage();
                if (bad.needsOption()) {
                    throw new CsvOptionException(where(bindings[i]) + ": " + reason);
                }
                return new Rejection(where(bindings[i]), reason);
            }
        }
        if (rows++ == 0) {
            noteDatesFoundByAlias();
        }
        for (int i = 0; i < bindings.length; i++) {
            if (values[i].rounded() && roundedValues++ == 0) {
                firstRounded = "%s at %s, read as %s"
                        .formatted(shown(bindings[i]), where(bindings[i]), CellText.of(row, bindings[i].field()));
            }
        }
        return null;
    }

    void save(Bookmark to) {
        to.row
                .set(to.width, width)
                .set(to.rows, rows)
                .set(to.roundedValues, roundedValues)
                .set(to.firstRounded, firstRounded);
        conventions.save(to);
        decoder.save(to);
        for (ValueReader value : values) {
            value.save(to);
        }
    }

    void restore(Bookmark from) {
        width = from.row.get(from.width);
        rows = from.row.get(from.rows);
        roundedValues = from.row.get(from.roundedValues);
        firstRounded = from.row.getString(from.firstRounded);
        conventions.restore(from);
        decoder.restore(from);
        for (ValueReader value : values) {
            value.restore(from);
        }
    }

    /** A sentence about the values that were rounded, if any were. */
    Optional<String> roundings() {
        return roundedValues == 0
                ? Optional.empty()
                : Optional.of("Rounded %d %s with too many digits. The first is %s."
                        .formatted(roundedValues, roundedValues == 1 ? "value" : "values", firstRounded));
    }

    /** An alias can find a column of dates and miss the times beside it, which would put every row at midnight. */
    private void noteDatesFoundByAlias() {
        for (int i = 0; i < bindings.length; i++) {
            Field field = bindings[i].field();
            boolean chosen = options.columns().containsKey(field.name())
                    || !header.find(field.name()).isEmpty();
            if (values[i].dateAlone() && !chosen) {
                options.notices()
                        .accept(
                                "%s has no time of day, so it is read as midnight. If another column has that, join the two as A+B with %s."
                                        .formatted(where(bindings[i]), messages.columnOption(field)));
            }
        }
    }

    private void read(Binding binding, ValueReader value, RowBuilder row) throws BadValue {
        Cells cells = records.cells();
        if (binding.cell() == Binding.NONE) {
            row.setNull(binding.field());
        } else if (binding.isJoined()) {
            value.read(
                    cells.text(binding.cell(), text, decoder),
                    cells.text(binding.clockCell(), clockText, decoder),
                    row);
        } else {
            value.read(cells.raw(binding.cell(), text), decoder, row);
        }
    }

    private @Nullable String misshapen() {
        return switch (records.fault()) {
            case TOO_LONG ->
                "the record is longer than the limit of %d bytes. Look for a quote that is not closed, or raise %s."
                        .formatted(maxRecordBytes, messages.name(Option.MAX_ROW_BYTES));
            case TOO_WIDE ->
                "the record has more than the limit of %d cells. Remove columns, or put quotes around a value that holds the separator."
                        .formatted(RecordFramer.MAX_CELLS);
            case BAD_QUOTE ->
                "%s has a quote that is not closed, or text after a closing quote. Write a quote inside a cell as two."
                        .formatted(shownRecord());
            case NONE -> hasRightWidth() ? null : wrongWidth();
        };
    }

    /**
     * A cell too many or too few shifts or cuts values, as an unquoted 1,234.5 does, so even an empty one counts. Only a
     * separator that ends all rows but not the header, or the reverse, is let through.
     */
    private boolean hasRightWidth() {
        Cells cells = records.cells();
        int count = cells.count();
        boolean withinHeader =
                header.names().isEmpty() || cells.isBlankFrom(header.names().size());
        if (width == 0 && count >= narrowest && withinHeader) {
            width = count;
        }
        return withinHeader
                && count >= narrowest
                && (count == width || count == header.names().size());
    }

    private String wrongWidth() {
        int count = records.cells().count();
        int expected = header.names().isEmpty()
                ? Math.max(width, narrowest)
                : header.names().size();
        return "%s has %d %s where the table has %d. %s"
                .formatted(
                        shownRecord(),
                        count,
                        count == 1 ? "cell" : "cells",
                        expected,
                        count > expected
                                ? "Put quotes around a value that holds the separator."
                                : "Complete or remove the line.");
    }

    private String where(Binding binding) {
        return messages.where(records.line()) + ", column " + binding.label(header);
    }

    private String shown(Binding binding) {
        Cells cells = records.cells();
        return Messages.quote(
                cells.label(binding.cell()) + (binding.isJoined() ? " " + cells.label(binding.clockCell()) : ""));
    }

    private String shownRecord() {
        return Messages.quote(TextDecoder.decodeLeniently(records.bytes()));
    }
}
