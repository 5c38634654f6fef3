package dev.tailrace.files;

import com.fasterxml.jackson.core.JsonToken;
import dev.tailrace.core.io.MalformedException;
import dev.tailrace.core.row.BytesField;
import dev.tailrace.core.row.Field;
import dev.tailrace.core.row.RowBuilder;
import dev.tailrace.core.row.StringField;

/** Sets one column from the value at its path. */
final class JsonColumn {
    private final Field field;
    private final JsonPath path;
    private final int slot;
    private final boolean inElement;
    private final MessageColumn fromString;
    private final MessageColumn fromNumber;
    private boolean everFound;

    JsonColumn(Field field, JsonPath path, int slot, Spelling spelling) {
        this.field = field;
        this.path = path;
        this.slot = slot;
        inElement = path.unnests();
        String label = "path " + Messages.quote(path.text());
        fromString = new MessageColumn(field, label, spelling);
        fromNumber = new MessageColumn(field, label, spelling.withDecimalMark('.'));
    }

    /** Whether any message has had the path, if only with a null. */
    boolean everFound() {
        return everFound;
    }

    String absence(int rows, String where) {
        return "Path %s is in none of the first %d rows read from %s, so column '%s' is NULL in them. Check the path and its letter case."
                .formatted(Messages.quote(path.text()), rows, where, field.name());
    }

    /** Says whether the value was rounded. */
    boolean read(JsonValues values, int element, RowBuilder row) throws MalformedException {
        int group = inElement ? element : 0;
        JsonToken kind = values.kind(group, slot);
        everFound |= kind != null;
        if (kind == null || kind == JsonToken.VALUE_NULL) {
            if (!field.type().isNullable()) {
                throw missing(kind == null);
            }
            row.setNull(field);
            return false;
        }
        CharWindow text = values.text(group, slot);
        if (field instanceof StringField string) {
            setString(string, text, row);
            return false;
        }
        if (field instanceof BytesField bytes && text.isEmpty()) {
            row.set(bytes, new byte[0]);
            return false;
        }
        return kind.isNumeric() ? fromNumber.read(text, row) : fromString.read(text.strip(), row);
    }

    private void setString(StringField string, CharWindow text, RowBuilder row) throws MalformedException {
        try {
            row.set(string, text);
        } catch (IllegalArgumentException e) {
            throw fromString.refusal(text, "has half of a surrogate pair, so it is not Unicode. Correct it.");
        }
    }

    private MalformedException missing(boolean absent) {
        return new MalformedException((absent
                        ? "path %s is not in the message, but column '%s' needs a value. Check the path and its letter case, declare the column nullable, or choose messages with keep(...)."
                        : "path %s is null, but column '%s' needs a value. Declare it nullable.")
                .formatted(Messages.quote(path.text()), field.name()));
    }
}
