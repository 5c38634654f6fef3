package dev.tailrace.operators;

import static dev.tailrace.operators.Aggregates.count;
import static dev.tailrace.operators.Aggregates.first;
import static dev.tailrace.operators.Aggregates.last;
import static dev.tailrace.operators.Aggregates.max;
import static dev.tailrace.operators.Aggregates.min;
import static dev.tailrace.operators.Aggregates.sum;
import static dev.tailrace.operators.Expressions.col;
import static dev.tailrace.operators.Trades.SECOND;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofNanos;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.core.job.EventTime;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.Schema;
import dev.tailrace.operators.WindowModel.Event;
import dev.tailrace.operators.WindowModel.Span;
import dev.tailrace.operators.test.TestJob;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.LongFunction;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Every kind of window, trigger and accumulation against {@link WindowModel}. */
class WindowPropertiesTest {
    private static final Schema EVENT = Schema.builder()
            .timestamp("ts")
            .int64("id")
            .string("symbol")
            .int64("qty")
            .string("note")
            .int64("gap")
            .build();
    private static final long DELAY = 2 * SECOND;
    private static final long HOUR = 3600 * SECOND;

    /** With no spans, the windows are sessions. */
    private record Kind(Windows windows, LongFunction<List<Span>> spans, ToLongFunction<Event> gap, long scale) {}

    @Property(tries = 150, seed = "41")
    void finalResults(@ForAll long seed) {
        Random random = new Random(seed);
        Kind kind = anyKind(random);
        check(random, kind, kind.windows(), 0, Accumulation.RETRACTING, false);
    }

    @Property(tries = 250, seed = "42")
    void anyTriggerAndAccumulation(@ForAll long seed) {
        Random random = new Random(seed);
        Kind kind = anyKind(random);
        Accumulation how = List.of(Accumulation.values()).get(random.nextInt(3));
        long lateness = anyLateness(random);
        check(random, kind, anyTrigger(random, kind.windows(), lateness).accumulation(how), lateness, how, false);
    }

    @Property(tries = 150, seed = "43")
    void amendedAndCancelledRows(@ForAll long seed) {
        Random random = new Random(seed);
        Kind kind = Stream.generate(() -> anyKind(random))
                .filter(each -> each.spans() != null)
                .findFirst()
                .orElseThrow();
        long lateness = anyLateness(random);
        check(random, kind, anyTrigger(random, kind.windows(), lateness), lateness, Accumulation.RETRACTING, true);
    }

    @Property(tries = 60, seed = "44")
    void processingTimeGivesWhatEventTimeWouldForRowsStampedByTheClock(@ForAll long seed) {
        Random random = new Random(seed);
        Kind kind = anyKind(random);
        Windows windows = anyTrigger(random, kind.windows(), 0).inProcessingTime();
        Pipeline pipeline = Pipeline.named("clock");
        aggregate(pipeline.input("in", EVENT), windows).output("out");
        TestJob job =
                TestJob.of(pipeline).restoringAfterEveryStep(seed % 4 == 0).startingAt(-30 * SECOND);
        WindowModel model = new WindowModel(0);
        long now = -30 * SECOND;
        for (int id = 0; id < 80; id++) {
            now += random.nextInt(4) * kind.scale() / 2;
            Event row = anyRow(random, now, id);
            job.clock(now).publish("in", row);
            add(model, kind, row);
        }
        job.clock(now + 100 * kind.scale()).expectNoState();
        assertThat(job.table("out").stream().map(WindowPropertiesTest::values))
                .containsExactlyInAnyOrderElementsOf(model.results());
    }

    private static void check(
            Random random, Kind kind, Windows windows, long lateness, Accumulation how, boolean updating) {
        Pipeline pipeline = Pipeline.named("windows");
        RowStream input = pipeline.input("in", EVENT, EventTime.of("ts").delay(ofNanos(DELAY)));
        RowStream results =
                aggregate(updating ? input.asChangelog() : input, windows).named("window");
        results.output("out");
        results.lateRows().output("late");
        results.groupBy()
                .window(Windows.tumbling(ofSeconds(2)))
                .aggregate(sum("rows").as("rows"))
                .named("next")
                .output("totals");
        TestJob job = TestJob.of(pipeline).restoringAfterEveryStep(random.nextInt(5) == 0);
        WindowModel model = new WindowModel(lateness);
        List<Event> held = new ArrayList<>();
        long now = kind.scale() == SECOND
                ? -30 * SECOND
                : Instant.parse("2026-10-29T00:00:00Z").getEpochSecond() * SECOND;
        for (int id = 0; id < 80; id++) {
            now += random.nextInt(25) == 0 ? 20 * kind.scale() : random.nextInt(3) * kind.scale() / 2;
            Event row = anyRow(random, now - random.nextInt(random.nextInt(4) == 0 ? 30 : 6) * kind.scale() / 2, id);
            if (updating && !held.isEmpty() && random.nextInt(3) == 0) {
                Event old = held.remove(held.size() - 1 - random.nextInt(Math.min(12, held.size())));
                model.change(old, false, kind.spans().apply(old.ts()));
                if (random.nextBoolean()) {
                    job.step("in", in -> in.delete(old));
                    continue;
                }
                job.step("in", in -> in.update(old, row));
            } else {
                job.publish("in", row);
            }
            held.add(row);
            add(model, kind, row);
            model.advance(row.ts() - DELAY);
            if (random.nextInt(4) == 0) {
                job.clock(ofMillis(random.nextInt(900)));
            }
        }
        if (random.nextBoolean() && lateness != Long.MAX_VALUE) {
            job.watermark(now + 100 * kind.scale());
        } else {
            job.finish();
        }
        job.expectNoState();
        compare(job.table("out"), model.results(), how);
        assertThat(job.metrics().operator("window").lateRows()).isEqualTo(model.late);
        assertThat(job.metrics().operator("window").skippedRows()).isEqualTo(model.skipped);
        assertThat(job.take("late").stream().map(EVENT.reader(Event.class))).containsExactlyElementsOf(model.lateRows);
        assertThat(job.metrics().operator("next").lateRows())
                .as("no result is late for the next window")
                .isZero();
        assertThat(total(job.table("totals"), "rows")).isEqualTo(total(job.table("out"), "rows"));
    }

    private static void compare(List<Row> table, List<List<Object>> expected, Accumulation how) {
        List<List<Object>> actual =
                table.stream().map(WindowPropertiesTest::values).toList();
        if (how == Accumulation.RETRACTING) {
            assertThat(actual).containsExactlyInAnyOrderElementsOf(expected);
            return;
        }
        for (List<Object> window : expected) {
            if (how == Accumulation.ACCUMULATING) {
                assertThat(actual.stream().filter(pane -> pane.subList(0, 3).equals(window.subList(0, 3))))
                        .last()
                        .isEqualTo(window);
            }
        }
        if (how == Accumulation.DISCARDING) {
            for (int column : new int[] {3, 4}) {
                assertThat(totalsBySymbol(actual, column)).isEqualTo(totalsBySymbol(expected, column));
            }
        }
    }

    private static Map<Object, Long> totalsBySymbol(List<List<Object>> rows, int column) {
        return rows.stream().collect(Collectors.groupingBy(row -> row.get(0), Collectors.summingLong(row ->
                (Long) row.get(column))));
    }

    private static long total(List<Row> rows, String column) {
        return rows.stream().mapToLong(row -> (Long) row.getObject(column)).sum();
    }

    private static RowStream aggregate(RowStream input, Windows windows) {
        return input.groupBy("symbol")
                .window(windows)
                .aggregate(count().as("rows"), sum("qty"), min("qty"), max("note"), first("note"), last("id"));
    }

    private static List<Object> values(Row row) {
        return row.schema().fields().stream().map(row::getObject).toList();
    }

    private static void add(WindowModel model, Kind kind, Event row) {
        if (kind.spans() == null) {
            model.addToSession(row, kind.gap().applyAsLong(row));
        } else {
            model.change(row, true, kind.spans().apply(row.ts()));
        }
    }

    private static Event anyRow(Random random, long time, long id) {
        return new Event(
                time,
                id,
                List.of("A", "B", "a symbol of several words").get(random.nextInt(3)),
                random.nextInt(100) - 20,
                random.nextInt(50) + (random.nextBoolean() ? "" : " and a long note"),
                (1 + random.nextInt(6)) * SECOND / 2);
    }

    private static long anyLateness(Random random) {
        return new long[] {0, SECOND, 6 * SECOND, Long.MAX_VALUE}[random.nextInt(4)];
    }

    private static Windows anyTrigger(Random random, Windows windows, long lateness) {
        Trigger trigger = random.nextBoolean()
                ? Trigger.atWatermark()
                : Trigger.atWatermark().early(anyFiring(random));
        trigger = lateness > 0 && random.nextBoolean() ? trigger.late(anyFiring(random)) : trigger;
        return (lateness == Long.MAX_VALUE ? windows.neverExpire() : windows.allowLateness(ofNanos(lateness)))
                .trigger(random.nextInt(4) == 0 ? Trigger.repeatedly(anyFiring(random)) : trigger);
    }

    private static Firing anyFiring(Random random) {
        return switch (random.nextInt(3)) {
            case 0 -> Firing.everyRows(1 + random.nextInt(3));
            case 1 -> Firing.after(ofMillis(random.nextInt(2000)));
            default -> Firing.every(ofMillis(1 + random.nextInt(2000)));
        };
    }

    private static Kind anyKind(Random random) {
        long size = (1 + random.nextInt(12)) * SECOND;
        long step = (1 + random.nextInt(5)) * SECOND;
        long offset = random.nextBoolean() ? 0 : (random.nextInt(40) - 20) * SECOND / 2;
        return switch (random.nextInt(8)) {
            case 0 ->
                new Kind(
                        Windows.tumbling(ofNanos(size)).offset(ofNanos(offset)),
                        time -> sliding(time, size, size, offset),
                        null,
                        SECOND);
            case 1 ->
                new Kind(
                        Windows.cumulating(ofNanos(4 * step), ofNanos(step)).offset(ofNanos(offset)),
                        time -> cumulating(time, step, offset),
                        null,
                        SECOND);
            case 2 -> new Kind(Windows.sessions(ofNanos(step)), null, row -> step, SECOND);
            case 3 -> new Kind(Windows.sessions(col("gap"), ofSeconds(3)), null, Event::gap, SECOND);
            case 4 -> {
                ZoneId zone = ZoneId.of(List.of("America/New_York", "Pacific/Kiritimati", "Etc/GMT+12")
                        .get(random.nextInt(3)));
                LocalTime start = LocalTime.of(random.nextInt(24), 30);
                yield new Kind(Windows.days(zone, start), time -> day(time, zone, start), null, 4 * HOUR);
            }
            default ->
                new Kind(
                        Windows.sliding(ofNanos(size), ofNanos(step)).offset(ofNanos(offset)),
                        time -> sliding(time, size, step, offset),
                        null,
                        SECOND);
        };
    }

    private static List<Span> sliding(long time, long size, long slide, long offset) {
        List<Span> spans = new ArrayList<>();
        for (long start = time - Math.floorMod(time - offset, slide); start + size > time; start -= slide) {
            spans.add(new Span(start, start + size));
        }
        return spans;
    }

    private static List<Span> cumulating(long time, long step, long offset) {
        long start = time - Math.floorMod(time - offset, 4 * step);
        return LongStream.rangeClosed(1, 4)
                .mapToObj(steps -> new Span(start, start + steps * step))
                .filter(span -> span.end() > time)
                .toList();
    }

    private static List<Span> day(long time, ZoneId zone, LocalTime start) {
        LongFunction<Long> startOf =
                day -> ZonedDateTime.of(LocalDate.ofEpochDay(day), start, zone).toEpochSecond() * SECOND;
        return LongStream.rangeClosed(-3, 3)
                .map(days -> time / (24 * HOUR) + days)
                .mapToObj(day -> new Span(startOf.apply(day), startOf.apply(day + 1)))
                .filter(span -> span.start() <= time && time < span.end())
                .toList();
    }
}
