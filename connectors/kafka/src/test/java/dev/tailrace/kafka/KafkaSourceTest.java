package dev.tailrace.kafka;

import static dev.tailrace.operators.Aggregates.count;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tailrace.core.io.BadRecord;
import dev.tailrace.core.io.Binary;
import dev.tailrace.core.job.EventTime;
import dev.tailrace.core.job.Job;
import dev.tailrace.core.job.JobOptions;
import dev.tailrace.core.row.Schema;
import dev.tailrace.operators.MemorySink;
import dev.tailrace.operators.Pipeline;
import dev.tailrace.operators.Sinks;
import dev.tailrace.operators.Windows;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

@ExtendWith(Broker.Shared.class)
class KafkaSourceTest {
    private static final Schema TIMED =
            Schema.builder().timestamp("at").string("line").build();

    private final Broker broker;
    private final MemorySink out = Sinks.memory();

    @TempDir
    Path state;

    KafkaSourceTest(Broker broker) {
        this.broker = broker;
    }

    @Test
    void aBoundedSourceMergesPartitionsByTimeAndFillsColumns() throws Exception {
        broker.create("merge", 3);
        broker.send("merge", 0, 1, "k", "a");
        broker.send("merge", 0, 3, null, "c");
        broker.send("merge", 1, 2, "j", "b");
        Pipeline pipeline = Pipeline.named("merge");
        pipeline.input(
                        "in",
                        Schema.builder()
                                .timestamp("at", 3)
                                .string("t")
                                .int32("p")
                                .string("line")
                                .int64("o")
                                .string("k")
                                .nullable()
                                .build())
                .to(out);
        pipeline.run(JobOptions.builder()
                .source(
                        "in",
                        source("merge")
                                .untilLatest()
                                .timestampColumn("at")
                                .topicColumn("t")
                                .partitionColumn("p")
                                .offsetColumn("o")
                                .keyColumn("k")
                                .build())
                .build());
        assertThat(out.rows().stream()
                        .map(row -> row.schema().fields().stream()
                                .map(row::getObject)
                                .toList()))
                .containsExactly(
                        Arrays.asList(Instant.ofEpochMilli(1), "merge", 0, "a", 0L, "k"),
                        Arrays.asList(Instant.ofEpochMilli(2), "merge", 1, "b", 0L, "j"),
                        Arrays.asList(Instant.ofEpochMilli(3), "merge", 0, "c", 1L, null));
    }

    @Test
    void itStartsAtATimeAndSeesOnlyCommittedTransactions() throws Exception {
        broker.create("committed", 2);
        broker.send("committed", 0, 10, null, "early");
        broker.send("committed", 1, 10, null, "early");
        try (var producer = broker.producer(Map.of("transactional.id", "committed"))) {
            producer.initTransactions();
            for (String value : List.of("kept", "aborted")) {
                producer.beginTransaction();
                producer.send(new ProducerRecord<>("committed", 0, 20L, null, value))
                        .get();
                if (value.equals("kept")) {
                    producer.commitTransaction();
                } else {
                    producer.abortTransaction();
                }
            }
        }
        Copying.pipeline()
                .run(JobOptions.builder()
                        .inline()
                        .source(
                                "in",
                                source("committed")
                                        .from(Instant.ofEpochMilli(15))
                                        .untilLatest()
                                        .build())
                        .sink("out", out)
                        .build());
        assertThat(Copying.lines(out)).containsExactly("kept");
    }

    @Test
    void itStartsAtTheLatestOnlyOnceAndFindsNewPartitions() throws Exception {
        broker.create("growing", 1);
        broker.send("growing", 0, 1, null, "old");
        start(source("growing").fromLatest()).close();
        broker.send("growing", 0, 1, null, "while down");
        try (Job job = start(source("growing").fromLatest())) {
            broker.admin
                    .createPartitions(Map.of("growing", NewPartitions.increaseTo(2)))
                    .all()
                    .get();
            try (var producer = broker.producer(Map.of())) {
                producer.send(new ProducerRecord<>("growing", 1, null, "new")).get();
            }
            awaitLines(job, "while down", "new");
        }
        broker.send("growing", 0, 1, null, "last");
        try (Job job = start(source("growing").fromLatest())) {
            awaitLines(job, "while down", "new", "last");
        }
    }

    @Test
    void eachPartitionHasItsWatermarkAndAnEmptyOneGoesIdle() throws Exception {
        broker.create("timed", 3);
        for (int partition = 0; partition < 2; partition++) {
            for (int second = 0; second < 3; second++) {
                broker.send(
                        "timed",
                        partition,
                        second * 1_000L,
                        null,
                        Collections.nCopies(700, "x").toArray(String[]::new));
            }
        }
        try (Job job = countBySecond("timed", EventTime.of("at").idleAfter(ofMillis(500)))) {
            Broker.await(() -> job.await(Duration.ZERO) || out.rows().size() == 2);
            assertThat(out.rows()).extracting(row -> row.getObject("count")).containsExactly(1_400L, 1_400L);
        }
    }

    @Test
    void theClockClosesWindowsOnlyOnceTheBacklogIsRead() throws Exception {
        broker.create("backlog", 2);
        broker.send("backlog", 0, 5, null, Collections.nCopies(3_000, "x").toArray(String[]::new));
        try (Job job = countBySecond("backlog", EventTime.of("at").followClock(ofSeconds(1)))) {
            Broker.await(() -> job.await(Duration.ZERO) || !out.rows().isEmpty());
            assertThat(out.rows()).extracting(row -> row.getObject("count")).containsExactly(3_000L);
        }
    }

    @Test
    void aTombstoneDeletesFromAnUpsertInputAndIsABadRecordElsewhere() throws Exception {
        broker.create("table", 1);
        broker.send("table", 0, 1, "a", "1");
        broker.send("table", 0, 1, "b", "2", "3");
        broker.send("table", 0, 1, "a", (String) null);
        Schema schema = Schema.builder().string("k").string("line").build();
        List<String> changes = new ArrayList<>();
        Pipeline upserts = Pipeline.named("upserts");
        upserts.input("in", schema)
                .upsertBy("k")
                .retainForever()
                .to(Sinks.updates((row, context) -> changes.add(row.toString())));
        upserts.run(JobOptions.builder()
                .source("in", source("table").keyColumn("k").untilLatest().build())
                .build());
        assertThat(changes)
                .containsExactly(
                        "{k=a, line=1}", "{k=b, line=2}", "UPDATE_AFTER {k=b, line=3}", "DELETE {k=a, line=1}");

        List<BadRecord> bad = new CopyOnWriteArrayList<>();
        Pipeline appends = Pipeline.named("appends");
        appends.input("in", schema).to(out);
        appends.run(JobOptions.builder()
                .source("in", source("table").keyColumn("k").untilLatest().build())
                .divertBadRecords(bad::add)
                .build());
        assertThat(out.rows()).hasSize(3);
        assertThat(bad).singleElement().satisfies(record -> {
            assertThat(record.where()).isEqualTo("topic table, partition 0, offset 3");
            assertThat(record.reason()).contains("tombstone", "upsertBy");
        });
    }

    @Test
    void aValueInAnotherFormatFailsTheJobWithItsPlace() throws Exception {
        broker.send(broker.create("foreign", 1), 0, 1, null, "plain words");
        assertThatThrownBy(() -> start(broker.kafka().sourceBuilder(Binary.format(), "foreign"))
                        .await())
                .hasMessageContainingAll("topic foreign, partition 0, offset 0", "not a binary row");
    }

    @Test
    void recordsThatRetentionRemovedFailTheJobUnlessItSkipsThem() throws Exception {
        broker.create("lost", 1);
        start(source("lost")).close();
        broker.send("lost", 0, 1, null, "a", "b", "c");
        broker.admin
                .deleteRecords(Map.of(new TopicPartition("lost", 0), RecordsToDelete.beforeOffset(2)))
                .all()
                .get();
        assertThatThrownBy(() -> runToFailure(source("lost")))
                .hasMessageContainingAll("Offsets 0 to 1 of partition lost-0", "skipLostRecords");
        try (Job job = start(source("lost").skipLostRecords())) {
            awaitLines(job, "c");
        }
    }

    @Test
    void aTopicThatIsMissingOrIsNotTheSavedOneIsRefused() throws Exception {
        assertThatThrownBy(() -> start(source("remade"))).hasMessageContaining("has no topic 'remade'");
        start(source(broker.create("remade", 1))).close();
        assertThatThrownBy(() -> start(source("other"))).hasMessageContaining("a source that read [remade]");
        assertThatThrownBy(() -> start(source("remade").partitions(0))).hasMessageContaining("read all partitions");
        broker.admin.deleteTopics(List.of("remade")).all().get();
        Broker.await(() -> !broker.admin.listTopics().names().get().contains("remade"));
        broker.create("remade", 1);
        assertThatThrownBy(() -> start(source("remade"))).hasMessageContaining("it was made again");
    }

    @Test
    void chosenPartitionsOfEachTopicAreReadAndResumed() throws Exception {
        for (String topic : List.of("set-a", "set-b")) {
            broker.create(topic, 4);
            for (int partition = 0; partition < 4; partition++) {
                broker.send(topic, partition, 1, null, topic + partition);
            }
        }
        KafkaSource.Builder both = broker.kafka().sourceBuilder(Kafka.raw(), "set-a", "set-b");
        try (Job job = start(both.partitions(3, 1))) {
            awaitLines(job, "set-a1", "set-a3", "set-b1", "set-b3");
        }
        broker.send("set-a", 0, 2, null, "not ours");
        broker.send("set-b", 3, 2, null, "later");
        try (Job job = start(both.partitions(1, 3))) {
            awaitLines(job, "set-a1", "set-a3", "set-b1", "set-b3", "later");
        }
    }

    @Test
    void aPartitionThatIsMissingIsRefused() throws Exception {
        broker.create("two", 2);
        assertThatThrownBy(() -> start(source("two").partitions(1, 2)))
                .hasMessageContaining("Topic 'two' has no partition 2: its last is 1.");
        for (int[] numbers : new int[][] {{}, {-1}, {1, 1}}) {
            assertThatThrownBy(() -> source("two").partitions(numbers))
                    .hasMessageContaining("cannot read partitions " + Arrays.toString(numbers));
        }
    }

    @Test
    void aRestartWithAnotherChoiceOfPartitionsIsRefusedAndHarmsNothing() throws Exception {
        broker.create("moved", 3);
        start(source("moved").partitions(1, 2)).close();
        broker.send("moved", 2, 1, null, "a");
        for (int[] numbers : new int[][] {{1}, {0, 1}, {0, 1, 2}}) {
            assertThatThrownBy(() -> start(source("moved").partitions(numbers)))
                    .hasMessageContainingAll("read partitions [1, 2]", "reads partitions " + Arrays.toString(numbers));
        }
        assertThatThrownBy(() -> start(source("moved"))).hasMessageContaining("this one reads all partitions");
        try (Job job = start(source("moved").partitions(1, 2))) {
            awaitLines(job, "a");
        }

        broker.admin.deleteTopics(List.of("moved")).all().get();
        Broker.await(() -> !broker.admin.listTopics().names().get().contains("moved"));
        broker.create("moved", 3);
        assertThatThrownBy(() -> start(source("moved").partitions(1, 2))).hasMessageContaining("it was made again");
    }

    private KafkaSource.Builder source(String topic) {
        return broker.kafka().sourceBuilder(Kafka.raw(), topic);
    }

    private Job start(KafkaSource.Builder source) {
        return Copying.pipeline()
                .start(Copying.checkpointed(state)
                        .source("in", source.build())
                        .sink("out", out)
                        .build());
    }

    private void runToFailure(KafkaSource.Builder source) {
        try (Job job = start(source)) {
            job.await();
        }
    }

    private Job countBySecond(String topic, EventTime time) {
        Pipeline pipeline = Pipeline.named("count");
        pipeline.input("in", TIMED, time)
                .groupBy("line")
                .window(Windows.tumbling(ofSeconds(1)))
                .aggregate(count())
                .to(out);
        return pipeline.start(JobOptions.builder()
                .source("in", source(topic).timestampColumn("at").build())
                .build());
    }

    private void awaitLines(Job job, String... lines) throws Exception {
        Broker.await(() -> job.await(Duration.ZERO) || out.rows().size() >= lines.length);
        assertThat(Copying.lines(out)).containsExactlyInAnyOrder(lines);
    }
}
