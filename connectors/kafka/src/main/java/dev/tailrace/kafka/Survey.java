package dev.tailrace.kafka;

import java.util.Collection;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.apache.kafka.clients.admin.TopicDescription;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Questions to the brokers that a source does not wait for: which partitions there are, and whether their leaders answer. A
 * consumer alone cannot tell a quiet partition from one that it cannot reach.
 */
final class Survey {
    private final Future<Map<String, TopicDescription>> topics;
    private final Future<?> leaders;

    Survey(Future<Map<String, TopicDescription>> topics, Future<?> leaders) {
        this.topics = topics;
        this.leaders = leaders;
    }

    boolean isDone() {
        return topics.isDone() && leaders.isDone();
    }

    /** The topics, or null if some broker did not answer. */
    @Nullable
    Collection<TopicDescription> answer() throws InterruptedException {
        try {
            Collection<TopicDescription> found = topics.get().values();
            leaders.get();
            return found;
        } catch (ExecutionException e) {
            // A broker that is starting also says that it knows no such topic, so this is no reason to fail.
            LoggerFactory.getLogger(KafkaSource.class)
                    .warn("A Kafka source waits for its topics: {}", String.valueOf(e.getCause()));
            return null;
        }
    }
}
