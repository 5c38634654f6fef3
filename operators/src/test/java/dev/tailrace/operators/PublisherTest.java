package dev.tailrace.operators;

import static dev.tailrace.operators.Aggregates.sum;
import static dev.tailrace.operators.Expressions.col;
import static dev.tailrace.operators.Trades.QTY;
import static dev.tailrace.operators.Trades.SCHEMA;
import static dev.tailrace.operators.Trades.SECOND;
import static dev.tailrace.operators.Trades.SYMBOL;
import static dev.tailrace.operators.Trades.TS;
import static dev.tailrace.operators.Trades.at;
import static dev.tailrace.operators.Trades.awaitUntil;
import static dev.tailrace.operators.Trades.row;
import static dev.tailrace.operators.Trades.show;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tailrace.core.job.Job;
import dev.tailrace.core.job.JobFailedException;
import dev.tailrace.core.job.JobOptions;
import dev.tailrace.core.job.Publisher;
import dev.tailrace.core.job.Publisher.Offer;
import dev.tailrace.core.job.RowBatch;
import dev.tailrace.core.row.Int64Field;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.RowBuilder;
import dev.tailrace.core.row.Schema;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PublisherTest {
    private final Pipeline pipeline = Pipeline.named("publish");
    private final RowStream trades = pipeline.input("in", SCHEMA);
    private final MemorySink out = Sinks.memory();

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aBadRowIsRefusedWholeAndTheJobGoesOn(boolean inline) {
        trades.to(out);
        try (Job job = pipeline.start(inline ? JobOptions.builder().inline().build() : JobOptions.defaults())) {
            Publisher in = job.publisher("in");
            RowBuilder row = row(1);
            in.publish(row);
            assertThatThrownBy(() -> in.publish(row.set(QTY, 1)))
                    .hasMessageContaining("no value for: ts, symbol, price");
            assertThatThrownBy(() -> in.publish(Schema.builder().build().newRow()))
                    .hasMessageContaining("newRow()");
            assertThatThrownBy(() -> in.publish(row(2).set(SYMBOL, "x".repeat(1 << 20))))
                    .isInstanceOf(IllegalArgumentException.class)
                    .hasMessageContainingAll("1,048,576", "maxRowBytes");
            in.publish(row(3).set(SYMBOL, "y".repeat(1_000_000)));
            job.finish();
            assertThat(in.sequenced()).isEqualTo(2);
            assertThat(in.offer(row(4))).isEqualTo(Offer.CLOSED);
            assertThatThrownBy(() -> in.publish(row(4))).hasMessageContaining("finished or closed");
        }
        assertThat(show(out, "ts")).containsExactly("1", "3");
        assertThat(out.rows().get(1).getString(SYMBOL)).isEqualTo("y".repeat(1_000_000));
    }

    @Test
    void behindAStalledSinkOfferRefusesAndPublishWaits() throws Exception {
        Semaphore gate = new Semaphore(0);
        trades.to(Sinks.forEach(row -> gate.acquireUninterruptibly()));
        trades.to(out);
        int accepted = 0;
        try (Job job = pipeline.start(JobOptions.builder().ringSlots(8).build())) {
            Publisher in = job.publisher("in");
            while (in.offer(row(accepted)) == Offer.ACCEPTED) {
                accepted++;
            }
            assertThat(accepted).isEqualTo(8);
            Thread publishing = new Thread(() -> in.publish(at(8)));
            publishing.start();
            awaitUntil(() -> publishing.getState() == Thread.State.TIMED_WAITING);
            gate.release(100);
            publishing.join();
        }
        assertThat(show(out, "ts")).containsExactly("0", "1", "2", "3", "4", "5", "6", "7", "8");
    }

    @Test
    void callReturnsTheOneReplyAndOtherwiseFailsClosed() {
        RowStream totals = trades.where(col("qty").gt(0))
                .flatMap(SCHEMA, (row, emitter) -> {
                    for (int i = row.get(QTY) == 2 ? 2 : 1; i > 0; i--) {
                        emitter.emit(row(0).set(QTY, row.get(QTY)));
                    }
                })
                .groupBy("symbol")
                .aggregate(sum("qty").as("used"));
        totals.to(Sinks.reply());
        Int64Field used = totals.schema().int64Field("used");
        try (Job job = pipeline.start(
                JobOptions.builder().inline().publishers("in", "gate", "admin").build())) {
            Publisher gate = job.publisher("in", "gate");
            assertThat(gate.call(row(0).set(QTY, 5)).get(used)).isEqualTo(5);
            CompletableFuture.runAsync(() -> job.queuedPublisher("in", "admin").publish(row(0).set(QTY, 100)))
                    .join();
            assertThat(gate.call(row(0).set(QTY, 5)).get(used)).isEqualTo(110);
            assertThatThrownBy(() -> gate.call(row(0).set(QTY, 0))).hasMessageContaining("0 replies");
            assertThatThrownBy(() -> gate.call(row(0).set(QTY, 2))).hasMessageContaining("2 replies");
        }
    }

    @Test
    void aResultThatIsWithdrawnIsNoReply() {
        trades.groupBy("symbol")
                .aggregate(sum("qty").as("used"))
                .where(col("used").le(100))
                .to(Sinks.reply());
        try (Job job = pipeline.start(JobOptions.builder().inline().build())) {
            job.publisher("in").call(row(0).set(QTY, 60));
            assertThatThrownBy(() -> job.publisher("in").call(row(0).set(QTY, 60)))
                    .hasMessageContaining("0 replies");
        }
    }

    @Test
    void aFailureThatAFunctionSwallowsStillFailsTheCall() {
        trades.to(Sinks.reply());
        trades.flatMap(SCHEMA, (row, emitter) -> assertThatThrownBy(() -> emitter.emit(row(0))))
                .to((row, context) -> {
                    throw new IOException("the audit log is down");
                });
        Job job = pipeline.start(JobOptions.builder().inline().build());
        assertThatThrownBy(() -> job.publisher("in").call(row(0))).hasMessageContaining("the audit log is down");
    }

    @Test
    void aBatchThatIsInterruptedKeepsTheRowsThatDidNotGoIn() {
        Semaphore gate = new Semaphore(0);
        trades.to(Sinks.forEach(row -> gate.acquireUninterruptibly()));
        trades.to(out);
        try (Job job = pipeline.start(JobOptions.builder().ringSlots(8).build())) {
            Publisher in = job.publisher("in");
            RowBatch batch = in.newBatch();
            IntStream.range(0, 20).forEach(second -> batch.add(row(second)));
            Thread.currentThread().interrupt();
            assertThatThrownBy(() -> in.publish(batch)).hasMessageContaining("Interrupted");
            assertThat(Thread.interrupted()).isTrue();
            assertThat(batch.size()).isEqualTo(12);
            gate.release(20);
            in.publish(batch);
        }
        assertThat(show(out, "ts"))
                .isEqualTo(IntStream.range(0, 20).mapToObj(Integer::toString).toList());
    }

    @Test
    void anInlineJobHasOneOwnerAtATime() throws Exception {
        trades.to(out);
        try (Job job = pipeline.start(JobOptions.builder().inline().build())) {
            Publisher in = job.publisher("in");
            in.publish(at(1));
            assertThatThrownBy(CompletableFuture.runAsync(() -> in.publish(at(0)))::join)
                    .hasMessageContainingAll("another thread", "queuedPublisher");
            job.release();
            Thread next = new Thread(() -> in.publish(at(2)));
            next.start();
            next.join();
            in.publish(at(3));
        }
        assertThat(show(out, "ts")).containsExactly("1", "2", "3");
    }

    @Test
    void anotherThreadClosesAnInlineJobThroughItsOwner() {
        trades.to(out);
        Job job = pipeline.start(JobOptions.builder().inline().build());
        job.publisher("in").publish(at(1));
        CompletableFuture<Void> closing = CompletableFuture.runAsync(job::close);
        while (!job.isDone()) {
            job.poll();
        }
        closing.join();
        assertThat(job.publisher("in").offer(row(2))).isEqualTo(Offer.CLOSED);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aSinkThatPublishesIntoItsOwnJobIsRefused(boolean inline) {
        AtomicReference<Publisher> in = new AtomicReference<>();
        trades.to(Sinks.forEach(row -> in.get().publish(at(1))));
        Job job = pipeline.start(inline ? JobOptions.builder().inline().build() : JobOptions.defaults());
        in.set(job.publisher("in"));
        in.get().offer(row(0));
        assertThatThrownBy(job::await).isInstanceOf(JobFailedException.class).hasMessageContaining("Use offer");
    }

    @Test
    void aRowThatIsKeptFailsInTheTestModeAndItsCopyDoesNot() {
        List<Row> kept = new ArrayList<>();
        List<CharSequence> views = new ArrayList<>();
        trades.to(Sinks.forEach(row -> {
            kept.addAll(List.of(row, row.copy()));
            views.add(row.get(SYMBOL));
        }));
        try (Job job = pipeline.start(
                JobOptions.builder().ringSlots(1).checkRowLifetimes().build())) {
            job.publisher("in").publish(at(1));
            job.publisher("in").publish(at(2));
        }
        assertThatThrownBy(() -> kept.get(0).get(TS)).hasMessageContaining("row.copy()");
        assertThatThrownBy(() -> views.get(0).charAt(0)).hasMessageContaining("row.copy()");
        assertThat(kept.get(1).get(TS)).isEqualTo(SECOND);
    }
}
