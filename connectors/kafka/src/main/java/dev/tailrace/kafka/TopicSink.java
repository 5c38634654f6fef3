package dev.tailrace.kafka;

import dev.tailrace.core.io.OutputMode;
import dev.tailrace.core.io.Sink;
import dev.tailrace.core.row.Schema;

/** What a sink for one topic is, whatever its guarantee. */
abstract class TopicSink implements Sink {
    final Clients clients;
    final RecordLayout layout;

    TopicSink(Clients clients, RecordLayout layout) {
        this.clients = clients;
        this.layout = layout;
    }

    @Override
    public final OutputMode mode() {
        return layout.mode();
    }

    @Override
    public final boolean blocking() {
        return true;
    }

    @Override
    public final void check(Schema schema) {
        layout.check(schema);
    }

    static IllegalStateException alreadyOpen() {
        return new IllegalStateException("A Kafka sink serves one output at a time. Make one for each.");
    }
}
