package dev.tailrace.files;

import dev.tailrace.files.CsvSource.Option;
import org.jspecify.annotations.Nullable;

/**
 * How one file writes its numbers and dates. Each convention comes from an option, or else from the first value that
 * can be read in only one way, and then holds for the whole file.
 */
final class Conventions {
    /** The values that have not been read yet. */
    interface Evidence {
        /**
         * The decimal mark that some number proves, or {@link #UNKNOWN_MARK}.
         *
         * @param mayAssume whether the caller has a default, so that a short search is enough
         */
        char decimalMark(boolean mayAssume);

        @Nullable
        DateOrder dateOrder();
    }

    static final char UNKNOWN_MARK = 0;

    private final Evidence evidence;
    private final Messages messages;
    private final boolean commaSeparated;
    private char mark;
    private @Nullable DateOrder order;

    Conventions(ReadOptions options, char separator, Evidence evidence) {
        this.evidence = evidence;
        messages = options.messages();
        commaSeparated = separator == ',';
        mark = options.decimalMark();
        order = options.dateOrder();
    }

    /** Forgets what earlier dates have shown, for messages, which must each stand alone. */
    void resetOrder(@Nullable DateOrder given) {
        order = given;
    }

    void save(Bookmark to) {
        to.row.set(to.decimalMark, (int) mark).set(to.dateOrder, order == null ? "" : order.name());
    }

    void restore(Bookmark from) {
        String savedOrder = from.row.getString(from.dateOrder);
        mark = (char) from.row.get(from.decimalMark);
        order = savedOrder.isEmpty() ? null : DateOrder.valueOf(savedOrder);
    }

    /** The decimal mark, or {@link #UNKNOWN_MARK} while no number has needed one. */
    char mark() {
        return mark;
    }

    /** The one mark with which the text is a number, if there is just one. */
    static char provenMark(CharSequence text, NumberParser number) {
        boolean withPoint = number.parse(text, '.');
        boolean withComma = number.parse(text, ',');
        return withPoint == withComma ? UNKNOWN_MARK : withPoint ? '.' : ',';
    }

    /** Says whether the text is a number in this file, and leaves its value in the parser. */
    boolean parse(CharSequence text, NumberParser number) throws BadValue {
        if (mark == UNKNOWN_MARK) {
            if (number.parse(text, '.') && !number.punctuated()) {
                return true;
            }
            if (!number.parse(text, '.') && !number.parse(text, ',')) {
                return false;
            }
            mark = findMark(text, number);
        }
        if (number.parse(text, mark)) {
            return true;
        }
        if (number.parse(text, mark == '.' ? ',' : '.')) {
            throw new BadValue(
                    "is not a number with the decimal %s that this file is read with. Correct it, or give %s."
                            .formatted(mark == '.' ? "point" : "comma", messages.name(Option.DECIMAL_MARK)));
        }
        return false;
    }

    DateOrder orderOf(DateScanner date) throws BadValue {
        if (order == null && date.form() == DateScanner.Form.YEAR_LAST) {
            order = date.isAmbiguous() ? evidence.dateOrder() : date.provenOrder();
        }
        if (order == null && date.isAmbiguous()) {
            throw BadValue.needingOption("can be read as more than one date. Say which part comes first with "
                    + messages.name(Option.DATE_ORDER) + ".");
        }
        // With none known by now, every order gives the same answer.
        return order != null ? order : DateOrder.DMY;
    }

    private char findMark(CharSequence text, NumberParser number) throws BadValue {
        // Those who write decimal commas separate their cells with something else.
        boolean mayAssumePoint = commaSeparated && text.toString().contains(".");
        char found = provenMark(text, number);
        if (found == UNKNOWN_MARK) {
            found = evidence.decimalMark(mayAssumePoint);
        }
        if (found != UNKNOWN_MARK) {
            return found;
        }
        if (mayAssumePoint) {
            return '.';
        }
        throw BadValue.needingOption("can be read with a decimal mark or with a separator of thousands. Say which with "
                + messages.name(Option.DECIMAL_MARK) + ".");
    }
}
