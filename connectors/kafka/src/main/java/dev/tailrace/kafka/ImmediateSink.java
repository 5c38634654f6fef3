package dev.tailrace.kafka;

import static java.util.Objects.requireNonNull;

import dev.tailrace.core.io.SinkContext;
import dev.tailrace.core.row.Row;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.producer.Callback;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.jspecify.annotations.Nullable;

/** Sends each row at once, with no transaction. */
final class ImmediateSink extends TopicSink {
    /** Never cleared: no checkpoint may pass a row that was not delivered. */
    private final AtomicReference<@Nullable Exception> failure = new AtomicReference<>();

    private final Callback noteFailure = (metadata, exception) -> failure.compareAndSet(null, exception);
    private @Nullable RecordWriter records;
    private volatile @Nullable KafkaProducer<byte[], byte[]> producer;

    ImmediateSink(Clients clients, RecordLayout layout) {
        super(clients, layout);
    }

    @Override
    public void open(SinkContext context) throws InterruptedException {
        if (producer != null) {
            throw alreadyOpen();
        }
        records = new RecordWriter(layout, context);
        try (Admin admin = clients.admin()) {
            clients.describe(admin, layout.topic());
        }
        producer = clients.producer(null);
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // The callback has the outcome.
    public void write(Row row, SinkContext context) throws IOException {
        requireNonNull(producer).send(requireNonNull(records).record(row), noteFailure);
        checkDelivered();
    }

    @Override
    public void sync() throws IOException {
        KafkaProducer<byte[], byte[]> open = producer;
        if (open != null) {
            open.flush();
        }
        checkDelivered();
    }

    @Override
    public void close(SinkContext context) throws IOException {
        KafkaProducer<byte[], byte[]> open = producer;
        if (open != null) {
            try {
                sync();
            } finally {
                open.close(Duration.ZERO);
                producer = null;
            }
        }
    }

    private void checkDelivered() throws IOException {
        Exception cause = failure.get();
        if (cause != null) {
            throw new IOException(
                    "A row was not delivered to topic '%s': %s".formatted(layout.topic(), cause.getMessage()), cause);
        }
    }
}
