package dev.tailrace.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.core.io.ResultNumber;
import dev.tailrace.core.io.SequencedSink;
import dev.tailrace.core.io.Sink;
import dev.tailrace.core.io.SinkContext;
import dev.tailrace.core.io.Source;
import dev.tailrace.core.io.SourceContext;
import dev.tailrace.core.job.Job;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.Schema;
import dev.tailrace.operators.MemorySink;
import dev.tailrace.operators.Sinks;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.kafka.clients.admin.NewTopic;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/**
 * What the first release stores, spelled out. A failure here is a failure for every user who upgrades: mend the product, and
 * leave the stored forms alone.
 */
@ExtendWith(Broker.Shared.class)
class KafkaStoredFormatTest {
    private static final Schema POSITION = Schema.builder()
            .string("topics")
            .bytes("offsets")
            .int32("turn")
            .int64("turn_end")
            .build();

    private final Broker broker;
    private final MemorySink out = Sinks.memory();

    @TempDir
    Path state;

    KafkaStoredFormatTest(Broker broker) {
        this.broker = broker;
    }

    @Test
    void aLiveSourceTakesItsAnnouncedTurnAndGoesOnFromItsOffsets() throws Exception {
        String a = create("stored-a", 1);
        String b = create("stored-b", 2);
        broker.send("stored-a", 0, 1, null, "a0", "a1");
        broker.send("stored-b", 0, 1, null, "b0", "b1", "b2");
        broker.send("stored-b", 1, 1, null, "c0", "c1", "c2", "c3", "c4");
        store(
                "stored-a " + a + " 1\nstored-b " + b + " 2",
                "0000000000000001 7fffffffffffffff 0000000000000002 7fffffffffffffff 0000000000000003 7fffffffffffffff",
                2,
                5,
                "stored-b-1");

        try (Job job = start(broker.kafka().source(Kafka.raw(), "stored-a", "stored-b"), out)) {
            Broker.await(() -> job.poll() == 0 && out.rows().size() >= 3);
        }
        assertThat(Copying.lines(out)).startsWith("c4").containsExactlyInAnyOrder("c4", "a1", "b2");
    }

    @Test
    void aBoundedSourceKeepsItsChosenPartitionsAndItsEnds() throws Exception {
        String id = create("stored-c", 3);
        broker.send("stored-c", 0, 1, null, "a0", "a1", "a2", "a3");
        broker.send("stored-c", 1, 2, null, "b0");
        broker.send("stored-c", 2, 3, null, "c0", "c1", "c2", "c3", "c4");
        store(
                "stored-c " + id + " 2 0 2",
                "0000000000000001 0000000000000003 0000000000000002 0000000000000004",
                0,
                0,
                "stored-c-2");

        Source source = broker.kafka()
                .sourceBuilder(Kafka.raw(), "stored-c")
                .partitions(0, 2)
                .untilLatest()
                .build();
        try (Job job = start(source, out)) {
            job.finish();
        }
        assertThat(Copying.lines(out)).containsExactly("a1", "a2", "c3");
    }

    @Test
    void aSinkGoesOnFromItsProgressRecord() throws Exception {
        AtomicLong origin = new AtomicLong();
        try (Job job = start(new SequencedSink() {
            @Override
            public ResultNumber last(SinkContext context) {
                return ResultNumber.NONE;
            }

            @Override
            public void write(Row row, SinkContext context) {
                origin.set(context.origin());
            }
        })) {
            Copying.publish(job, "a b c d e f g h i j k l".split(" "));
        }
        String progress = "stored-out.tailrace-progress";
        String key = "tailrace:my+job%3A1:out:stored-out";
        String suffix = " origin %016x".formatted(origin.get());
        broker.create("stored-out", 1);
        broker.admin
                .createTopics(
                        List.of(new NewTopic(progress, 1, (short) 1).configs(Map.of("cleanup.policy", "compact"))))
                .all()
                .get();
        broker.send(progress, 0, 1, key, "epoch 1 sequence 12" + suffix);

        // The job refuses to start on any other number or origin.
        try (Job job =
                start(broker.kafka().sinkBuilder(Kafka.raw(), "stored-out").exactlyOnce("my job:1"))) {
            Copying.publish(job, "m");
        }
        assertThat(broker.values("stored-out")).containsExactly("m");
        assertThat(broker.read(progress))
                .extracting(record -> record.key() + " = " + record.value())
                .endsWith(key + " = epoch 1 sequence 13" + suffix);
    }

    /** Returns the topic's id. */
    private String create(String topic, int partitions) throws Exception {
        broker.create(topic, partitions);
        return broker.admin
                .describeTopics(List.of(topic))
                .allTopicNames()
                .get()
                .get(topic)
                .topicId()
                .toString();
    }

    /** Leaves a checkpoint with this position and one later row of a split, which a restart knows by the split's name. */
    private void store(String topics, String offsets, int turn, long turnEnd, String split) throws Exception {
        Source earlier = new Source() {
            private boolean given;

            @Override
            public void open(SourceContext context) {
                context.split(split);
                context.position(POSITION)
                        .setObject("topics", topics)
                        .setObject("offsets", HexFormat.of().parseHex(offsets.replace(" ", "")))
                        .setObject("turn", turn)
                        .setObject("turn_end", turnEnd);
            }

            @Override
            public Progress poll(SourceContext context) {
                if (given) {
                    return Progress.NOTHING;
                }
                given = true;
                context.split(split).emit(context.newRow().setObject("line", "given"));
                return Progress.EMITTED;
            }
        };
        MemorySink before = Sinks.memory();
        try (Job job = start(earlier, before)) {
            Broker.await(() -> job.poll() == 0 && !before.rows().isEmpty());
        }
    }

    private Job start(Source source, Sink sink) {
        return Copying.pipeline()
                .start(Copying.checkpointed(state)
                        .inline()
                        .source("in", source)
                        .sink("out", sink)
                        .build());
    }

    private Job start(Sink sink) {
        return Copying.pipeline()
                .start(Copying.checkpointed(state).sink("out", sink).build());
    }
}
