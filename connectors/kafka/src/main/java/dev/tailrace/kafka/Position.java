package dev.tailrace.kafka;

import dev.tailrace.core.io.SourceContext;
import dev.tailrace.core.row.BytesField;
import dev.tailrace.core.row.Int32Field;
import dev.tailrace.core.row.Int64Field;
import dev.tailrace.core.row.RowBuilder;
import dev.tailrace.core.row.Schema;
import dev.tailrace.core.row.StringField;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;

/** The offsets that a checkpoint holds. */
final class Position {
    /**
     * {@code topics} has a line for each topic: its name, its id, its count of partitions that are read, and their
     * numbers if they were chosen. {@code offsets} has the next and the end offset of each of those partitions.
     */
    private static final Schema SCHEMA = Schema.builder()
            .string("topics")
            .bytes("offsets")
            .int32("turn")
            .int64("turn_end")
            .build();

    private static final StringField TOPICS = SCHEMA.stringField("topics");
    private static final BytesField OFFSETS = SCHEMA.bytesField("offsets");
    private static final Int32Field TURN = SCHEMA.int32Field("turn");
    private static final Int64Field TURN_END = SCHEMA.int64Field("turn_end");

    private static final int WORDS_BEFORE_NUMBERS = 3;

    private final RowBuilder row;
    private final PartitionChoice choice;
    private ByteBuffer offsets = ByteBuffer.allocate(0);

    Position(SourceContext context, PartitionChoice choice) {
        row = context.position(SCHEMA);
        this.choice = choice;
    }

    /** It is the same for every topic. */
    PartitionChoice savedChoice() {
        return new PartitionChoice(row.getString(TOPICS)
                .lines()
                .limit(1)
                .flatMap(line -> Stream.of(line.split(" ", -1)).skip(WORDS_BEFORE_NUMBERS))
                .map(Integer::valueOf)
                .toList());
    }

    /** Empty on a job's first run. */
    List<Partition> restore(SourceContext context) {
        List<Partition> partitions = new ArrayList<>();
        ByteBuffer saved = ByteBuffer.wrap(row.getBytes(OFFSETS));
        PartitionChoice read = savedChoice();
        for (String line : row.getString(TOPICS).lines().toList()) {
            String[] words = line.split(" ", -1);
            for (int i = 0; i < Integer.parseInt(words[2]); i++) {
                partitions.add(new Partition(
                        context,
                        new TopicPartition(words[0], read.number(i)),
                        Uuid.fromString(words[1]),
                        saved.getLong(),
                        saved.getLong()));
            }
        }
        return partitions;
    }

    /** The index of the partition that is read next, up to {@link #turnEnd}. */
    int turn() {
        return row.get(TURN);
    }

    long turnEnd() {
        return row.get(TURN_END);
    }

    void announce(int turn, long turnEnd) {
        row.set(TURN, turn).set(TURN_END, turnEnd);
    }

    /** Takes partitions in order of topic and number. Their list only ever grows. */
    void save(List<Partition> partitions) {
        int bytes = 2 * Long.BYTES * partitions.size();
        if (offsets.capacity() != bytes) {
            offsets = ByteBuffer.allocate(bytes);
            Map<String, Integer> counts = new LinkedHashMap<>();
            partitions.forEach(each -> counts.merge(each.name.topic() + " " + each.topicId, 1, Integer::sum));
            StringJoiner topics = new StringJoiner("\n");
            String numbers =
                    choice.numbers().stream().map(number -> " " + number).collect(Collectors.joining());
            counts.forEach((topic, count) -> topics.add(topic + " " + count + numbers));
            row.set(TOPICS, topics.toString());
        }
        offsets.clear();
        for (Partition partition : partitions) {
            offsets.putLong(partition.next()).putLong(partition.end);
        }
        row.set(OFFSETS, offsets.array());
    }
}
