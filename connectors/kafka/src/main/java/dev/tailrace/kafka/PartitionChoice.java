package dev.tailrace.kafka;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.TopicDescription;

/**
 * The partitions that a source reads of each of its topics.
 *
 * @param numbers ascending; empty for all that there are
 */
record PartitionChoice(List<Integer> numbers) {
    static final PartitionChoice ALL = new PartitionChoice(List.of());

    static PartitionChoice of(int... given) {
        List<Integer> numbers = IntStream.of(given).distinct().sorted().boxed().toList();
        if (numbers.isEmpty() || numbers.size() != given.length || numbers.get(0) < 0) {
            throw new IllegalArgumentException(
                    "A Kafka source cannot read partitions %s. Give one or more numbers from 0, each once."
                            .formatted(Arrays.toString(given)));
        }
        return new PartitionChoice(numbers);
    }

    boolean isAll() {
        return numbers.isEmpty();
    }

    /** The number of the partition that is read at this index, from 0. */
    int number(int index) {
        return isAll() ? index : numbers.get(index);
    }

    /** Throws if the topic lacks a chosen one. */
    IntStream in(TopicDescription topic) {
        int count = topic.partitions().size();
        for (int number : numbers) {
            if (number >= count) {
                throw new IllegalStateException(
                        "Topic '%s' has no partition %d: its last is %d. Choose among those it has, or add partitions to it."
                                .formatted(topic.name(), number, count - 1));
            }
        }
        return IntStream.range(0, isAll() ? count : numbers.size()).map(this::number);
    }

    @Override
    public String toString() {
        return isAll() ? "all partitions" : "partitions " + numbers;
    }
}
