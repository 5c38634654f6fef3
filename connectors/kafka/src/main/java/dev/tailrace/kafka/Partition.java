package dev.tailrace.kafka;

import dev.tailrace.core.io.SourceContext;
import dev.tailrace.core.io.Split;
import java.util.ArrayDeque;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;

/** How far one partition has been read. */
final class Partition {
    static final long NO_END = Long.MAX_VALUE;

    final TopicPartition name;
    final Uuid topicId;
    final Split split;

    /** The records that are fetched and not yet read. */
    final ArrayDeque<ConsumerRecord<byte[], byte[]>> waiting = new ArrayDeque<>();

    /** The offset after the last that was fetched. It also passes transaction markers and aborted records. */
    long fetched;

    /** The first offset that is not to be read. */
    long end;

    boolean caughtUp;
    boolean ended;

    Partition(SourceContext context, TopicPartition name, Uuid topicId, long next, long end) {
        this.name = name;
        this.topicId = topicId;
        // Checkpoints hold this name, so it is not left to the client's toString.
        this.split = context.split(name.topic() + "-" + name.partition());
        this.fetched = next;
        this.end = end;
    }

    /** The offset to go on from after a restart. */
    long next() {
        return waiting.isEmpty() ? Math.min(fetched, end) : waiting.element().offset();
    }

    boolean needsFetch() {
        return waiting.isEmpty() && fetched < end;
    }
}
