package dev.tailrace.examples.flink;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.examples.flink.FlinkBars.Bar;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.sink.v2.DiscardingSink;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class FlinkBarsTest {
    private static final Queue<Bar> BARS = new ConcurrentLinkedQueue<>();

    @Test
    void givesABarForEachSymbolAndSecond() throws Exception {
        Configuration settings = new Configuration();
        for (String key : List.of(
                "rest.address",
                "rest.bind-address",
                "jobmanager.rpc.address",
                "jobmanager.bind-host",
                "taskmanager.host",
                "taskmanager.bind-host")) {
            settings.setString(key, "127.0.0.1");
        }
        StreamExecutionEnvironment environment = StreamExecutionEnvironment.createLocalEnvironment(2, settings);
        FlinkBars.bars(environment, 1_000_000).filter(bar -> BARS.add(bar)).sinkTo(new DiscardingSink<>());
        environment.execute();

        assertThat(BARS)
                .hasSize(15)
                .contains(new Bar(
                        "MILL",
                        Instant.ofEpochSecond(1_800_000_000),
                        new BigDecimal("109.99"),
                        new BigDecimal("100.00"),
                        33_400));
        assertThat(BARS.stream().mapToLong(Bar::volume).sum()).isEqualTo(500_000);
    }
}
