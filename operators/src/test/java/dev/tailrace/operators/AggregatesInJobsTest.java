package dev.tailrace.operators;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.core.internal.words.Words;
import dev.tailrace.core.job.EventTime;
import dev.tailrace.core.row.DataType;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.Schema;
import dev.tailrace.operators.BatchAnswers.Question;
import dev.tailrace.operators.test.TestJob;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds every aggregate at once to a batch answer, in the operators that retract and merge, with a restore after each step. */
class AggregatesInJobsTest {
    private static final int STEPS = 30;
    private static final int TIMES = 24;
    private static final long MICRO = 1000;
    private static final EventTime TIME = EventTime.of("ts").unordered();

    private final Samples samples = new Samples(20);
    private final Pipeline pipeline = Pipeline.named("aggregates");
    private final List<Row> live = new ArrayList<>();

    static Stream<DataType> types() {
        return Stream.of(DataType.STRING, DataType.FLOAT64.nullable(), DataType.decimal(30, 4));
    }

    @ParameterizedTest
    @MethodSource("types")
    void aRunningAggregateFollowsAChangelog(DataType type) {
        List<Question> questions = BatchAnswers.of(type, true, true);
        pipeline.input("in", schema(type), TIME)
                .asChangelog()
                .groupBy("key")
                .aggregate(BatchAnswers.named(questions))
                .output("out");

        try (TestJob job = TestJob.of(pipeline).restoringAfterEveryStep()) {
            for (int step = 0; step < STEPS; step++) {
                change(job, type, step);
                List<Row> table = job.table("out");
                assertThat(table).hasSize((int) live.stream()
                        .map(row -> row.getObject("key"))
                        .distinct()
                        .count());
                table.forEach(result -> check(questions, result, rowsOfKey(result)));
            }
            live.forEach(row -> job.step("in", in -> in.delete(Computed.fill(in.newRow(), row))));
            job.expectTable("out").expectNoState();
        }
    }

    @ParameterizedTest
    @MethodSource("types")
    void slidingWindowsMergeSlicesThatHaveRetracted(DataType type) {
        List<Question> questions = BatchAnswers.of(type, true, true);
        pipeline.input("in", schema(type), TIME)
                .asChangelog()
                .groupBy("key")
                .window(Windows.sliding(Duration.ofNanos(12 * MICRO), Duration.ofNanos(3 * MICRO)))
                .aggregate(BatchAnswers.named(questions))
                .output("out");

        try (TestJob job = TestJob.of(pipeline).restoringAfterEveryStep()) {
            for (int step = 0; step < STEPS; step++) {
                change(job, type, step);
            }
            assertThat(checkWindows(job, questions)).isEqualTo(4 * live.size());
        }
    }

    @ParameterizedTest
    @MethodSource("types")
    void sessionsMergeWhatTheyKeep(DataType type) {
        List<Question> questions = BatchAnswers.of(type, true, false);
        pipeline.input("in", schema(type), TIME)
                .groupBy("key")
                .window(Windows.sessions(Duration.ofNanos(3 * MICRO)))
                .aggregate(BatchAnswers.named(questions))
                .output("out");

        try (TestJob job = TestJob.of(pipeline).restoringAfterEveryStep()) {
            for (int step = 0; step < STEPS; step++) {
                Object value = samples.value(type);
                // Sums of float64 are rounded as they go here, so they get tame values. Texts differ in length,
                // since ends() would break a tie by the order of merging.
                if (value instanceof Double) {
                    value = samples.random.nextInt(99) / 8.0;
                } else if (value instanceof String) {
                    value = Character.toString('a' + step % 26).repeat(step * 7 % STEPS);
                }
                Row row = row(type, value, step);
                live.add(row);
                job.publish("in", Computed.fill(job.newRow("in"), row));
            }
            assertThat(checkWindows(job, questions)).isEqualTo(live.size());
        }
    }

    private void change(TestJob job, DataType type, int step) {
        Row fresh = row(type, samples.value(type), step);
        int choice = live.isEmpty() ? 0 : samples.random.nextInt(5);
        if (choice < 3) {
            job.publish("in", Computed.fill(job.newRow("in"), fresh));
            live.add(fresh);
            return;
        }
        Row old = live.remove(samples.random.nextInt(live.size()));
        if (choice == 3) {
            job.step("in", in -> in.delete(Computed.fill(in.newRow(), old)));
        } else {
            job.step(
                    "in",
                    in -> in.update(Computed.fill(old.schema().newRow(), old), Computed.fill(in.newRow(), fresh)));
            live.add(fresh);
        }
    }

    /** Closes the windows a few at a time, and returns how many rows they held in all. */
    private int checkWindows(TestJob job, List<Question> questions) {
        for (int time = 0; time <= 2 * TIMES; time += 4) {
            job.watermark(time * MICRO);
        }
        job.expectNoState();
        int held = 0;
        for (Row result : job.table("out")) {
            long start = ChronoUnit.NANOS.between(Instant.EPOCH, (Instant) result.getObject("window_start"));
            long end = ChronoUnit.NANOS.between(Instant.EPOCH, (Instant) result.getObject("window_end"));
            List<Row> rows = rowsOfKey(result).stream()
                    .filter(row -> Words.eventTime(row) >= start && Words.eventTime(row) < end)
                    .toList();
            check(questions, result, rows);
            held += rows.size();
        }
        return held;
    }

    private static void check(List<Question> questions, Row result, List<Row> rows) {
        for (int i = 0; i < questions.size(); i++) {
            String column = "x" + i;
            questions.get(i).check(() -> result.getObject(column), rows);
        }
    }

    private List<Row> rowsOfKey(Row result) {
        return live.stream()
                .filter(row -> row.getObject("key").equals(result.getObject("key")))
                .toList();
    }

    private Row row(DataType type, Object value, long id) {
        long time = samples.random.nextInt(TIMES) * MICRO;
        Row row = Samples.row(
                schema(type),
                value,
                samples.random.nextInt(1, 6),
                samples.value(DataType.BOOLEAN.nullable()),
                samples.oneOf(List.of("short", "a key of several words")),
                id,
                Instant.EPOCH.plusNanos(time));
        Words.setEventTime(row, time);
        return row;
    }

    private static Schema schema(DataType type) {
        return Schema.builder()
                .column("a", type)
                .int32("b")
                .column("c", DataType.BOOLEAN.nullable())
                .string("key")
                .int64("id")
                .timestamp("ts")
                .build();
    }
}
