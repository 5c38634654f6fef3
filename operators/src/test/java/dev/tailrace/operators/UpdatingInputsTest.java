package dev.tailrace.operators;

import static dev.tailrace.operators.Trades.QTY;
import static dev.tailrace.operators.Trades.SCHEMA;
import static dev.tailrace.operators.Trades.SECOND;
import static dev.tailrace.operators.Trades.SYMBOL;
import static dev.tailrace.operators.Trades.TS;
import static dev.tailrace.operators.Trades.at;
import static dev.tailrace.operators.Trades.row;
import static dev.tailrace.operators.Trades.show;
import static dev.tailrace.operators.Trades.trade;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tailrace.core.io.Sink;
import dev.tailrace.core.io.Source;
import dev.tailrace.core.job.EventTime;
import dev.tailrace.core.job.Job;
import dev.tailrace.core.job.JobOptions;
import dev.tailrace.core.job.Publisher;
import dev.tailrace.core.row.RowBuilder;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.Test;

class UpdatingInputsTest extends Restarts {
    private final Pipeline pipeline = Pipeline.named("updates");
    private final RowStream in = pipeline.input("in", SCHEMA, EventTime.of("ts"));
    private final List<String> seen = new ArrayList<>();
    private final JobOptions.Builder inline = JobOptions.builder().inline();

    @Test
    void anUpsertWithdrawsRowsAsTheyCameAndForgetsThemSilently() {
        MemorySink unmatched = Sinks.memory();
        MemorySink raw = Sinks.memory();
        in.to(raw);
        RowStream table = in.upsertBy("symbol").retain(Duration.ofSeconds(10)).named("table");
        table.to(changelog());
        table.unmatchedDeletes().to(unmatched);
        try (Job job = pipeline.start(inline.build())) {
            Publisher to = job.publisher("in");
            to.publish(trade(1, "a long symbol", 5, 1));
            to.publish(trade(2, "a long symbol", 6, 2));
            to.publish(trade(3, "B", 7, 3));
            to.delete(to.newRow().set(SYMBOL, "a long symbol").set(TS, 99 * SECOND));
            assertThat(job.metrics().operator("table").watermark()).isEqualTo(3 * SECOND);
            to.watermark(13 * SECOND - 1);
            assertThat(job.metrics().operator("table").stateEntries()).isEqualTo(1);
            to.watermark(13 * SECOND);
            assertThat(job.metrics().operator("table").stateEntries()).isZero();
            to.delete(to.newRow().set(SYMBOL, "B"));
            assertThat(job.metrics().operator("table").skippedRows()).isEqualTo(1);
        }
        assertThat(seen)
                .containsExactly(
                        "1 a long symbol 5 1",
                        "UPDATE_BEFORE 1 a long symbol 5 1",
                        "UPDATE_AFTER 2 a long symbol 6 2",
                        "3 B 7 3",
                        "DELETE 2 a long symbol 6 2");
        assertThat(show(unmatched, "symbol")).containsExactly("B");
        assertThat(show(raw, "qty")).containsExactly("1", "2", "3");
    }

    @Test
    void aKeyedChangelogFeedsAnUpdateSinkAlsoWhenAKeyChanges() {
        in.asChangelog("symbol").to(Sinks.updates((row, context) -> seen.add(show(row))));
        try (Job job = pipeline.start()) {
            Publisher to = job.publisher("in");
            to.publish(to.newBatch().add(row(1)).update(row(1), row(2)));
            to.update(at(2), trade(2, "B", 1, 1));
            to.delete(trade(2, "B", 1, 1));
            job.finish();
            assertThat(to.sequenced()).isEqualTo(4);
        }
        assertThat(seen)
                .containsExactly("1 A 1 1", "UPDATE_AFTER 2 A 1 1", "DELETE 2 A 1 1", "2 B 1 1", "DELETE 2 B 1 1");
    }

    @Test
    void whatAnInputDoesNotTakeIsRefusedAndTheJobGoesOn() {
        in.to(changelog());
        pipeline.input("keyed", SCHEMA).upsertBy("symbol").retainForever().to(changelog());
        assertThat(pipeline.explain()).contains("never freed");
        try (Job job = pipeline.start(inline.build())) {
            Publisher keyed = job.publisher("keyed");
            RowBuilder noKey = keyed.newRow().set(QTY, 1);
            assertThatThrownBy(() -> job.publisher("in").delete(at(1)))
                    .hasMessageContainingAll("'in' is append-only", "upsertBy");
            assertThatThrownBy(() -> keyed.update(at(1), at(2))).hasMessageContaining("not a changelog");
            assertThatThrownBy(() -> keyed.delete(noKey)).hasMessageContainingAll("needs its key", "symbol");
            assertThatThrownBy(() -> keyed.publish(noKey.set(SYMBOL, "A"))).hasMessageContaining("no value for");
            job.publisher("in").publish(at(1));
            assertThat(keyed.sequenced()).isZero();
        }
        assertThat(seen).containsExactly("1 A 1 1");
    }

    @Test
    void meaninglessDeclarationsAreRefused() {
        assertThatThrownBy(() -> in.select("ts").asChangelog()).hasMessageContaining("Only an input");
        assertThatThrownBy(in::asChangelog).hasMessageContaining("already in use");
        assertThatThrownBy(in::upsertBy).hasMessageContaining("needs a key");
        assertThatThrownBy(in::unmatchedDeletes).hasMessageContaining("Only an upsert");
        assertThatThrownBy(() -> in.upsertBy("qty").retain(Duration.ZERO)).hasMessageContaining("retention");
        assertThatThrownBy(() -> pipeline.input("a", SCHEMA).upsertBy("qty").retain(Duration.ofDays(1)))
                .hasMessageContaining("needs event time");
        assertThatThrownBy(() -> pipeline.input("b", SCHEMA).asChangelog().upsertBy("qty"))
                .hasMessageContaining("already updates");
        in.upsertBy("qty").retainForever();
        assertThatThrownBy(() -> in.upsertBy("symbol").retainForever()).hasMessageContaining("takes deletes by [qty]");
    }

    @Test
    void theJournalKeepsKindsAndCountsAnUpdateAsOneRow() {
        in.asChangelog().to(changelog());
        JobOptions options =
                inline.checkpoints(disk.checkpoints(settings -> {})).build();
        Job job = pipeline.start(options);
        job.publisher("in").publish(trade(1, "the old long symbol", 1, 1));
        job.publisher("in").update(trade(1, "the old long symbol", 1, 1), at(2));
        assertThat(job.publisher("in").offerDelete(row(2))).isEqualTo(Publisher.Offer.ACCEPTED);
        kill(job);
        seen.clear();
        try (Job again = pipeline.start(options)) {
            assertThat(again.publisher("in").sequenced()).isEqualTo(3);
        }
        assertThat(seen)
                .containsExactly(
                        "1 the old long symbol 1 1",
                        "UPDATE_BEFORE 1 the old long symbol 1 1",
                        "UPDATE_AFTER 2 A 1 1",
                        "DELETE 2 A 1 1");
    }

    @Test
    void aSourceCanUpdateAndDelete() {
        in.asChangelog().to(changelog());
        Source source = context -> {
            context.emit(row(1));
            context.update(row(1), row(2));
            context.delete(row(2));
            return Source.Progress.ENDED;
        };
        pipeline.run(inline.source("in", source).build());
        assertThat(seen).containsExactly("1 A 1 1", "UPDATE_BEFORE 1 A 1 1", "UPDATE_AFTER 2 A 1 1", "DELETE 2 A 1 1");
    }

    @Test
    void anUpsertAgreesWithAMapAcrossRestartsAtAnyParallelism() {
        in.upsertBy("symbol").retain(Duration.ofSeconds(4)).to(changelog());
        Random random = new Random(4);
        List<String> expected = new ArrayList<>();
        Map<String, String> rows = new HashMap<>();
        Map<String, Long> until = new HashMap<>();
        long watermark = Long.MIN_VALUE;
        long now = 0;
        for (int run = 0; run < 6; run++) {
            try (Job job = pipeline.start(JobOptions.builder()
                    .parallelism(1 + run % 3)
                    .checkpoints(disk.checkpoints(settings -> {}))
                    .build())) {
                Publisher to = job.publisher("in");
                for (int i = 0; i < 300; i++) {
                    String key = "k".repeat(1 + random.nextInt(20));
                    if (random.nextInt(4) == 0) {
                        to.delete(to.newRow().set(SYMBOL, key));
                        until.remove(key);
                        Optional.ofNullable(rows.remove(key)).ifPresent(old -> expected.add("DELETE " + old));
                        continue;
                    }
                    now += random.nextInt(5) / 4;
                    long time = now - random.nextInt(6);
                    to.publish(trade(time, key, 1, i));
                    String text = "%d %s 1 %d".formatted(time, key, i);
                    String old = rows.put(key, text);
                    expected.addAll(
                            old == null ? List.of(text) : List.of("UPDATE_BEFORE " + old, "UPDATE_AFTER " + text));
                    until.merge(key, time + 4, Math::max);
                    if (time > watermark) {
                        watermark = time;
                        until.values().removeIf(end -> end <= time);
                        rows.keySet().retainAll(until.keySet());
                    }
                }
            }
        }
        assertThat(seen).isEqualTo(expected);
    }

    private Sink changelog() {
        return Sinks.changelog((row, context) -> seen.add(show(row)));
    }
}
