package dev.tailrace.kafka;

import static java.util.Objects.requireNonNull;

import dev.tailrace.core.io.SourceContext;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.ListOffsetsResult;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;
import org.slf4j.LoggerFactory;

/** Finds a source's partitions, and fills their queues from the brokers. */
final class Fetcher {
    private static final int MAX_PARTITIONS = 4096;
    private static final String START_AGAIN = "rename the input and give its old name to discardState(...)";

    /** In order of topic and number. */
    final List<Partition> partitions = new ArrayList<>();

    private final Clients clients;
    private final List<String> topics;
    private final PartitionChoice choice;
    private final boolean skipsLost;
    private final Admin admin;
    private final KafkaConsumer<byte[], byte[]> consumer;
    private final Map<TopicPartition, Partition> byName = new HashMap<>();

    Fetcher(Clients clients, List<String> topics, PartitionChoice choice, boolean skipsLost) {
        this.clients = clients;
        this.topics = topics;
        this.choice = choice;
        this.skipsLost = skipsLost;
        admin = clients.admin();
        try {
            consumer = clients.consumer();
        } catch (RuntimeException e) {
            admin.close(Duration.ZERO);
            throw e;
        }
    }

    void open(SourceContext context, Position position, OffsetSpec start, boolean bounded) throws InterruptedException {
        List<Partition> saved = position.restore(context);
        List<String> savedTopics =
                saved.stream().map(each -> each.name.topic()).distinct().toList();
        if (!saved.isEmpty() && (!savedTopics.equals(topics) || bounded != (saved.get(0).end != Partition.NO_END))) {
            throw new IllegalStateException(
                    "The saved offsets are of a source that read %s %s untilLatest(). Use that source, or %s."
                            .formatted(
                                    savedTopics,
                                    saved.get(0).end == Partition.NO_END ? "without" : "with",
                                    START_AGAIN));
        }
        // The state would lack the keys of a partition that came, and keep stale ones for a partition that went.
        if (!saved.isEmpty() && !position.savedChoice().equals(choice)) {
            throw new IllegalStateException(
                    "The saved offsets are of a source that read %s of %s, and this one reads %s. State does not move with a partition: keep that choice, or start afresh with a new checkpoint folder."
                            .formatted(position.savedChoice(), topics, choice));
        }
        assign(saved);
        List<TopicDescription> found = new ArrayList<>();
        for (String topic : topics) {
            found.add(clients.describe(admin, topic));
        }
        List<Partition> added = unknown(found, context, saved.isEmpty() ? start : OffsetSpec.earliest(), bounded);
        if (bounded && !saved.isEmpty()) {
            // These were made after the end was fixed.
            added.forEach(partition -> partition.end = partition.fetched);
        }
        // The turn is an index, which new partitions of an earlier topic would shift.
        Partition turn = saved.isEmpty() ? null : saved.get(position.turn());
        assign(added);
        position.announce(turn == null ? 0 : partitions.indexOf(turn), position.turnEnd());
        position.save(partitions);
    }

    /** Adds the partitions that are new, from their first records, and says whether there were any. */
    boolean discover(Collection<TopicDescription> found, SourceContext context) throws InterruptedException {
        List<Partition> added = unknown(found, context, OffsetSpec.earliest(), false);
        assign(added);
        return !added.isEmpty();
    }

    Survey survey() {
        return new Survey(
                admin.describeTopics(topics).allTopicNames(),
                listOffsets(byName.keySet(), OffsetSpec.latest()).all());
    }

    /** Takes what has arrived for the partitions that are wanted, with no wait, and says whether any has moved on. */
    boolean fetch(Predicate<Partition> wanted) throws InterruptedException {
        Set<TopicPartition> paused = consumer.paused();
        for (Partition partition : partitions) {
            boolean wants = wanted.test(partition);
            if (wants && paused.contains(partition.name)) {
                consumer.resume(List.of(partition.name));
            } else if (!wants && !paused.contains(partition.name)) {
                consumer.pause(List.of(partition.name));
            }
        }
        ConsumerRecords<byte[], byte[]> records;
        try {
            records = consumer.poll(Duration.ZERO);
        } catch (OffsetOutOfRangeException e) {
            for (TopicPartition name : e.partitions()) {
                outOfRange(partition(name));
            }
            return true;
        }
        for (TopicPartition name : records.partitions()) {
            Partition partition = partition(name);
            for (ConsumerRecord<byte[], byte[]> record : records.records(name)) {
                partition.fetched = record.offset() + 1;
                if (record.offset() < partition.end) {
                    partition.waiting.add(record);
                }
            }
        }
        for (Map.Entry<TopicPartition, OffsetAndMetadata> next :
                records.nextOffsets().entrySet()) {
            partition(next.getKey()).fetched = next.getValue().offset();
        }
        return !records.isEmpty() || !records.nextOffsets().isEmpty();
    }

    /** Whether the last fetch left nothing unread on the broker. */
    boolean hasFetchedAll(Partition partition) {
        return consumer.currentLag(partition.name).orElse(1) <= 0;
    }

    void close() {
        try {
            consumer.close(CloseOptions.timeout(Duration.ZERO));
        } finally {
            admin.close(Duration.ZERO);
        }
    }

    private List<Partition> unknown(
            Collection<TopicDescription> found, SourceContext context, OffsetSpec start, boolean bounded)
            throws InterruptedException {
        List<Partition> added = new ArrayList<>();
        for (TopicDescription topic : found) {
            Partition first = byName.get(new TopicPartition(topic.name(), choice.number(0)));
            if (first != null && !first.topicId.equals(topic.topicId())) {
                throw new IllegalStateException(
                        "Topic '%s' is not the one that the job's offsets are of: it was made again, or this is another cluster. To read it afresh, %s."
                                .formatted(topic.name(), START_AGAIN));
            }
            List<TopicPartition> names = choice.in(topic)
                    .mapToObj(number -> new TopicPartition(topic.name(), number))
                    .filter(name -> !byName.containsKey(name))
                    .toList();
            if (names.isEmpty()) {
                continue;
            }
            if (partitions.size() + added.size() + names.size() > MAX_PARTITIONS) {
                throw new IllegalStateException(
                        "%s have more than the %d partitions that a source can read. Use several inputs."
                                .formatted(topics, MAX_PARTITIONS));
            }
            // The ends come first, so that a record written between the two questions is not passed over.
            Map<TopicPartition, Long> ends = offsets(names, OffsetSpec.latest());
            Map<TopicPartition, Long> starts = offsets(names, start);
            for (TopicPartition name : names) {
                long end = requireNonNull(ends.get(name));
                long next = requireNonNull(starts.get(name));
                added.add(new Partition(
                        context, name, topic.topicId(), next < 0 ? end : next, bounded ? end : Partition.NO_END));
            }
        }
        return added;
    }

    private void assign(List<Partition> added) {
        if (added.isEmpty()) {
            return;
        }
        partitions.addAll(added);
        partitions.sort(Comparator.comparing((Partition each) -> each.name.topic())
                .thenComparingInt(each -> each.name.partition()));
        added.forEach(partition -> byName.put(partition.name, partition));
        consumer.assign(byName.keySet());
        added.forEach(partition -> consumer.seek(partition.name, partition.fetched));
    }

    private void outOfRange(Partition partition) throws InterruptedException {
        long oldest = requireNonNull(
                offsets(List.of(partition.name), OffsetSpec.earliest()).get(partition.name));
        if (oldest <= partition.fetched) {
            throw new IllegalStateException(
                    "Partition %s no longer reaches offset %d, which the job has read up to: the brokers have lost records. To read it afresh, %s."
                            .formatted(partition.name, partition.fetched, START_AGAIN));
        }
        String loss = "Offsets %d to %d of partition %s were removed before the job read them."
                .formatted(partition.fetched, oldest - 1, partition.name);
        if (!skipsLost) {
            throw new IllegalStateException(
                    loss + " Keep records for longer, and go on without these with skipLostRecords().");
        }
        LoggerFactory.getLogger(KafkaSource.class).warn(loss);
        partition.fetched = oldest;
        consumer.seek(partition.name, oldest);
    }

    private Map<TopicPartition, Long> offsets(Collection<TopicPartition> names, OffsetSpec which)
            throws InterruptedException {
        Map<TopicPartition, Long> offsets = new HashMap<>();
        clients.await(listOffsets(names, which).all()).forEach((name, found) -> offsets.put(name, found.offset()));
        return offsets;
    }

    private ListOffsetsResult listOffsets(Collection<TopicPartition> names, OffsetSpec which) {
        return admin.listOffsets(
                names.stream().collect(Collectors.toMap(name -> name, name -> which)),
                new ListOffsetsOptions(IsolationLevel.READ_COMMITTED));
    }

    private Partition partition(TopicPartition name) {
        return requireNonNull(byName.get(name));
    }
}
