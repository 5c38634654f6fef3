package dev.tailrace.operators.internal.book;

import dev.tailrace.core.internal.row.Rows;
import dev.tailrace.core.internal.words.Cell;
import dev.tailrace.core.internal.words.Decimals;
import dev.tailrace.core.row.DataType;
import dev.tailrace.core.row.Schema;
import dev.tailrace.operators.internal.expr.Bound;
import dev.tailrace.operators.internal.expr.Types;
import org.jspecify.annotations.Nullable;

/**
 * Where an event holds what a book reads.
 *
 * @param action gives one of the actions below, or {@link #UNKNOWN}
 * @param side gives {@link #BID}, {@link #ASK} or {@link #UNKNOWN}
 * @param sizeType that of a level's total
 * @param mostSize the greatest total of that type
 */
public record EventColumns(
        Bound action,
        Bound side,
        Cell id,
        @Nullable Cell newId,
        Cell price,
        Cell size,
        DataType priceType,
        DataType sizeType,
        long mostSize) {
    public static final int UNKNOWN = -1;

    public static final int BID = 0;
    public static final int ASK = 1;

    public static final int ADD = 0;
    public static final int CANCEL = 1;
    public static final int DELETE = 2;
    public static final int REPLACE = 3;
    public static final int EXECUTE = 4;
    public static final int CLEAR = 5;
    public static final int IGNORE = 6;

    public static EventColumns of(
            Schema event, Bound action, Bound side, String id, @Nullable String newId, String price, String size) {
        boolean textId = isTextId(event, id);
        if (newId != null && isTextId(event, newId) != textId) {
            throw new IllegalArgumentException("The ids '%s' and '%s' are %s and %s. Cast one to the other's type."
                    .formatted(
                            id,
                            newId,
                            event.field(id).type(),
                            event.field(newId).type()));
        }
        DataType sizeType = oneWord(event, size);
        boolean whole = Types.isInteger(sizeType);
        return new EventColumns(
                action,
                side,
                Rows.cell(event, id),
                newId == null ? null : Rows.cell(event, newId),
                Rows.cell(event, price),
                Rows.cell(event, size),
                oneWord(event, price),
                whole ? DataType.INT64 : DataType.decimal(Decimals.NARROW_DIGITS, sizeType.scale()),
                whole ? Long.MAX_VALUE : 999_999_999_999_999_999L);
    }

    private static boolean isTextId(Schema event, String column) {
        DataType type = event.field(column).type();
        if (!Types.isText(type) && !Types.isInteger(type)) {
            throw new IllegalArgumentException(
                    "The order id '%s' is %s. Cast it to an integer or a string.".formatted(column, type));
        }
        return Types.isText(type);
    }

    private static DataType oneWord(Schema event, String column) {
        DataType type = event.field(column).type();
        if (!Types.isExact(type) || Types.isWide(type)) {
            throw new IllegalArgumentException(
                    "A book needs exact prices and sizes, and '%s' is %s. Cast it to a decimal of up to 18 digits."
                            .formatted(column, type));
        }
        return type.notNull();
    }
}
