package dev.tailrace.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofSeconds;
import static java.util.Objects.requireNonNull;

import dev.tailrace.core.io.ResultNumber;
import dev.tailrace.core.io.SequencedSink;
import dev.tailrace.core.io.SinkContext;
import dev.tailrace.core.row.Row;
import java.net.URLEncoder;
import java.util.OptionalLong;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.InvalidProducerEpochException;
import org.apache.kafka.common.errors.InvalidTxnStateException;
import org.apache.kafka.common.errors.ProducerFencedException;
import org.jspecify.annotations.Nullable;

/** Commits rows together with the number of the last. No transaction is ever resumed, so one that expires loses nothing. */
final class TransactionalSink extends TopicSink implements SequencedSink {
    /** How long rows stay unseen while more keep coming. */
    private static final long TRANSACTION_NANOS = 100_000_000;

    /** A change that takes longer is split, or it could outlast the transaction's timeout at every restart. */
    private static final long LONG_CHANGE_NANOS = 10_000_000_000L;

    private final String job;
    private final String progressTopic;
    private @Nullable RecordWriter records;
    private @Nullable ProgressTopic progress;
    private @Nullable KafkaProducer<byte[], byte[]> producer;
    private ProgressTopic.Stored stored = ProgressTopic.Stored.NOTHING;
    private boolean inTransaction;
    private long begunAt;
    private long epoch;
    private long sequence;

    TransactionalSink(Clients clients, RecordLayout layout, String job, String progressTopic) {
        super(clients, layout);
        this.job = job;
        this.progressTopic = progressTopic;
    }

    @Override
    public void open(SinkContext context) throws InterruptedException {
        if (producer != null) {
            throw alreadyOpen();
        }
        records = new RecordWriter(layout, context);
        String id = transactionalId(context);
        progress = new ProgressTopic(clients, progressTopic, id);
        try (Admin admin = clients.admin()) {
            clients.describe(admin, layout.topic());
            progress.prepare(admin);
        }
        producer = clients.producer(id);
        // This fences off earlier runs and settles their last transaction, so the number cannot change once it is read.
        producer.initTransactions();
    }

    @Override
    public ResultNumber last(SinkContext context) throws InterruptedException {
        stored = requireNonNull(progress).read();
        return stored.last();
    }

    @Override
    public OptionalLong lastOrigin() {
        return stored.origin();
    }

    @Override
    public void write(Row row, SinkContext context) {
        send(requireNonNull(records).record(row), context);
        epoch = context.epoch();
        sequence = context.sequence();
        commitIfOlder(LONG_CHANGE_NANOS, context);
    }

    @Override
    public void endOfChange(SinkContext context) {
        commitIfOlder(TRANSACTION_NANOS, context);
    }

    @Override
    public void flush(SinkContext context) {
        commitIfOlder(0, context);
    }

    @Override
    public void close(SinkContext context) {
        if (producer != null) {
            // A transaction is open only after a failure. The wait lets the client abort it, so that readers are not
            // held up.
            producer.close(ofSeconds(inTransaction ? 2 : 0));
            producer = null;
            inTransaction = false;
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A send that fails makes the commit fail.
    private void send(ProducerRecord<byte[], byte[]> record, SinkContext context) {
        try {
            if (!inTransaction) {
                requireNonNull(producer).beginTransaction();
                inTransaction = true;
                begunAt = System.nanoTime();
            }
            requireNonNull(producer).send(record);
        } catch (KafkaException e) {
            throw explain(e, context);
        }
    }

    private void commitIfOlder(long nanos, SinkContext context) {
        if (inTransaction && System.nanoTime() - begunAt >= nanos) {
            send(requireNonNull(progress).record(new ResultNumber(epoch, sequence), context.origin()), context);
            try {
                requireNonNull(producer).commitTransaction();
            } catch (KafkaException e) {
                throw explain(e, context);
            }
            inTransaction = false;
        }
    }

    private RuntimeException explain(KafkaException failure, SinkContext context) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof ProducerFencedException
                    || cause instanceof InvalidProducerEpochException
                    || cause instanceof InvalidTxnStateException) {
                return new IllegalStateException(
                        "Kafka has fenced off '%s': another job of that name has started, or a transaction timed out. Give each job its own name; a restart loses nothing."
                                .formatted(transactionalId(context)),
                        failure);
            }
        }
        return failure;
    }

    /** A topic's name has no colon, and the other two are escaped, so different sinks never get one id. */
    private String transactionalId(SinkContext context) {
        return String.join(
                ":",
                "tailrace",
                URLEncoder.encode(job, UTF_8),
                URLEncoder.encode(context.output(), UTF_8),
                layout.topic());
    }
}
