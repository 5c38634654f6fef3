package dev.tailrace.operators;

import static dev.tailrace.operators.Aggregates.avg;
import static dev.tailrace.operators.Aggregates.count;
import static dev.tailrace.operators.Aggregates.max;
import static dev.tailrace.operators.Aggregates.min;
import static dev.tailrace.operators.Aggregates.sum;
import static dev.tailrace.operators.Expressions.col;
import static dev.tailrace.operators.Trades.SCHEMA;
import static dev.tailrace.operators.Trades.SECOND;
import static dev.tailrace.operators.Trades.TS;
import static dev.tailrace.operators.Trades.at;
import static dev.tailrace.operators.Trades.row;
import static dev.tailrace.operators.Trades.source;
import static dev.tailrace.operators.Trades.trade;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.core.io.BadRecord;
import dev.tailrace.core.io.Source;
import dev.tailrace.core.io.SourceContext;
import dev.tailrace.core.job.Job;
import dev.tailrace.core.job.JobOptions;
import dev.tailrace.core.job.Publisher;
import dev.tailrace.core.job.Recovery;
import dev.tailrace.core.row.Int32Field;
import dev.tailrace.core.row.RowBuilder;
import dev.tailrace.core.row.Schema;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RecoveryTest extends Restarts {
    @Test
    void aCloseKeepsOpenWindowsAndAFinishedJobGivesNothingNew() {
        try (Job job = start(Restarts::minutes)) {
            publish(job, 1, 2);
        }
        assertThat(out()).isEmpty();
        try (Job job = start(Restarts::minutes)) {
            assertThat(job.recovery().kept()).containsExactly("in", "in/in", "minutes");
            assertThat(job.publisher("in").sequenced()).isEqualTo(2);
            publish(job, 3);
            job.finish();
        }
        try (Job job = start(Restarts::minutes)) {
            assertThat(job.publisher("in").offer(row(4))).isEqualTo(Publisher.Offer.CLOSED);
            job.await();
        }
        assertThat(out()).containsExactly("60 3");
    }

    @Test
    void theWatermarkTheTimersAndTheCountOfLateRowsAreRestored() {
        Job first = start(Restarts::minutes);
        publish(first, 1, 70, 20);
        first.checkpoint();
        kill(first);
        try (Job job = start(Restarts::minutes)) {
            publish(job, 30, 120);
            assertThat(job.metrics().operator("minutes").lateRows()).isEqualTo(2);
        }
        assertThat(out()).containsExactly("60 1", "120 1");
    }

    @Test
    void resultsLeaveAtOnceAndAPlainSinkSeesThemAgainWithTheirNumbersAndAFlag() {
        List<String> seen = new ArrayList<>();
        Pipeline pipeline = Pipeline.named("alerts");
        RowStream trades = pipeline.input("in", SCHEMA);
        trades.output("out");
        trades.to(
                Sinks.updates((row, context) -> seen.add(context.sequence() + (context.recovering() ? " again" : ""))));
        Job first = pipeline.start(options(settings -> {}).inline().build());
        publish(first, 1);
        first.checkpoint();
        publish(first, 2, 3);
        assertThat(out()).hasSize(3);
        assertThat(first.publisher("in").safe()).isEqualTo(3);
        kill(first);
        try (Job job = pipeline.start(options(settings -> {}).build())) {
            assertThat(job.recovery().replayedEntries()).isEqualTo(2);
            assertThat(seen).containsExactly("1", "2", "3", "2 again", "3 again");
            assertThat(job.explain()).containsSubsequence("a journal", "exactly once", "at least once");
            publish(job, 4);
        }
        assertThat(seen).endsWith("4");
        assertThat(disk.results("out")).extracting(MemoryDisk.Result::sequence).containsExactly(1L, 2L, 3L, 4L);
    }

    @Test
    void aReplyIsNotRepeatedButItsStateIsRebuilt() {
        Pipeline pipeline = pipeline(trades -> trades.groupBy("symbol").aggregate(count().as("n")));
        Supplier<Job> start = () -> pipeline.start(JobOptions.builder()
                .inline()
                .checkpoints(disk.checkpoints(settings -> {}))
                .sink("out", Sinks.reply())
                .build());
        Job first = start.get();
        assertThat(first.publisher("in").call(row(1)).getObject("n")).isEqualTo(1L);
        kill(first);
        try (Job job = start.get()) {
            assertThat(job.publisher("in").call(row(2)).getObject("n")).isEqualTo(2L);
        }
    }

    @Test
    void withNoJournalOnlyCheckpointedRowsAreSafeAndASinkThatIsAheadNeedsANewEpoch() {
        Job first = start(trades -> trades.select("ts"), settings -> settings.journal = false);
        publish(first, 1);
        assertThat(first.publisher("in").safe()).isZero();
        first.checkpoint();
        publish(first, 2, 3);
        assertThat(first.publisher("in").safe()).isEqualTo(1);
        kill(first);

        refused(() -> start(trades -> trades.select("ts")), "'out' holds results 2 to 3 of epoch 1", "acceptNewEpoch");
        try (Job job = start(trades -> trades.select("ts"), settings -> settings.acceptsNewEpoch = true)) {
            assertThat(job.publisher("in").sequenced()).isEqualTo(1);
            publish(job, 4);
        }
        assertThat(disk.results("out").get(3)).isEqualTo(new MemoryDisk.Result(2, 1, "4"));
    }

    @Test
    void aSinkThatHasLostResultsOrBelongsToAnotherJobIsRefused() {
        try (Job job = start(Restarts::totals)) {
            publish(job, 1, 2);
        }
        MemoryDisk.cut(disk.results("out"), 1);
        refused(() -> start(Restarts::totals), "lacks results 2 to 3 of epoch 1");
        JobOptions elsewhere = options(settings -> {})
                .checkpoints(new MemoryDisk().checkpoints(settings -> {}))
                .build();
        refused(() -> pipeline(Restarts::totals).start(elsewhere), "no checkpoint here knows of");
    }

    @Test
    void afterACleanStopStepsMayBeAddedAndStateIsFoundByName() {
        UnaryOperator<RowStream> before = trades ->
                trades.groupBy("symbol").aggregate(sum("qty").as("total")).select("total");
        UnaryOperator<RowStream> after = trades -> {
            minutes(trades).to(Sinks.memory());
            return before.apply(trades.where(col("qty").gt(0)));
        };
        try (Job job = start(before)) {
            publish(job, 1);
        }
        Recovery dryRun = pipeline(after).dryRun(options(settings -> {}).build());
        assertThat(dryRun.kept()).contains("aggregate(in by symbol: total)");
        assertThat(dryRun.added()).containsExactly("minutes");
        try (Job job =
                pipeline(after).start(options(settings -> {}).parallelism(3).build())) {
            publish(job, 2);
        }
        assertThat(out()).containsExactly("1", "UPDATE_BEFORE 1", "UPDATE_AFTER 2");
        assertThat(disk.warnings).singleElement().asString().contains("'minutes'", "starts empty");
    }

    @Test
    void stateIsNeverDroppedOrMisreadUnlessItIsNamed() {
        UnaryOperator<RowStream> least =
                trades -> trades.groupBy("symbol").aggregate(min("qty").as("x")).named("extreme");
        UnaryOperator<RowStream> greatest =
                trades -> trades.groupBy("symbol").aggregate(max("qty").as("x")).named("extreme");
        try (Job job = start(least)) {
            job.publisher("in").publish(trade(1, "A", 1, 9));
        }
        assertThat(pipeline(greatest).dryRun(options(settings -> {}).build()).incompatible())
                .containsExactly("extreme");
        assertThat(pipeline(Restarts::totals)
                        .dryRun(options(settings -> {}).build())
                        .removed())
                .containsExactly("extreme");
        refused(
                () -> start(greatest),
                "lose the state of 'extreme'",
                "min(qty int64)",
                "max(qty int64)",
                "discardState");
        refused(() -> start(Restarts::totals), "'extreme' (the job no longer has it)");
        refused(() -> start(least, settings -> settings.identity = "b.csv"), "this job is for [b.csv]");
        try (Job job = start(greatest, settings -> settings.discard = Set.of("extreme"))) {
            publish(job, 2);
        }
        assertThat(out()).containsExactly("A 9", "A 1");
    }

    @Test
    void aChangeAfterACrashNeedsANewEpoch() {
        Job first = start(Restarts::totals);
        publish(first, 1);
        kill(first);
        UnaryOperator<RowStream> changed =
                trades -> totals(trades.where(col("qty").gt(0)));
        assertThat(pipeline(changed).dryRun(options(settings -> {}).build()).warnings())
                .singleElement()
                .asString()
                .contains("would refuse");
        refused(() -> start(changed), "has changed since a stop that was not clean", "checkpoint 1");
        start(changed, settings -> settings.acceptsNewEpoch = true).close();
        assertThat(disk.results("out"))
                .containsExactly(new MemoryDisk.Result(1, 1, "1"), new MemoryDisk.Result(2, 1, "1"));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3})
    void aRowThatOverflowsASumIsDivertedOnceAndForAll(int parallelism) {
        Job first = start(Restarts::totals);
        publish(first, 1);
        refused(() -> first.publisher("in").publish(trade(2, "A", 1, Long.MAX_VALUE)), "'totals'", "entry 2");
        refused(first::close, "'totals'");
        refused(() -> start(Restarts::totals), "entry 2", "divertFailingRows");

        List<BadRecord> diverted = new CopyOnWriteArrayList<>();
        Job second = pipeline(Restarts::totals)
                .start(options(settings -> settings.divertsFailingRows = true)
                        .parallelism(parallelism)
                        .divertBadRecords(diverted::add)
                        .build());
        assertThat(second.metrics().operator("totals").badRecords()).isEqualTo(1);
        assertThat(new String(diverted.get(0).bytes(), UTF_8)).contains("qty=9223372036854775807");
        kill(second);
        try (Job job = start(Restarts::totals)) {
            publish(job, 3);
        }
        assertThat(out()).containsExactly("1", "UPDATE_BEFORE 1", "UPDATE_AFTER 2");
    }

    @Test
    void aLambdaThatThrowsHalfWayKeepsTheResultsThatItGave() {
        UnaryOperator<RowStream> twice = trades -> trades.flatMap(SCHEMA, (row, out) -> {
                    out.emit(row(row.get(TS) / SECOND));
                    out.emit(row(10 / (row.get(TS) / SECOND)));
                })
                .select("ts");
        Job first = start(twice);
        refused(() -> publish(first, 1, 0), "/ by zero");
        refused(first::close, "/ by zero");
        try (Job job = start(twice, settings -> settings.divertsFailingRows = true)) {
            publish(job, 2);
        }
        assertThat(out()).containsExactly("1", "10", "0", "2", "5");
    }

    @Test
    void aWindowWhoseResultOverflowsIsDivertedAndReportedOnce() {
        UnaryOperator<RowStream> averages = trades -> trades.groupBy("symbol")
                .window(Windows.tumbling(ofSeconds(60)))
                .aggregate(avg("qty").rounded(30, RoundingMode.UP).as("qty"))
                .select("symbol", "qty");
        Job first = start(averages);
        Stream.of("A", "B", "C")
                .forEach(symbol ->
                        first.publisher("in").publish(trade(1, symbol, 1, symbol.equals("B") ? 2 : Long.MAX_VALUE)));
        refused(() -> publish(first, 60), "on a watermark");
        refused(first::close, "on a watermark");

        List<BadRecord> diverted = new CopyOnWriteArrayList<>();
        pipeline(averages)
                .start(options(settings -> settings.divertsFailingRows = true)
                        .divertBadRecords(diverted::add)
                        .build())
                .close();
        assertThat(diverted)
                .extracting(row -> new String(row.bytes(), UTF_8))
                .containsExactlyInAnyOrder("{symbol=A}", "{symbol=C}");
        assertThat(out()).containsExactly("B 2");
    }

    @Test
    void aPlainSinkNeverGetsOneNumberForTwoResults() {
        List<String> seen = new ArrayList<>();
        JobOptions options = JobOptions.builder()
                .inline()
                .checkpoints(disk.checkpoints(settings -> settings.journal = false))
                .sink("out", (row, context) -> seen.add(context.epoch() + "." + context.sequence()))
                .build();
        try (Job job = pipeline(trades -> trades).start(options)) {
            publish(job, 1);
        }
        Job second = pipeline(trades -> trades).start(options);
        publish(second, 2);
        kill(second);
        try (Job job = pipeline(trades -> trades).start(options)) {
            publish(job, 3);
        }
        assertThat(seen).containsExactly("1.1", "1.2", "2.1");
    }

    @Test
    void aSourceThatStartsAtTheLatestRecordStartsThereAgain() {
        List<Long> feed = new ArrayList<>(List.of(1L));
        Schema place = Schema.builder().int32("next").build();
        Int32Field next = place.int32Field("next");
        Supplier<Job> start = () -> pipeline(trades -> trades.select("ts"))
                .start(options(settings -> {})
                        .inline()
                        .source("in", new Source() {
                            private RowBuilder position;

                            @Override
                            public void open(SourceContext context) {
                                position = context.position(place);
                                position.set(next, position.get(next) == 0 ? feed.size() : position.get(next));
                            }

                            @Override
                            public Progress poll(SourceContext context) {
                                feed.subList(position.get(next), feed.size())
                                        .forEach(second -> context.emit(row(second)));
                                position.set(next, feed.size());
                                return Progress.NOTHING;
                            }
                        })
                        .build());
        start.get().close();
        feed.addAll(List.of(2L, 3L));
        try (Job job = start.get()) {
            job.poll();
        }
        assertThat(out()).containsExactly("2", "3");
    }

    @Test
    void aSourceThatHasShrunkIsRefused() {
        Pipeline pipeline = pipeline(Restarts::totals);
        Job first = pipeline.start(options(settings -> {})
                .inline()
                .source("in", source(Collections.nCopies(1_001, at(1)), false))
                .build());
        first.poll();
        first.close();
        refused(
                () -> pipeline.run(options(settings -> {})
                        .source("in", source(List.of(at(1)), false))
                        .build()),
                "rows short of");
    }

    @Test
    void aSourceThatNoLongerDeclaresItsPositionIsRefused() {
        Pipeline pipeline = pipeline(Restarts::totals);
        Job first = pipeline.start(options(settings -> {})
                .inline()
                .source("in", source(Collections.nCopies(1_000, at(1)), false))
                .build());
        first.poll();
        first.close();
        refused(
                () -> pipeline.run(options(settings -> {})
                        .source("in", source(List.of(at(1)), false))
                        .build()),
                "declares no position");
    }
}
