package dev.tailrace.kafka;

import dev.tailrace.core.io.Format;
import java.util.List;
import java.util.Map;

/**
 * How to reach a Kafka cluster, and the way to its sources and sinks. Immutable.
 *
 * <pre>{@code
 * Kafka kafka = Kafka.at("broker1:9092,broker2:9092");
 * options.source("trades", kafka.source(Json.format(), "trades"))
 *        .sink("bars", kafka.sinkBuilder(Json.format(), "bars").exactlyOnce("bars-job"));
 * }</pre>
 */
public final class Kafka {
    private final Clients clients;

    private Kafka(Clients clients) {
        this.clients = clients;
    }

    /** The cluster of these servers: {@code host:port} pairs with commas between them. */
    public static Kafka at(String bootstrapServers) {
        if (bootstrapServers.isBlank()) {
            throw new IllegalArgumentException("No Kafka server was given. Give one as host:port.");
        }
        return new Kafka(new Clients(bootstrapServers, Map.of()));
    }

    /**
     * Adds a property of Kafka's clients, such as {@code security.protocol}. Its value reaches no plan, checkpoint or journal.
     *
     * @throws IllegalArgumentException for one that the guarantees rest on, such as {@code auto.offset.reset}
     */
    public Kafka property(String name, Object value) {
        return new Kafka(clients.with(name, value));
    }

    /** As {@link #property} for each entry, as of a {@code Properties}. */
    public Kafka properties(Map<?, ?> properties) {
        Kafka kafka = this;
        for (Map.Entry<?, ?> property : properties.entrySet()) {
            kafka = kafka.property(property.getKey().toString(), property.getValue());
        }
        return kafka;
    }

    /** Reads every partition of these topics, whose values are in this format. */
    public KafkaSource source(Format values, String... topics) {
        return sourceBuilder(values, topics).build();
    }

    /** As {@link #source}, with options. */
    public KafkaSource.Builder sourceBuilder(Format values, String... topics) {
        return new KafkaSource.Builder(clients, values, List.of(topics));
    }

    /** Describes a sink that writes each row as the value of one record. */
    public KafkaSinkBuilder sinkBuilder(Format values, String topic) {
        return new KafkaSinkBuilder(clients, values, topic);
    }

    /** The format of one string or bytes column, written as it is. Most keys are in it. */
    public static Format raw() {
        return new RawFormat();
    }

    @Override
    public String toString() {
        return clients.toString();
    }
}
