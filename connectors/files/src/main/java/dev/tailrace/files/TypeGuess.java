package dev.tailrace.files;

import dev.tailrace.core.row.DataType;
import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The narrowest type that loses nothing of the values that one column has shown. */
final class TypeGuess {
    /** Well inside the range of a timestamp, whatever the zone. */
    private static final long MOST_DAYS_FROM_1970 = 106_749;

    final NumberGuess withPoint = new NumberGuess('.');
    final NumberGuess withComma = new NumberGuess(',');

    private final NumberParser number = new NumberParser();
    private final TimeScanner time = new TimeScanner();
    private final Set<DateOrder> orders;
    private final boolean orderGiven;
    private boolean anyValue;
    private boolean anyNull;
    /** Such as NA, which is NULL in any column but one of text. */
    private boolean anyWordForNull;

    private boolean booleans = true;
    private boolean text;

    TypeGuess(@Nullable DateOrder order) {
        orderGiven = order != null;
        orders = order != null ? EnumSet.of(order) : EnumSet.of(DateOrder.DMY, DateOrder.MDY);
    }

    void seeNull() {
        anyNull = true;
    }

    void seeText() {
        text = true;
    }

    void see(String value) {
        if (Keywords.isNull(value)) {
            anyWordForNull = true;
            return;
        }
        anyValue = true;
        booleans &= value.equalsIgnoreCase("true") || value.equalsIgnoreCase("false");
        withPoint.see(value);
        withComma.see(value);
        if (!orders.isEmpty()) {
            seeAsTime(value);
        }
    }

    DataType type(char mark) {
        DataType type = text || !anyValue
                ? DataType.STRING
                : booleans
                        ? DataType.BOOLEAN
                        : !orders.isEmpty() ? DataType.TIMESTAMP : (mark == ',' ? withComma : withPoint).type();
        return anyNull || (anyWordForNull && !type.equals(DataType.STRING)) ? type.nullable() : type;
    }

    /** 20240315 may be a number and 1.2.34 a version, so neither is taken for a date. */
    private void seeAsTime(String value) {
        if (!time.scan(value)
                || time.clock().finerThanNanos()
                || number.parse(value, '.')
                || (time.date().form() == DateScanner.Form.SHORT_YEAR && time.wasDateAlone() && !orderGiven)) {
            orders.clear();
            return;
        }
        orders.removeIf(order -> {
            long day = time.date().epochDay(order);
            return day < -MOST_DAYS_FROM_1970 || day > MOST_DAYS_FROM_1970;
        });
    }
}
