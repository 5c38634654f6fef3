package dev.tailrace.benchmarks;

import java.util.List;
import java.util.Map;
import org.apache.flink.configuration.Configuration;

/** A cluster inside this JVM, on the loopback address, tuned for throughput. */
final class FlinkSettings {
    /** A system property with this prefix sets the Flink option that follows it. */
    private static final String OVERRIDE = "flink.";

    private FlinkSettings() {}

    static Configuration of(int parallelism, Map<String, String> more) {
        Configuration config = new Configuration();
        for (String key : List.of(
                "rest.address",
                "rest.bind-address",
                "jobmanager.rpc.address",
                "jobmanager.bind-host",
                "taskmanager.host",
                "taskmanager.bind-host")) {
            config.setString(key, "127.0.0.1");
        }
        config.setString("rest.bind-port", "0");
        config.setString("web.submit.enable", "false");
        config.setString("execution.runtime-mode", "STREAMING");
        config.setString("state.backend.type", "hashmap");
        config.setString("parallelism.default", String.valueOf(parallelism));
        config.setString("pipeline.max-parallelism", String.valueOf(parallelism));
        config.setString("pipeline.object-reuse", "true");
        config.setString("pipeline.auto-watermark-interval", "0 ms"); // The source emits them.
        config.setString("restart-strategy.type", "none");
        more.forEach(config::setString);
        for (String name : System.getProperties().stringPropertyNames()) {
            if (name.startsWith(OVERRIDE)) {
                config.setString(name.substring(OVERRIDE.length()), System.getProperty(name));
            }
        }
        return config;
    }
}
