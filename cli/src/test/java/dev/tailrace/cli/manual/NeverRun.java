package dev.tailrace.cli.manual;

import dev.tailrace.checkpoint.Checkpoints;
import dev.tailrace.core.io.Source;
import dev.tailrace.core.job.JobOptions;
import dev.tailrace.feeds.Itch;
import dev.tailrace.files.Json;
import dev.tailrace.kafka.Kafka;
import dev.tailrace.operators.Pipeline;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Map;

/** Blocks that would reach the network. The connectors' own tests run the same calls against local servers. */
final class NeverRun {
    private NeverRun() {}

    static void kafka(Pipeline pipeline, Map<String, String> clientProperties) {
        Kafka kafka = Kafka.at("broker1:9092,broker2:9092").properties(clientProperties);

        pipeline.start(JobOptions.builder()
                .checkpoints(Checkpoints.in(Path.of("state")))
                .source("trades", kafka.source(Json.format(), "trades"))
                .sink(
                        "bars",
                        kafka.sinkBuilder(Json.format(), "bars")
                                .key(Kafka.raw(), "symbol")
                                .exactlyOnce("bars-job"))
                .build());
    }

    static Source moldUdp(InetAddress group, int port, LocalDate day) throws IOException {
        return Itch.udpSourceBuilder(new InetSocketAddress(group, port), day)
                .networkInterface(NetworkInterface.getByName("eth1"))
                .recordTo(Path.of("2020-01-30.mold"))
                .build();
    }
}
