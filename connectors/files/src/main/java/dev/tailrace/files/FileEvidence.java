package dev.tailrace.files;

import dev.tailrace.core.row.Field;
import dev.tailrace.core.row.TimestampField;
import dev.tailrace.files.RecordFramer.Step;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;

/**
 * Settles a doubtful value by looking for one that is beyond doubt: in the record in hand and then, if the input is a
 * regular file, in a second pass over it. A stream cannot be read ahead without holding its rows back.
 */
final class FileEvidence implements Conventions.Evidence {
    /** Opens the same input again. */
    interface Reopener {
        Table open() throws IOException;
    }

    /** A comma-separated file may assume a decimal point, so it is not worth a whole second pass. */
    private static final long RECORDS_BEFORE_ASSUMING = 10_000;

    private final Table table;
    private final @Nullable Reopener reopener;
    private final NumberParser number = new NumberParser();
    private final TimeScanner time = new TimeScanner();

    FileEvidence(Table table, @Nullable Reopener reopener) {
        this.table = table;
        this.reopener = reopener;
    }

    @Override
    public char decimalMark(boolean mayAssume) {
        Character mark = search(mayAssume ? RECORDS_BEFORE_ASSUMING : Long.MAX_VALUE, this::provenMark);
        return mark != null ? mark : Conventions.UNKNOWN_MARK;
    }

    @Override
    public @Nullable DateOrder dateOrder() {
        return search(Long.MAX_VALUE, this::provenOrder);
    }

    private @Nullable Character provenMark(Field field, String text) {
        boolean numeric = switch (field.type().kind()) {
            case INT32, INT64, FLOAT64, DECIMAL -> true;
            case BOOLEAN, TIMESTAMP, STRING, BYTES -> false;
        };
        char mark = numeric ? Conventions.provenMark(text, number) : Conventions.UNKNOWN_MARK;
        return mark == Conventions.UNKNOWN_MARK ? null : mark;
    }

    private @Nullable DateOrder provenOrder(Field field, String text) {
        return field instanceof TimestampField && time.scan(text) ? time.date().provenOrder() : null;
    }

    private <T> @Nullable T search(long mostRecords, Witness<T> witness) {
        T found = search(table.records().cells(), witness);
        if (found != null || reopener == null) {
            return found;
        }
        try (Table again = reopener.open()) {
            RecordReader records = again.records();
            for (long i = 0; found == null && i < mostRecords && records.next(true) == Step.RECORD; i++) {
                // In a record of another width, the cells are not in their columns.
                if (records.cells().count() == table.records().cells().count()) {
                    found = search(records.cells(), witness);
                }
            }
            return found;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private <T> @Nullable T search(Cells cells, Witness<T> witness) {
        for (Binding binding : table.layout().bindings()) {
            T found = binding.cell() == Binding.NONE
                    ? null
                    : witness.proves(binding.field(), cells.label(binding.cell()));
            if (found != null) {
                return found;
            }
        }
        return null;
    }

    private interface Witness<T> {
        @Nullable
        T proves(Field field, String text);
    }
}
