package dev.tailrace.files;

import dev.tailrace.core.io.SourceContext;
import dev.tailrace.core.row.BooleanField;
import dev.tailrace.core.row.Field;
import dev.tailrace.core.row.Int32Field;
import dev.tailrace.core.row.Int64Field;
import dev.tailrace.core.row.RowBuilder;
import dev.tailrace.core.row.Schema;
import dev.tailrace.core.row.StringField;
import dev.tailrace.core.row.TimestampField;

/**
 * The position of a CSV source: its last record, and all that the records so far have settled. With that, reading goes
 * on as it would have, and the earlier records need not be read again.
 */
final class Bookmark {
    final RowBuilder row;

    final Int64Field records;
    /** Where the last record starts, in bytes of the unpacked text. */
    final Int64Field offset;

    final Int64Field line;
    final Int32Field length;

    final Int32Field width;
    final Int32Field decimalMark;
    final StringField dateOrder;
    final StringField charset;

    final Int64Field rows;
    final Int64Field roundedValues;
    final StringField firstRounded;

    private final Schema schema;

    Bookmark(SourceContext context) {
        Schema.Builder columns = Schema.builder()
                .int64("records")
                .int64("offset")
                .int64("line")
                .int32("length")
                .int32("width")
                .int32("decimal_mark")
                .string("date_order")
                .string("charset")
                .int64("rows")
                .int64("rounded_values")
                .string("first_rounded");
        for (Field field : context.schema().fields()) {
            if (field instanceof TimestampField) {
                columns.bool(unitColumn(field));
            }
        }
        schema = columns.build();
        row = context.position(schema);
        records = schema.int64Field("records");
        offset = schema.int64Field("offset");
        line = schema.int64Field("line");
        length = schema.int32Field("length");
        width = schema.int32Field("width");
        decimalMark = schema.int32Field("decimal_mark");
        dateOrder = schema.stringField("date_order");
        charset = schema.stringField("charset");
        rows = schema.int64Field("rows");
        roundedValues = schema.int64Field("rounded_values");
        firstRounded = schema.stringField("first_rounded");
    }

    /** Whether a count in this column of times has shown its unit. */
    BooleanField unitWasEvident(Field time) {
        return schema.booleanField(unitColumn(time));
    }

    private static String unitColumn(Field time) {
        return "unit_of_" + time.name();
    }
}
