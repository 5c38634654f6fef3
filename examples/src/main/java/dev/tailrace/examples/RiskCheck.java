package dev.tailrace.examples;

import dev.tailrace.checkpoint.Checkpoints;
import dev.tailrace.core.job.Job;
import dev.tailrace.core.job.JobOptions;
import dev.tailrace.core.job.Publisher;
import dev.tailrace.core.row.Int32Field;
import dev.tailrace.core.row.Int64Field;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.RowBuilder;
import dev.tailrace.core.row.Schema;
import dev.tailrace.core.row.StringField;
import dev.tailrace.operators.MapState;
import dev.tailrace.operators.Pipeline;
import dev.tailrace.operators.Processor;
import dev.tailrace.operators.ProcessorContext;
import dev.tailrace.operators.Sinks;
import dev.tailrace.operators.ValueState;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/**
 * A pre-trade check on the caller's thread. It accepts an order only if the account's position in the symbol would stay
 * within its limit even if every working order on that side were filled.
 *
 * <p>It fails closed: with no limit nothing is accepted, and a check that cannot be made throws. One thread sends orders,
 * fills and cancels, and allocates nothing; any other thread may set limits.
 */
public final class RiskCheck implements AutoCloseable {
    /** Only the first lets the order go. A duplicate has the id of an order that is working in the same account and symbol. */
    public enum Verdict {
        ACCEPTED,
        OVER_LIMIT,
        NO_LIMIT,
        DUPLICATE,
        BAD_SIZE
    }

    /** Far enough below the end of a {@code long} that no mistyped size can overflow a book. */
    private static final long MAX_QTY = 1_000_000_000;

    /** Every input. {@code qty} is negative for a sale; for a limit it is the limit. */
    private static final Schema EVENT = Schema.builder()
            .string("account")
            .string("symbol")
            .int64("order_id")
            .int64("qty")
            .build();

    private static final StringField ACCOUNT = EVENT.stringField("account");
    private static final StringField SYMBOL = EVENT.stringField("symbol");
    private static final Int64Field ORDER_ID = EVENT.int64Field("order_id");
    private static final Int64Field QTY = EVENT.int64Field("qty");

    private static final Schema BOOK = Schema.builder()
            .int64("limit")
            .int64("position")
            .int64("buying")
            .int64("selling")
            .build();
    private static final Int64Field LIMIT = BOOK.int64Field("limit");
    private static final Int64Field POSITION = BOOK.int64Field("position");
    private static final Int64Field BUYING = BOOK.int64Field("buying");
    private static final Int64Field SELLING = BOOK.int64Field("selling");

    private static final Schema ORDER_KEY = Schema.builder().int64("order_id").build();
    private static final Int64Field KEY_ID = ORDER_KEY.int64Field("order_id");
    private static final Schema WORKING = Schema.builder().int64("left").build();
    private static final Int64Field LEFT = WORKING.int64Field("left");

    private static final Schema REPLY = Schema.builder().int32("verdict").build();
    private static final Int32Field VERDICT = REPLY.int32Field("verdict");
    private static final List<Verdict> VERDICTS = List.of(Verdict.values());

    private final Job job;
    private final Publisher orders;
    private final Publisher fills;
    private final Publisher cancels;
    private final Publisher limits;
    private final Publisher loads;
    private final RowBuilder event = EVENT.newRow();

    /** Keeps its books in this directory, and returns once it has recovered those of an earlier run. */
    public RiskCheck(Path directory) {
        this(JobOptions.builder().checkpoints(Checkpoints.in(directory).every(Duration.ofSeconds(1))));
    }

    public RiskCheck(JobOptions.Builder options) {
        job = pipeline().start(options.inline().build());
        orders = job.publisher("orders");
        fills = job.publisher("fills");
        cancels = job.publisher("cancels");
        limits = job.queuedPublisher("limits");
        loads = job.publisher("loads");
    }

    private static Pipeline pipeline() {
        Pipeline pipeline = Pipeline.named("risk");
        Processor risk = pipeline.processor("books", REPLY);
        Rules rules = new Rules(risk.value("book", BOOK), risk.map("working", ORDER_KEY, WORKING));
        risk.on(pipeline.input("orders", EVENT).groupBy("account", "symbol"), rules::onOrder);
        risk.on(pipeline.input("fills", EVENT).groupBy("account", "symbol"), rules::onFill);
        risk.on(pipeline.input("cancels", EVENT).groupBy("account", "symbol"), rules::onCancel);
        risk.on(pipeline.input("limits", EVENT).groupBy("account", "symbol"), rules::onLimit);
        risk.on(pipeline.input("loads", EVENT).groupBy("account", "symbol"), rules::onLimit);
        risk.to(Sinks.reply());
        return pipeline;
    }

    /** {@code qty} is negative for a sale. An accepted order counts against the limit until it is filled or cancelled. */
    public Verdict check(CharSequence account, CharSequence symbol, long orderId, long qty) {
        return VERDICTS.get(
                orders.call(set(event, account, symbol, orderId, qty)).get(VERDICT));
    }

    /** A whole or partial fill, negative for a sale. It moves the position even if the order is unknown. */
    public void filled(CharSequence account, CharSequence symbol, long orderId, long qty) {
        if (!isSize(qty)) {
            throw new IllegalArgumentException(
                    "Order %d has a fill of %d. Give from 1 to %d, either way.".formatted(orderId, qty, MAX_QTY));
        }
        fills.publish(set(event, account, symbol, orderId, qty));
    }

    /** Frees what is left of an order. Saying so twice frees nothing more. */
    public void cancelled(CharSequence account, CharSequence symbol, long orderId) {
        cancels.publish(set(event, account, symbol, orderId, 0));
    }

    /**
     * The most that may be held, long or short; 0 stops all orders. It is journalled and applied before the next check, or at a
     * {@link #poll}. Until then it is queued, and a full queue waits for the orders' thread.
     */
    public synchronized void setLimit(CharSequence account, CharSequence symbol, long limit) {
        limits.publish(limitRow(limits.newRow(), account, symbol, limit));
    }

    /** As {@link #setLimit}, but at once and on the orders' thread, which can thus load any number before it trades. */
    public void loadLimit(CharSequence account, CharSequence symbol, long limit) {
        loads.publish(limitRow(event, account, symbol, limit));
    }

    private static RowBuilder limitRow(RowBuilder row, CharSequence account, CharSequence symbol, long limit) {
        if (limit < 0 || limit > MAX_QTY) {
            throw new IllegalArgumentException(
                    "The limit of %s in %s is %d. Give from 0 to %d.".formatted(account, symbol, limit, MAX_QTY));
        }
        return set(row, account, symbol, 0, limit);
    }

    /** For the orders' thread to call when it is idle, so that limits do not wait for an order. */
    public void poll() {
        job.poll();
    }

    @Override
    public void close() {
        job.close();
    }

    private static RowBuilder set(RowBuilder row, CharSequence account, CharSequence symbol, long orderId, long qty) {
        return row.set(ACCOUNT, account)
                .set(SYMBOL, symbol)
                .set(ORDER_ID, orderId)
                .set(QTY, qty);
    }

    private static boolean isSize(long qty) {
        return qty != 0 && qty >= -MAX_QTY && qty <= MAX_QTY;
    }

    /** The handlers, over one account's book and working orders in one symbol. */
    private record Rules(ValueState book, MapState working) {
        void onOrder(Row order, ProcessorContext ctx) {
            long qty = order.get(QTY);
            Row id = ctx.newKey(working).set(KEY_ID, order.get(ORDER_ID));
            Verdict verdict = ctx.has(working, id) ? Verdict.DUPLICATE : judge(qty, ctx.get(book));
            if (verdict == Verdict.ACCEPTED) {
                ctx.edit(working, id).set(LEFT, qty);
                ctx.edit(book).add(qty > 0 ? BUYING : SELLING, Math.abs(qty));
            }
            ctx.emit(ctx.newRow().set(VERDICT, VERDICTS.indexOf(verdict)));
        }

        void onFill(Row fill, ProcessorContext ctx) {
            ctx.edit(book).add(POSITION, fill.get(QTY));
            release(fill.get(ORDER_ID), Math.abs(fill.get(QTY)), ctx);
        }

        void onCancel(Row cancel, ProcessorContext ctx) {
            release(cancel.get(ORDER_ID), MAX_QTY, ctx);
        }

        void onLimit(Row limit, ProcessorContext ctx) {
            ctx.edit(book).set(LIMIT, limit.get(QTY));
        }

        private static Verdict judge(long qty, Row book) {
            if (!isSize(qty)) {
                return Verdict.BAD_SIZE;
            }
            if (book.get(LIMIT) == 0) {
                return Verdict.NO_LIMIT;
            }
            long exposure = qty > 0 ? book.get(BUYING) + book.get(POSITION) : book.get(SELLING) - book.get(POSITION);
            return exposure + Math.abs(qty) <= book.get(LIMIT) ? Verdict.ACCEPTED : Verdict.OVER_LIMIT;
        }

        private void release(long orderId, long most, ProcessorContext ctx) {
            Row id = ctx.newKey(working).set(KEY_ID, orderId);
            long left = ctx.get(working, id).get(LEFT);
            if (left == 0) {
                return;
            }
            long freed = Math.min(most, Math.abs(left));
            ctx.edit(book).add(left > 0 ? BUYING : SELLING, -freed);
            if (freed == Math.abs(left)) {
                ctx.remove(working, id);
            } else {
                ctx.edit(working, id).add(LEFT, -Long.signum(left) * freed);
            }
        }
    }
}
