package dev.tailrace.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.core.job.Job;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** Kills real JVMs while records flow. {@code -Dtailrace.kills} says how many, and {@code -Dtailrace.seed} picks the moments. */
@ExtendWith(Broker.Shared.class)
@Timeout(value = 1, unit = TimeUnit.HOURS)
class KafkaKillTest {
    private static final int KILLS = Integer.getInteger("tailrace.kills", 3);
    private static final int PARTITIONS = 3;

    private final Random random = new Random(Long.getLong("tailrace.seed", 1));
    private final List<List<String>> sent =
            Stream.<List<String>>generate(ArrayList::new).limit(PARTITIONS).toList();
    private final Broker broker;

    @TempDir
    Path folder;

    KafkaKillTest(Broker broker) {
        this.broker = broker;
    }

    @Test
    void killsLoseNothingAndRepeatNothing() throws Exception {
        broker.create("kill-in", PARTITIONS);
        broker.create("kill-once", 1);
        broker.create("kill-soon", 1);
        for (int kill = 0; kill <= KILLS; kill++) {
            send("kill-in", 1_500);
            ChildJvm child = new ChildJvm(
                    folder,
                    Copying.class.getName(),
                    broker.address,
                    "kill",
                    folder.resolve("state").toString());
            try (child) {
                long mark = written("kill-once") + 1 + random.nextInt(6_000);
                Broker.await(() -> {
                    child.checkAlive();
                    send("kill-in", 10);
                    return written("kill-once") >= mark;
                });
                if (kill == KILLS) {
                    int total = sent.stream().mapToInt(List::size).sum();
                    Broker.await(() -> {
                        child.checkAlive();
                        return Set.copyOf(broker.values("kill-once")).size() == total
                                && Set.copyOf(broker.values("kill-soon")).size() == total;
                    });
                }
            }
            assertThat(child.exitValue()).isEqualTo(128 + 9);
        }
        assertIsWhatWasSent(broker.values("kill-once"));
        assertIsWhatWasSent(broker.values("kill-soon").stream().distinct().toList());
    }

    @Test
    void aJobOutlivesARestartOfTheBroker() throws Exception {
        broker.create("restart-in", PARTITIONS);
        broker.create("restart-out", 1);
        try (Job job = Copying.pipeline().start(Copying.between(broker.kafka(), "restart-in", "restart-out", folder))) {
            send("restart-in", 3_000);
            Broker.await(() -> written("restart-out") > 0);
            broker.down();
            broker.up();
            send("restart-in", 100);
            Broker.await(() ->
                    job.await(Duration.ZERO) || broker.values("restart-out").size() >= PARTITIONS * 3_100);
        }
        assertIsWhatWasSent(broker.values("restart-out"));
    }

    private void send(String topic, int toEach) throws Exception {
        for (int partition = 0; partition < PARTITIONS; partition++) {
            List<String> lines = sent.get(partition);
            String prefix = partition + ":";
            String[] more = IntStream.range(lines.size(), lines.size() + toEach)
                    .mapToObj(i -> prefix + i)
                    .toArray(String[]::new);
            broker.send(topic, partition, 1, null, more);
            lines.addAll(List.of(more));
        }
    }

    /** Committed or not, so that kills land inside transactions. */
    private long written(String topic) throws Exception {
        TopicPartition partition = new TopicPartition(topic, 0);
        return broker.admin
                .listOffsets(Map.of(partition, OffsetSpec.latest()))
                .partitionResult(partition)
                .get()
                .offset();
    }

    private void assertIsWhatWasSent(List<String> values) {
        for (int partition = 0; partition < PARTITIONS; partition++) {
            String prefix = partition + ":";
            assertThat(values.stream().filter(value -> value.startsWith(prefix)).toList())
                    .isEqualTo(sent.get(partition));
        }
    }
}
