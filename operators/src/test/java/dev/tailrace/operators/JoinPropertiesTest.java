package dev.tailrace.operators;

import static dev.tailrace.operators.Aggregates.count;
import static dev.tailrace.operators.Expressions.col;
import static dev.tailrace.operators.NestedLoops.SCHEMA;
import static java.time.Duration.ofNanos;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.core.io.OutputMode;
import dev.tailrace.core.job.EventTime;
import dev.tailrace.core.job.Job;
import dev.tailrace.core.job.JobOptions;
import dev.tailrace.core.job.Publisher;
import dev.tailrace.core.row.Row;
import dev.tailrace.operators.NestedLoops.Item;
import dev.tailrace.operators.test.TestJob;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Every join against nested loops, under random interleavings, with restores and in parallel. */
class JoinPropertiesTest {
    private static final EventTime TIME = EventTime.of("ts").delay(ofNanos(5_000));
    private static final String[] INPUTS = {"left", "right"};

    /** An insert, a delete or an update. */
    private record Change(@Nullable Item before, @Nullable Item after) {
        int side() {
            return requireNonNull(before != null ? before : after).side();
        }

        void publish(Publisher publisher) {
            if (before == null) {
                publisher.publish(requireNonNull(after).row());
            } else if (after == null) {
                publisher.delete(before.row());
            } else {
                publisher.update(before.row(), after.row());
            }
        }

        void apply(List<Item> items) {
            items.remove(before);
            if (after != null) {
                items.add(after);
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void anUnwindowedJoinIsTheBatchAnswerAfterEveryChange(NestedLoops kind) {
        for (int seed = 0; seed < 8; seed++) {
            Random random = new Random(seed * 31L + kind.name().hashCode());
            boolean[] updating = {(seed & 1) != 0, (seed & 2) != 0};
            boolean keyed = seed == 7;
            boolean filtered = random.nextBoolean();
            Pipeline pipeline = Pipeline.named("joins");
            RowStream[] sides = new RowStream[2];
            for (int side = 0; side < 2; side++) {
                RowStream input = pipeline.input(INPUTS[side], SCHEMA, TIME);
                sides[side] = keyed ? input.asChangelog("id") : updating[side] ? input.asChangelog() : input;
            }
            RowStream joined = kind.join(sides[0], sides[1], filter(Join.on("k"), filtered));
            joined.output("out");
            joined.output("byKey");
            // A second join finds a withdrawn row only by the values and the event time that it came with.
            joined.semiJoin(sides[1], Join.on()).named("again");
            TestJob job = TestJob.of(pipeline).restoringAfterEveryStep(random.nextBoolean());
            job.mode("byKey", keyed ? OutputMode.UPDATE : OutputMode.RETRACT);
            List<Item> items = new ArrayList<>();
            for (Change change : changes(random, updating, keyed)) {
                job.step(INPUTS[change.side()], change::publish);
                change.apply(items);
                List<String> expected = kind.answer(items, (l, r) -> l.sameKey(r) && (!filtered || l.v() <= r.v()));
                assertThat(NestedLoops.show(job.table("out")))
                        .as("seed %d", seed)
                        .isEqualTo(expected);
                assertThat(NestedLoops.show(job.table("byKey")))
                        .as("seed %d", seed)
                        .isEqualTo(expected);
            }
            if (updating[0] && updating[1]) {
                items.forEach(item -> job.delete(INPUTS[item.side()], item.row()));
                job.expectTable("out").expectNoState();
            }
            assertThat(job.metrics().operator("again").skippedRows()).isZero();
        }
    }

    @ParameterizedTest
    @EnumSource
    void aSelfJoinIsTheBatchAnswerOnAnyThreads(NestedLoops kind) {
        Random random = new Random(kind.name().hashCode());
        Pipeline pipeline = Pipeline.named("self");
        RowStream all = pipeline.input("in", SCHEMA, TIME).asChangelog("id");
        kind.join(all, all, filter(Join.on("k").where(col("id").ne(col("r_id"))), true))
                .output("out");
        List<Change> changes = changes(random, new boolean[] {true, true}, true);
        TestJob job = TestJob.of(pipeline);
        List<Item> items = new ArrayList<>();
        for (Change change : changes) {
            job.step("in", change::publish);
            change.apply(items);
            List<Item> both = items.stream()
                    .flatMap(item ->
                            Stream.of(0, 1).map(side -> new Item(item.ts(), item.k(), item.id(), item.v(), side)))
                    .toList();
            assertThat(NestedLoops.show(job.table("out")))
                    .isEqualTo(kind.answer(both, (l, r) -> l.sameKey(r) && l.id() != r.id() && l.v() <= r.v()));
        }
        assertThat(inParallel(pipeline, changes, random)).isEqualTo(texts(job.take("out")));
    }

    @ParameterizedTest
    @EnumSource
    void anIntervalJoinIsTheBatchAnswer(NestedLoops kind) {
        Random random = new Random(kind.name().hashCode());
        for (long[] bounds : new long[][] {{-4_000, 6_000}, {2_000, 9_000}, {-9_000, -2_000}, {0, 2_000}}) {
            boolean openBelow = random.nextBoolean();
            boolean openAbove = random.nextBoolean();
            boolean filtered = random.nextBoolean();
            IntervalJoin how = Join.interval(ofNanos(bounds[0]), ofNanos(bounds[1]), "k");
            how = openBelow ? how.excludingLower() : how;
            how = openAbove ? how.excludingUpper() : how;
            checkTimed(
                    kind,
                    filter(how, filtered),
                    random,
                    items -> kind.answer(items, (l, r) -> {
                        long gap = r.ts() - l.ts();
                        return l.sameKey(r)
                                && (!filtered || l.v() <= r.v())
                                && (openBelow ? gap > bounds[0] : gap >= bounds[0])
                                && (openAbove ? gap < bounds[1] : gap <= bounds[1]);
                    }));
        }
    }

    @ParameterizedTest
    @EnumSource
    void aWindowJoinIsTheBatchAnswerOfEachWindow(NestedLoops kind) {
        Random random = new Random(kind.name().hashCode());
        for (int slide : new int[] {12_000, 5_000}) {
            Join how = filter(Join.window(Windows.sliding(ofNanos(12_000), ofNanos(slide)), "k"), true);
            checkTimed(
                    kind,
                    how,
                    random,
                    items -> IntStream.range(-5, 50)
                            .mapToObj(n -> items.stream()
                                    .filter(item ->
                                            item.ts() >= (long) n * slide && item.ts() < (long) n * slide + 12_000)
                                    .toList())
                            .flatMap(window -> kind.answer(window, (l, r) -> l.sameKey(r) && l.v() <= r.v()).stream())
                            .sorted()
                            .toList());
        }
    }

    @ParameterizedTest
    @EnumSource
    void aJoinWithATableIsTheBatchAnswer(NestedLoops kind) {
        Random random = new Random(kind.name().hashCode());
        Pipeline pipeline = Pipeline.named("table");
        kind.join(pipeline.input("left", SCHEMA, TIME), pipeline.table("right", SCHEMA), filter(Join.on("k"), true))
                .output("out");
        List<Item> items = IntStream.range(0, 30)
                .mapToObj(i -> Item.random(random, i, i, i < 6 ? 1 : 0))
                .toList();
        TestJob job = TestJob.of(pipeline).restoringAfterEveryStep();
        items.subList(0, 6).forEach(item -> job.publish("right", item.row()));
        job.end("right");
        items.subList(6, 30).forEach(item -> job.publish("left", item.row()));
        assertThat(NestedLoops.show(job.table("out")))
                .isEqualTo(kind.answer(items, (l, r) -> l.sameKey(r) && l.v() <= r.v()));
    }

    @ParameterizedTest
    @EnumSource
    void aDerivedKeyIdentifiesEachResult(NestedLoops kind) {
        Random random = new Random(kind.name().hashCode());
        for (List<String> keys : List.of(List.of("v", "v"), List.of("v", "id"), List.of("id", "v"))) {
            Pipeline pipeline = Pipeline.named("keys");
            RowStream left =
                    pipeline.input("left", SCHEMA).upsertBy(keys.get(0)).retainForever();
            RowStream right =
                    pipeline.input("right", SCHEMA).upsertBy(keys.get(1)).retainForever();
            RowStream joined = kind.join(left, right, Join.on("v").prefix("r_"));
            joined.output("out");
            joined.output("byKey");
            TestJob job = TestJob.of(pipeline).mode("byKey", OutputMode.UPDATE);
            for (int i = 0; i < 40; i++) {
                Item item = Item.random(random, i, random.nextInt(3), random.nextInt(2));
                job.publish(INPUTS[item.side()], item.row()).expectTable("byKey", job.table("out"));
            }
        }
    }

    private static void checkTimed(
            NestedLoops kind, Join how, Random random, Function<List<Item>, List<String>> answer) {
        List<Item> items = IntStream.range(0, 50)
                .mapToObj(i -> Item.random(random, 1_000L * (i + random.nextInt(6)), i, random.nextInt(2)))
                .toList();
        Pipeline pipeline = Pipeline.named("timed");
        RowStream joined = kind.join(pipeline.input("left", SCHEMA, TIME), pipeline.input("right", SCHEMA, TIME), how);
        joined.output("out");
        joined.groupBy().window(Windows.tumbling(ofNanos(1))).aggregate(count()).named("after");
        TestJob job = TestJob.of(pipeline).restoringAfterEveryStep(random.nextBoolean());
        items.forEach(item -> job.publish(INPUTS[item.side()], item.row()));
        job.watermark(100_000).expectNoState();
        assertThat(NestedLoops.show(job.take("out"))).isEqualTo(answer.apply(items));
        assertThat(job.metrics().operator("after").lateRows()).isZero();

        Pipeline split = Pipeline.named("split");
        RowStream all = split.input("in", SCHEMA, TIME);
        kind.join(all.where(col("side").eq(0)), all.where(col("side").eq(1)), how)
                .output("out");
        TestJob inline = TestJob.of(split);
        items.forEach(item -> inline.publish("in", item.row()));
        List<Row> results = inline.finish().take("out");
        assertThat(NestedLoops.show(results)).isEqualTo(answer.apply(items));
        assertThat(inParallel(
                        split,
                        items.stream().map(item -> new Change(null, item)).toList(),
                        random))
                .isEqualTo(texts(results));
    }

    private static Join filter(Join how, boolean filtered) {
        return filtered ? how.prefix("r_").where(col("v").le(col("r_v"))) : how.prefix("r_");
    }

    /** With {@code keyed} every id is unique; otherwise rows repeat. */
    private static List<Change> changes(Random random, boolean[] updating, boolean keyed) {
        List<Change> changes = new ArrayList<>();
        List<Item> items = new ArrayList<>();
        for (int i = 0; i < 40; i++) {
            Item old = items.isEmpty() ? null : items.get(random.nextInt(items.size()));
            int choice = random.nextInt(5);
            Change change = new Change(null, Item.random(random, i, i, random.nextInt(2)));
            if (old != null && choice == 0 && !keyed) {
                change = new Change(null, old);
            } else if (old != null && updating[old.side()] && (choice == 1 || choice == 2)) {
                change = new Change(old, choice == 1 ? null : Item.random(random, i, old.id(), old.side()));
            }
            change.apply(items);
            changes.add(change);
        }
        return changes;
    }

    private static List<String> inParallel(Pipeline pipeline, List<Change> changes, Random random) {
        List<Row> rows = new ArrayList<>();
        JobOptions options = JobOptions.builder()
                .parallelism(2 + random.nextInt(3))
                .sink("out", Sinks.changelog((row, context) -> rows.add(row.copy())))
                .build();
        try (Job job = pipeline.start(options)) {
            changes.forEach(change -> change.publish(job.publisher("in")));
            job.finish();
        }
        return texts(rows);
    }

    private static List<String> texts(List<Row> rows) {
        return rows.stream().map(row -> row.kind() + " " + row).toList();
    }
}
