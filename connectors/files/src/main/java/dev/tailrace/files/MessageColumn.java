package dev.tailrace.files;

import static java.util.Objects.requireNonNull;

import dev.tailrace.core.io.MalformedException;
import dev.tailrace.core.row.Field;
import dev.tailrace.core.row.RowBuilder;
import dev.tailrace.core.row.StringField;
import org.jspecify.annotations.Nullable;

/** Sets one column from its text in a message, with the parsers that read files. */
final class MessageColumn {
    private final String label;
    private final Conventions conventions;
    private final ValueReader reader;
    private final @Nullable DateOrder dateOrder;
    private final boolean doubtsCommas;
    private final NumberParser number = new NumberParser();

    /** @param label what a reason calls the value's place */
    MessageColumn(Field field, String label, Spelling spelling) {
        this.label = label;
        ReadOptions options = spelling.asOptions();
        conventions = new Conventions(options, ',', new NoEvidence());
        reader = new ValueReader(field, options, conventions);
        dateOrder = spelling.dateOrder();
        doubtsCommas = spelling.decimalMark() == Conventions.UNKNOWN_MARK && !(field instanceof StringField);
    }

    /** Says whether the value was rounded. */
    boolean read(CharSequence text, RowBuilder row) throws MalformedException {
        if (doubtsCommas && hasComma(text) && number.parse(text, '.') && number.parse(text, ',')) {
            throw refusal(
                    text,
                    "can be read with a decimal comma or with a separator of thousands. Say which with decimalMark(...).");
        }
        try {
            conventions.resetOrder(dateOrder);
            reader.read(text, row);
            return reader.rounded();
        } catch (BadValue bad) {
            throw refusal(text, requireNonNull(bad.getMessage()));
        }
    }

    MalformedException refusal(CharSequence text, String problem) {
        return new MalformedException("%s: %s %s".formatted(label, Messages.quote(text), problem));
    }

    private static boolean hasComma(CharSequence text) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) == ',') {
                return true;
            }
        }
        return false;
    }

    private static final class NoEvidence implements Conventions.Evidence {
        @Override
        public char decimalMark(boolean mayAssume) {
            return Conventions.UNKNOWN_MARK;
        }

        @Override
        public @Nullable DateOrder dateOrder() {
            return null;
        }
    }
}
