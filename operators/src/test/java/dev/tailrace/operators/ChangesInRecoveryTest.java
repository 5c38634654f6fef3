package dev.tailrace.operators;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.core.internal.plan.Plan;
import dev.tailrace.core.internal.plan.PlanText;
import dev.tailrace.core.internal.runtime.Launcher;
import dev.tailrace.core.internal.settings.Holders;
import dev.tailrace.core.io.Sink;
import dev.tailrace.core.io.Source;
import dev.tailrace.core.io.SourceContext;
import dev.tailrace.core.job.Job;
import dev.tailrace.core.job.JobFailedException;
import dev.tailrace.core.job.JobOptions;
import dev.tailrace.core.job.Publisher;
import dev.tailrace.core.row.Int32Field;
import dev.tailrace.core.row.RowBuilder;
import dev.tailrace.core.row.Schema;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Deletes and updates, and the sinks that keep rows, where a job is crashed, replayed or short of room. */
class ChangesInRecoveryTest extends Restarts {
    private final List<String> seen = new ArrayList<>();

    @Test
    void thePlanSaysWhatAnInputTakes() {
        assertThat(pipeline(in -> in.asChangelog("symbol")).explain()).contains("as a changelog, updating by (symbol)");
        assertThat(pipeline(in -> in.upsertBy("qty").retainForever()).explain()).contains("with deletes by (qty)");
        assertThat(Stream.<UnaryOperator<RowStream>>of(in -> in, in -> in.asChangelog(), in -> in.asChangelog("qty"))
                        .map(steps -> PlanText.meaningOf(new Plan(
                                pipeline(steps).graph(),
                                JobOptions.builder().sink("out", changelog()).build(),
                                true))))
                .doesNotHaveDuplicates();
    }

    @Test
    void anOfferedUpdateThatFindsNoRoomKeepsBothRows() {
        CountDownLatch release = new CountDownLatch(1);
        Sink blocked = Sinks.changelog((row, context) -> {
            Trades.awaitUntil(() -> release.getCount() == 0);
            seen.add(Trades.show(row));
        });
        List<String> expected = new ArrayList<>(List.of("0 A 1 1"));
        try (Job job = pipeline(in -> in.asChangelog())
                .start(JobOptions.builder().sink("out", blocked).build())) {
            Publisher in = job.publisher("in");
            in.publish(Trades.row(0));
            for (long n = 0; release.getCount() > 0; n++) {
                RowBuilder before = Trades.row(n);
                RowBuilder after = Trades.row(n + 1);
                if (in.offerUpdate(before, after) != Publisher.Offer.ACCEPTED) {
                    release.countDown();
                    in.update(before, after);
                }
                expected.addAll(List.of("UPDATE_BEFORE " + n + " A 1 1", "UPDATE_AFTER " + (n + 1) + " A 1 1"));
            }
            job.finish();
            assertThat(in.offerUpdate(Trades.row(0), Trades.row(1))).isEqualTo(Publisher.Offer.CLOSED);
        }
        assertThat(seen).isEqualTo(expected);
    }

    @Test
    void anUpdateMayBeTwiceTheLargestRow() {
        String big = "x".repeat(Holders.settings(JobOptions.defaults()).maxRowBytes() - 64);
        Pipeline pipeline = pipeline(in -> in.asChangelog().onNewThread().select("qty"));
        JobOptions options = JobOptions.builder()
                .checkpoints(disk.checkpoints(settings -> {}))
                .sink("out", changelog())
                .build();
        try (Job job = pipeline.start(options)) {
            job.publisher("in").publish(Trades.trade(1, big, 1, 1));
            job.publisher("in").update(Trades.trade(1, big, 1, 1), Trades.trade(1, big, 1, 2));
            job.finish();
        }
        pipeline.run(JobOptions.builder()
                .replay(disk.replay(0, 0, true))
                .sink("out", changelog())
                .build());
        assertThat(seen)
                .containsExactly("1", "UPDATE_BEFORE 1", "UPDATE_AFTER 2", "1", "UPDATE_BEFORE 1", "UPDATE_AFTER 2");
    }

    @Property(tries = 30, seed = "4")
    void aSourceThatRestartsAmidUpdatesGivesEachOnce(@ForAll long seed) {
        Random random = new Random(seed);
        MemoryDisk crashing = new MemoryDisk();
        Pipeline pipeline = pipeline(in -> in.asChangelog().select("ts"));
        for (int attempt = 0; ; attempt++) {
            crashing.killAfter(attempt < 6 ? random.nextInt(1, 90) : Long.MAX_VALUE);
            JobOptions.Builder options = JobOptions.builder()
                    .source("in", amendments(40))
                    .sink("out", crashing.sink((row, context) -> Trades.show(row)))
                    .checkpoints(crashing.checkpoints(
                            settings -> settings.interval = Duration.ofNanos(1 + random.nextInt(50))));
            try (Job job = Launcher.start(
                    pipeline.graph(),
                    (random.nextBoolean() ? options.inline() : options).build(),
                    new Simulation(random.nextLong()))) {
                job.await();
                break;
            } catch (JobFailedException e) {
                assertThat(crashing.isDead()).as("%s", e).isTrue();
            }
        }
        assertThat(crashing.texts("out"))
                .containsExactlyElementsOf(IntStream.range(0, 40)
                        .boxed()
                        .flatMap(n ->
                                Stream.of("" + n, "UPDATE_BEFORE " + n, "UPDATE_AFTER " + (n + 1), "DELETE " + (n + 1)))
                        .toList());
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3})
    void aReplayGivesTheSameTablesAndBatches(int parallelism) {
        Pipeline pipeline = Pipeline.named("sinks");
        RowStream totals = pipeline.input("in", Trades.SCHEMA)
                .upsertBy("price")
                .retainForever()
                .groupBy("symbol")
                .aggregate(Aggregates.sum("qty"));
        List.of("complete", "table", "batches").forEach(totals::output);
        AtomicLong clock = new AtomicLong();
        Random random = new Random(4);
        TableSink live = Sinks.table();
        long checkpoint = 0;
        int seenAtCheckpoint = 0;
        try (Job job = pipeline.start(threeSinks(live)
                .inline()
                .clock(clock::get)
                .checkpoints(disk.checkpoints(settings -> {}))
                .build())) {
            Publisher in = job.publisher("in");
            for (int i = 0; i < 200; i++) {
                clock.addAndGet(random.nextInt(3) * Trades.SECOND / 2);
                Trades.Trade trade = Trades.trade(0, "S" + random.nextInt(6), random.nextInt(12), i);
                if (random.nextInt(4) == 0) {
                    in.delete(trade);
                } else {
                    in.publish(trade);
                }
                if (i == 100) {
                    checkpoint = job.checkpoint();
                    seenAtCheckpoint = seen.size();
                }
            }
            job.finish();
        }
        List<String> recorded = List.copyOf(seen);
        assertThat(recorded).hasSizeGreaterThan(50);

        for (long from : new long[] {0, checkpoint}) {
            seen.clear();
            TableSink replayed = Sinks.table();
            pipeline.run(threeSinks(replayed)
                    .parallelism(parallelism)
                    .replay(disk.replay(from, 0, false))
                    .build());
            assertThat(seen).isEqualTo(recorded.subList(from == 0 ? 0 : seenAtCheckpoint, recorded.size()));
            assertThat(replayed.snapshot()).isNotEmpty().isEqualTo(live.snapshot());
        }
    }

    private JobOptions.Builder threeSinks(TableSink table) {
        return JobOptions.builder()
                .sink("table", table)
                .sink("complete", Sinks.complete(Duration.ofSeconds(5), rows -> seen.add(rows.toString())))
                .sink(
                        "batches",
                        Sinks.batches(
                                9,
                                Duration.ofSeconds(2),
                                batch -> seen.add(batch.id()
                                        + IntStream.range(0, batch.size())
                                                .mapToObj(i -> Trades.show(batch.row(i)))
                                                .toList()
                                                .toString())));
    }

    /** Inserts, updates and deletes each of so many rows. Its position moves only every third poll. */
    private static Source amendments(int rows) {
        Schema place = Schema.builder().int32("next").build();
        Int32Field saved = place.int32Field("next");
        return new Source() {
            private RowBuilder position = place.newRow();
            private int next;

            @Override
            public void open(SourceContext context) {
                position = context.position(place);
                next = position.get(saved);
            }

            @Override
            public boolean bounded() {
                return true;
            }

            @Override
            public Progress poll(SourceContext context) {
                context.emit(Trades.row(next));
                context.update(Trades.row(next), Trades.row(next + 1));
                context.delete(Trades.row(next + 1));
                if (++next % 3 == 0) {
                    position.set(saved, next);
                }
                return next < rows ? Progress.EMITTED : Progress.ENDED;
            }
        };
    }

    private Sink changelog() {
        return Sinks.changelog((row, context) -> seen.add(Trades.show(row)));
    }
}
