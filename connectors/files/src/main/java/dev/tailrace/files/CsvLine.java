package dev.tailrace.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tailrace.core.io.Format;
import dev.tailrace.core.row.Field;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.Schema;
import dev.tailrace.core.row.StringField;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.CodingErrorAction;
import java.util.Set;

/** Writes the rows of one schema as records of RFC 4180, into buffers that it keeps. */
final class CsvLine implements Format.Encoder {
    /** The options of a {@link CsvSinkBuilder} that shape a record. */
    record Style(char separator, boolean neutralisesFormulas, Set<String> fixedScale) implements Encoding.Syntax {
        @Override
        public Format.Encoder encoder(Schema schema) {
            fixedScale.forEach(schema::decimalField);
            return new CsvLine(schema, this);
        }

        @Override
        public ByteBuffer header(Schema schema) {
            return new CsvLine(schema, this).names();
        }
    }

    private static final String FORMULA_STARTS = "=+-@\t\r\n";

    private final Style style;
    private final Field[] fields;
    private final boolean[] fixedScale;
    private final CellText values = new CellText();
    private final NumberParser number = new NumberParser();
    private final StringBuilder cell = new StringBuilder();
    private final StringBuilder line = new StringBuilder();
    private final CharsetEncoder utf8 = UTF_8.newEncoder().onMalformedInput(CodingErrorAction.REPLACE);
    private CharBuffer chars = CharBuffer.allocate(0);
    private ByteBuffer bytes = ByteBuffer.allocate(0);

    private CsvLine(Schema schema, Style style) {
        this.style = style;
        fields = schema.fields().toArray(Field[]::new);
        fixedScale = new boolean[fields.length];
        for (Field field : fields) {
            fixedScale[field.index()] = style.fixedScale().contains(field.name());
        }
    }

    @Override
    public ByteBuffer encode(Row row) {
        line.setLength(0);
        for (int i = 0; i < fields.length; i++) {
            values.append(row, fields[i], fixedScale[i], cell);
            endCell(i, fields[i] instanceof StringField);
        }
        return encoded();
    }

    private ByteBuffer names() {
        for (int i = 0; i < fields.length; i++) {
            cell.append(fields[i].name());
            endCell(i, true);
        }
        return encoded();
    }

    private void endCell(int index, boolean text) {
        if (index > 0) {
            line.append(style.separator());
        }
        if (text && style.neutralisesFormulas() && isFormula()) {
            cell.insert(0, '\''); // A spreadsheet then shows the cell instead of running it.
        }
        if (needsQuotes(index)) {
            line.append('"');
            for (int i = 0; i < cell.length(); i++) {
                if (cell.charAt(i) == '"') {
                    line.append('"');
                }
                line.append(cell.charAt(i));
            }
            line.append('"');
        } else {
            line.append(cell);
        }
        cell.setLength(0);
    }

    /** Some spreadsheets ignore leading spaces. */
    private boolean isFormula() {
        int first = 0;
        while (first < cell.length() && cell.charAt(first) == ' ') {
            first++;
        }
        return first < cell.length() && FORMULA_STARTS.indexOf(cell.charAt(first)) >= 0 && !number.parse(cell, '.');
    }

    private boolean needsQuotes(int index) {
        for (int i = 0; i < cell.length(); i++) {
            char next = cell.charAt(i);
            boolean looksLikeAComment = next == '#' && index == 0 && i == 0;
            if (next == style.separator() || next == '"' || next == '\n' || next == '\r' || looksLikeAComment) {
                return true;
            }
        }
        return false;
    }

    private ByteBuffer encoded() {
        if (chars.capacity() < line.length()) {
            chars = CharBuffer.allocate(2 * line.length());
            bytes = ByteBuffer.allocate(3 * chars.capacity());
        }
        line.getChars(0, line.length(), chars.array(), 0);
        utf8.reset().encode(chars.clear().limit(line.length()), bytes.clear(), true);
        return bytes.flip();
    }
}
