package dev.tailrace.feeds;

import dev.tailrace.core.io.Format;
import dev.tailrace.core.io.MalformedException;
import dev.tailrace.core.io.Split;
import dev.tailrace.core.row.Field;
import dev.tailrace.core.row.Float64Field;
import dev.tailrace.core.row.RowBuilder;
import dev.tailrace.core.row.Schema;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Turns a FIX message into rows. It fills all of them before it emits any. */
final class FixDecoder implements Format.Decoder {
    private static final int MAX_ENTRIES = 10_000;
    private static final int MSG_TYPE = 35;
    private static final int SECURITY_ID = 48;
    private static final int SYMBOL = 55;
    private static final int MD_UPDATE_ACTION = 279;
    private static final int MD_ENTRY_REF_ID = 280;

    private final Schema schema;
    private final Field[] columns;
    private final int[][] tags;
    private final byte[][] types;
    private final int group;
    private final FixFrame frame = new FixFrame();
    private final FixValue value = new FixValue();
    private final FixFields field;
    private final FixScope head;
    private final FixScope entry;
    private final FixScope instrument;
    private final List<RowBuilder> rows = new ArrayList<>();
    private int filled;

    FixDecoder(FixFormat format, Schema schema) {
        this.schema = schema;
        columns = schema.fields().toArray(Field[]::new);
        tags = schema.fields().stream().map(column -> tagsOf(column, format)).toArray(int[][]::new);
        types = format.types.stream()
                .map(type -> type.getBytes(StandardCharsets.ISO_8859_1))
                .toArray(byte[][]::new);
        group = format.group;
        field = new FixFields(format.dataFields);
        IntStream own =
                group == 0 ? IntStream.empty() : IntStream.of(SECURITY_ID, SYMBOL, MD_UPDATE_ACTION, MD_ENTRY_REF_ID);
        int[] wanted = IntStream.concat(Stream.of(tags).flatMapToInt(IntStream::of), own)
                .distinct()
                .toArray();
        head = new FixScope(wanted);
        entry = new FixScope(wanted);
        instrument = new FixScope(wanted);
    }

    private static int[] tagsOf(Field column, FixFormat format) {
        List<Integer> tags = format.columns.get(column.name());
        if (tags == null) {
            throw new IllegalArgumentException(
                    "No tag fills column '%s'. Give it one with column(name, tag), or use one of: %s."
                            .formatted(column.name(), String.join(", ", format.columns.keySet())));
        }
        if (column instanceof Float64Field) {
            throw new IllegalArgumentException(
                    "Column '%s' is float64, but FIX numbers are exact. Declare a decimal.".formatted(column.name()));
        }
        return tags.stream().mapToInt(Integer::intValue).toArray();
    }

    @Override
    public void decode(byte[] message, int offset, int length, Split out) throws MalformedException {
        int end = offset + length;
        int start = offset;
        while (start < end && !FixFrame.begins(message, start, end)) {
            start++;
        }
        if (start == end || !FixFrame.isPrefix(message, offset, start)) {
            throw new MalformedException("It does not begin with 8=FIX, or with a log's prefix and then that.");
        }
        for (int at = start + frame.measure(message, start, end, true); at < end; at++) {
            if (!FixFrame.isLineEnd(message[at])) {
                throw new MalformedException("Bytes follow the CheckSum (10). Give one message at a time.");
            }
        }
        frame.verify(message);
        decode(frame, out);
    }

    /** Returns false if the message is of a type that gives no rows. */
    boolean decode(FixFrame message, Split out) throws MalformedException {
        field.start(message);
        head.clear();
        entry.clear();
        filled = 0;
        for (int i = 0; i < 3 && field.next(); i++) {
            head.take(field);
        }
        if (field.tag != MSG_TYPE) {
            throw new MalformedException("The third field is not MsgType (35).");
        }
        if (!isWanted(message.bytes)) {
            return false;
        }
        while (field.next() && field.tag != group) {
            head.take(field);
        }
        if (group == 0) {
            fill(message.bytes);
        } else {
            readGroup(message.bytes);
        }
        for (int i = 0; i < filled; i++) {
            out.emit(rows.get(i));
        }
        return true;
    }

    private boolean isWanted(byte[] bytes) {
        for (byte[] type : types) {
            if (Arrays.equals(type, 0, type.length, bytes, field.from, field.to)) {
                return true;
            }
        }
        return types.length == 0;
    }

    /** The group's first tag starts each entry. An empty group gives one row, since an empty snapshot is news too. */
    private void readGroup(byte[] bytes) throws MalformedException {
        if (field.tag != group) {
            throw new MalformedException("The message has no tag %d to count its entries.".formatted(group));
        }
        int declared = field.count();
        if (declared > MAX_ENTRIES) {
            throw new MalformedException(
                    "Tag %d counts %d entries, over the limit of %d.".formatted(group, declared, MAX_ENTRIES));
        }
        head.take(field);
        instrument.clear();
        int first = 0;
        int found = 0;
        while (field.next()) {
            if (declared > 0 && (found == 0 || field.tag == first)) {
                first = field.tag;
                if (found > 0 && found < declared) {
                    endEntry(bytes);
                }
                found++;
                entry.clear();
            }
            entry.take(field);
        }
        if (found != declared) {
            throw new MalformedException(
                    "Tag %d counts %d entries, but there are %d.".formatted(group, declared, found));
        }
        endEntry(bytes);
    }

    /** In an incremental refresh, a new entry that names no instrument is for that of the entry before it. */
    private void endEntry(byte[] bytes) throws MalformedException {
        boolean isNew = entry.has(MD_UPDATE_ACTION) && bytes[entry.from(MD_UPDATE_ACTION)] == '0';
        if (isNew && !entry.has(SYMBOL) && !entry.has(SECURITY_ID) && !entry.has(MD_ENTRY_REF_ID)) {
            entry.copy(SYMBOL, instrument);
            entry.copy(SECURITY_ID, instrument);
        }
        instrument.copy(SYMBOL, entry);
        instrument.copy(SECURITY_ID, entry);
        fill(bytes);
    }

    private void fill(byte[] bytes) throws MalformedException {
        if (filled == rows.size()) {
            rows.add(schema.newRow());
        }
        RowBuilder row = rows.get(filled++).clear();
        for (int i = 0; i < columns.length; i++) {
            fill(row, columns[i], tags[i], bytes);
        }
    }

    private void fill(RowBuilder row, Field column, int[] choices, byte[] bytes) throws MalformedException {
        for (int tag : choices) {
            FixScope scope = entry.has(tag) ? entry : head;
            if (scope.has(tag)) {
                value.set(row, column, tag, bytes, scope.from(tag), scope.to(tag));
                return;
            }
        }
        if (!column.type().isNullable()) {
            throw new MalformedException("There is no tag %d for column '%s'. Declare it nullable, or name another tag."
                    .formatted(choices[0], column.name()));
        }
        row.setNull(column);
    }
}
