package dev.tailrace.operators;

import dev.tailrace.core.job.EventTime;
import dev.tailrace.core.row.DataType;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.Schema;
import dev.tailrace.core.row.TimestampField;
import dev.tailrace.operators.test.TestJob;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Rows for the tests of row-wise analytics, and ways to run them. */
final class Readings {
    static final int DELAY = 4;
    static final Schema SCHEMA = Schema.builder()
            .timestamp("ts")
            .string("device")
            .column("level", DataType.INT64.nullable())
            .string("note")
            .build();

    record Reading(long ts, String device, @Nullable Long level, String note) {
        List<@Nullable Object> with(@Nullable Object... more) {
            List<@Nullable Object> values = new ArrayList<>(Arrays.<@Nullable Object>asList(ts, device, level, note));
            values.addAll(Arrays.asList(more));
            return values;
        }
    }

    private Readings() {}

    /** Disordered, with gaps, late rows, ties, NULLs and exact duplicates. */
    static List<Reading> random(Random random) {
        List<String> devices = List.of("a", "a device with a long name", "c").subList(0, 1 + random.nextInt(3));
        List<String> notes = List.of("x", "a note that is long", "another long note");
        List<Reading> rows = new ArrayList<>();
        long now = -20;
        for (int i = 0; i < 60; i++) {
            now += random.nextInt(15) == 0 ? 20 : random.nextInt(2);
            rows.add(
                    (i > 2 && random.nextInt(6) == 0)
                            ? rows.get(i - 2)
                            : new Reading(
                                    now - random.nextInt(DELAY + 3),
                                    devices.get(random.nextInt(devices.size())),
                                    random.nextInt(5) == 0 ? null : Long.valueOf(random.nextInt(6)),
                                    notes.get(random.nextInt(3))));
        }
        return rows;
    }

    /** The watermark that each row meets. */
    static long[] watermarks(List<Reading> rows) {
        long[] marks = new long[rows.size()];
        marks[0] = Long.MIN_VALUE;
        for (int i = 1; i < marks.length; i++) {
            marks[i] = Math.max(marks[i - 1], rows.get(i - 1).ts() - DELAY);
        }
        return marks;
    }

    static List<Reading> onTimeInOrder(List<Reading> rows) {
        long[] marks = watermarks(rows);
        return IntStream.range(0, marks.length)
                .filter(i -> rows.get(i).ts() >= marks[i])
                .mapToObj(rows::get)
                .sorted(Comparator.comparingLong(Reading::ts))
                .toList();
    }

    static Pipeline pipeline(UnaryOperator<RowStream> steps) {
        Pipeline pipeline = Pipeline.named("readings");
        steps.apply(pipeline.input("in", SCHEMA, EventTime.of("ts").delay(Duration.ofNanos(DELAY))))
                .output("out");
        return pipeline;
    }

    /** Runs to the end, with restores now and then. */
    static TestJob run(Pipeline pipeline, List<Reading> rows, Random random) {
        TestJob job = TestJob.of(pipeline);
        for (Reading row : rows) {
            job.publish("in", row);
            if (random.nextInt(15) == 0) {
                job.restore();
            }
        }
        return job.finish();
    }

    static List<@Nullable Object> values(Row row) {
        List<@Nullable Object> values = new ArrayList<>();
        row.schema()
                .fields()
                .forEach(field -> values.add(
                        field instanceof TimestampField time ? Long.valueOf(row.get(time)) : row.getObject(field)));
        return values;
    }

    static List<List<@Nullable Object>> values(List<Row> rows) {
        return rows.stream().map(Readings::values).toList();
    }
}
