package dev.tailrace.operators.internal.join;

import dev.tailrace.core.internal.plan.Shape;
import dev.tailrace.core.internal.row.Rows;
import dev.tailrace.core.internal.time.Durations;
import dev.tailrace.core.internal.time.Times;
import dev.tailrace.core.internal.words.Words;
import dev.tailrace.core.row.DataType;
import dev.tailrace.core.row.Row;
import java.time.Duration;

/** Which times of the other side a row can match. Input 0 is the left. */
public sealed interface Reach {
    /** The time that a row is filed under and its results have. */
    long timeOf(int input, Row row);

    /** The earliest time of the other side that this one matches. */
    long from(int input, long time);

    /** The latest. */
    long to(int input, long time);

    /** The watermark at which no more matches can come. */
    long deadline(int input, long time);

    boolean isLate(long time, long watermark);

    /** The watermark that may be passed on while a row with this deadline has yet to leave. */
    long hold(int input, long deadline);

    /**
     * The right time is the left time plus something in a closed range of nanoseconds.
     *
     * @param lower the least
     * @param upper the most
     */
    record Interval(long lower, long upper) implements Reach {
        @Override
        public long timeOf(int input, Row row) {
            return Words.eventTime(row);
        }

        @Override
        public long from(int input, long time) {
            return shift(time, input == 0 ? lower : -upper);
        }

        @Override
        public long to(int input, long time) {
            return shift(time, ahead(input));
        }

        @Override
        public long deadline(int input, long time) {
            return Times.plus(to(input, time), 1);
        }

        @Override
        public boolean isLate(long time, long watermark) {
            return time < watermark;
        }

        @Override
        public long hold(int input, long deadline) {
            return shift(deadline - 1, -ahead(input));
        }

        @Override
        public String toString() {
            return "with the right time from %s to %s after the left".formatted(format(lower), format(upper));
        }

        private long ahead(int input) {
            return input == 0 ? upper : -lower;
        }

        private static long shift(long time, long nanos) {
            return nanos < 0 ? Times.minus(time, -nanos) : Times.plus(time, nanos);
        }

        private static String format(long nanos) {
            return (nanos < 0 ? "-" : "") + Durations.format(Duration.ofNanos(Math.abs(nanos)));
        }
    }

    /**
     * Both rows are in one window, whose end is among the keys. Results have the window's last instant, as an aggregate's do.
     *
     * @param column the left name of that key
     * @param left its word in a left row
     * @param right its word in a right row
     * @param unit the nanoseconds in one step of the result's event time
     */
    record SameWindow(String column, int left, int right, long unit) implements Reach {
        public static SameWindow of(Pairing pairing, String column) {
            int index = pairing.leftKey().columns().indexOf(column);
            if (index < 0) {
                throw new IllegalArgumentException(
                        "The end of the window, '%s', must be one of the join's keys, which are %s. Add it to them."
                                .formatted(column, pairing.leftKey().columns()));
            }
            long unit = Math.min(pairing.left().timeUnit(), pairing.right().timeUnit());
            return new SameWindow(
                    column,
                    word(pairing.left(), column),
                    word(pairing.right(), pairing.rightKey().columns().get(index)),
                    unit);
        }

        private static int word(Shape side, String column) {
            DataType type = side.schema().field(column).type();
            if (type.kind() != DataType.Kind.TIMESTAMP || type.isNullable()) {
                throw new IllegalArgumentException(
                        "The end of the window is column '%s', which is %s. Use a timestamp that is not nullable."
                                .formatted(column, type));
            }
            return Rows.cell(side.schema(), column).offset();
        }

        @Override
        public long timeOf(int input, Row row) {
            return Times.minus(Words.get(row, input == 0 ? left : right), unit);
        }

        @Override
        public long from(int input, long time) {
            return time;
        }

        @Override
        public long to(int input, long time) {
            return time;
        }

        @Override
        public long deadline(int input, long time) {
            return Times.plus(time, unit);
        }

        @Override
        public boolean isLate(long time, long watermark) {
            return deadline(0, time) <= watermark;
        }

        /** A window's rows leave ahead of the watermark that ends it, so none is held. */
        @Override
        public long hold(int input, long deadline) {
            return Times.END;
        }

        @Override
        public String toString() {
            return "within the window that ends at " + column;
        }
    }
}
