package dev.tailrace.operators;

import dev.tailrace.core.row.BooleanField;
import dev.tailrace.core.row.Int32Field;
import dev.tailrace.core.row.Int64Field;
import dev.tailrace.core.row.RowBuilder;
import dev.tailrace.core.row.Schema;
import dev.tailrace.core.row.StringField;

/** Aggregates as a user would write them. */
final class UserAggregates {
    static final Schema NUMBER = Schema.builder().int32("n").build();
    static final Schema TOTAL = Schema.builder().int64("total").build();

    private static final Int32Field N = NUMBER.int32Field("n");
    private static final Int64Field SUM = TOTAL.int64Field("total");
    private static final Schema TEXT = Schema.builder().string("text").build();
    private static final StringField VALUE = TEXT.stringField("text");
    private static final Schema ENDS =
            Schema.builder().string("shortest").bool("any").string("longest").build();
    private static final StringField SHORTEST = ENDS.stringField("shortest");
    private static final BooleanField ANY = ENDS.booleanField("any");
    private static final StringField LONGEST = ENDS.stringField("longest");

    private UserAggregates() {}

    static UserAggregate cubes() {
        return UserAggregate.builder("cubes", NUMBER, TOTAL, TOTAL)
                .add((total, in) -> total.set(SUM, total.get(SUM) + cube(in.get(N))))
                .retract((total, in) -> total.set(SUM, total.get(SUM) - cube(in.get(N))))
                .merge((total, other) -> total.set(SUM, total.get(SUM) + other.get(SUM)))
                .result((total, out) -> out.set(SUM, total.get(SUM)))
                .build();
    }

    static long cube(long n) {
        return n * n * n;
    }

    /** The first of the shortest texts, followed by the first of the longest. It cannot retract. */
    static UserAggregate ends() {
        return UserAggregate.builder("ends", TEXT, ENDS, TEXT)
                .add((ends, in) -> take(ends, in.get(VALUE)))
                .merge((ends, other) -> {
                    take(ends, other.get(SHORTEST));
                    take(ends, other.get(LONGEST));
                })
                .result((ends, out) -> out.set(VALUE, ends.getString(SHORTEST) + ends.getString(LONGEST)))
                .build();
    }

    private static void take(RowBuilder ends, CharSequence text) {
        if (!ends.get(ANY) || text.length() < ends.get(SHORTEST).length()) {
            ends.set(SHORTEST, text);
        }
        if (text.length() > ends.get(LONGEST).length()) {
            ends.set(LONGEST, text);
        }
        ends.set(ANY, true);
    }
}
