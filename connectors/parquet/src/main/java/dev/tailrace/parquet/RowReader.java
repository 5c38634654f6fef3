package dev.tailrace.parquet;

import static java.util.Objects.requireNonNull;

import dev.tailrace.core.io.MalformedException;
import dev.tailrace.core.row.Field;
import dev.tailrace.core.row.RowBuilder;
import dev.tailrace.core.row.Schema;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.parquet.format.RowGroup;
import org.jspecify.annotations.Nullable;

/** Walks through the rows of a file, reading only the columns that are wanted. */
final class RowReader {
    /** Why a row cannot be read. */
    record Rejection(String column, String reason, String stored) {}

    private final ParquetFile file;
    private final Codecs codecs = new Codecs();
    private final Conversion[] conversions;
    private final ColumnCursor[] cursors;
    private final Field[] absent;
    private int nextGroup;
    private long leftInGroup;

    RowReader(ParquetFile file, Schema schema, ReadOptions options) {
        this.file = file;
        List<Conversion> found = new ArrayList<>();
        List<Field> missing = new ArrayList<>();
        for (Field field : schema.fields()) {
            FileColumn column = options.columnOf(field, file.columns());
            if (column != null) {
                found.add(new Conversion(column, field, options));
            } else {
                missing.add(field);
                options.notices()
                        .accept("%s has no '%s' column, so that is left empty."
                                .formatted(options.file(), field.name()));
            }
        }
        conversions = found.toArray(Conversion[]::new);
        cursors = new ColumnCursor[conversions.length];
        absent = missing.toArray(Field[]::new);
    }

    /** Passes over the first rows of the file. Whole row groups are not read. */
    void skip(long rows) throws IOException {
        long left = rows;
        while (left > 0 && left >= file.groups().get(nextGroup).getNum_rows()) {
            left -= file.groups().get(nextGroup++).getNum_rows();
        }
        for (; left > 0; left--) {
            advance();
        }
    }

    /** Fills the row from the file's next, which must exist. Returns null if all went well. */
    @Nullable
    Rejection read(RowBuilder row) throws IOException {
        advance();
        for (int i = 0; i < conversions.length; i++) {
            try {
                conversions[i].apply(cursors[i], row);
            } catch (MalformedException e) {
                return new Rejection(
                        ReadOptions.printable(conversions[i].column().name()),
                        requireNonNull(e.getMessage()),
                        Arrays.toString(cursors));
            }
        }
        for (Field field : absent) {
            row.setNull(field);
        }
        return null;
    }

    long rounded() {
        return Arrays.stream(conversions).mapToLong(Conversion::rounded).sum();
    }

    private void advance() throws IOException {
        if (leftInGroup > 0) {
            for (ColumnCursor cursor : cursors) {
                cursor.next();
            }
        } else {
            RowGroup group;
            do {
                group = file.groups().get(nextGroup++);
            } while (group.getNum_rows() == 0);
            leftInGroup = group.getNum_rows();
            for (int i = 0; i < cursors.length; i++) {
                cursors[i] = new ColumnCursor(file, group, conversions[i].column(), codecs);
            }
        }
        leftInGroup--;
    }
}
