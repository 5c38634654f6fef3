package dev.tailrace.flink;

import static java.time.Duration.ofMillis;

import java.io.OutputStream;
import java.io.PrintStream;
import java.io.StringReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.common.utils.Utils;
import org.apache.kafka.metadata.storage.Formatter;
import org.apache.kafka.server.common.MetadataVersion;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** A Kafka broker in this process, on the loopback address, with plain clients to check it by. */
final class Broker implements BeforeAllCallback, AfterAllCallback {
    String address;
    private Path folder;
    private KafkaRaftServer server;
    private Admin admin;
    private KafkaProducer<String, String> producer;
    private KafkaConsumer<String, String> consumer;

    @Override
    public void beforeAll(ExtensionContext context) throws Exception {
        String controller;
        InetAddress loopback = InetAddress.getByAddress(new byte[] {127, 0, 0, 1});
        try (ServerSocket a = new ServerSocket(0, 1, loopback);
                ServerSocket b = new ServerSocket(0, 1, loopback)) {
            address = "127.0.0.1:" + a.getLocalPort();
            controller = "127.0.0.1:" + b.getLocalPort();
        }
        folder = Files.createTempDirectory("tailrace-broker");
        Properties settings = new Properties();
        settings.load(new StringReader("""
                process.roles=broker,controller
                node.id=1
                listeners=PLAINTEXT://%s,CONTROLLER://%2$s
                controller.quorum.voters=1@%2$s
                controller.listener.names=CONTROLLER
                offsets.topic.replication.factor=1
                offsets.topic.num.partitions=1
                transaction.state.log.replication.factor=1
                transaction.state.log.min.isr=1
                transaction.state.log.num.partitions=1
                log.cleaner.dedupe.buffer.size=2097152
                """.formatted(address, controller)));
        settings.put("log.dirs", folder.toString());
        new Formatter()
                .setPrintStream(new PrintStream(OutputStream.nullOutputStream()))
                .setNodeId(1)
                .setClusterId(Uuid.randomUuid().toString())
                .addDirectory(folder.toString())
                .setMetadataLogDirectory(folder.toString())
                .setControllerListenerName("CONTROLLER")
                .setReleaseVersion(MetadataVersion.LATEST_PRODUCTION)
                .run();
        server = new KafkaRaftServer(KafkaConfig.fromProps(settings, false), Time.SYSTEM);
        server.startup();
        admin = Admin.create(client());
        producer = new KafkaProducer<>(client(), new StringSerializer(), new StringSerializer());
        consumer = new KafkaConsumer<>(client(), new StringDeserializer(), new StringDeserializer());
    }

    @Override
    public void afterAll(ExtensionContext context) throws Exception {
        consumer.close();
        producer.close(Duration.ZERO);
        admin.close(Duration.ZERO);
        server.shutdown();
        server.awaitShutdown();
        Utils.delete(folder.toFile());
    }

    void create(String topic, int partitions) throws Exception {
        admin.createTopics(List.of(new NewTopic(topic, partitions, (short) 1)))
                .all()
                .get();
        // This waits until the broker itself knows the topic.
        producer.partitionsFor(topic);
    }

    void send(String topic, int partition, String value) throws Exception {
        producer.send(new ProducerRecord<>(topic, partition, null, value)).get();
    }

    /** What is committed in a topic of one partition. */
    List<String> values(String topic) {
        List<String> values = new ArrayList<>();
        List<TopicPartition> only = List.of(new TopicPartition(topic, 0));
        consumer.assign(only);
        consumer.seekToBeginning(only);
        long end = consumer.endOffsets(only).get(only.get(0));
        while (consumer.position(only.get(0)) < end) {
            consumer.poll(ofMillis(20)).forEach(record -> values.add(record.value()));
        }
        return values;
    }

    private Map<String, Object> client() {
        return Map.of(
                "bootstrap.servers",
                address,
                "enable.metrics.push",
                false,
                "linger.ms",
                0,
                "isolation.level",
                "read_committed",
                "fetch.max.wait.ms",
                10);
    }
}
