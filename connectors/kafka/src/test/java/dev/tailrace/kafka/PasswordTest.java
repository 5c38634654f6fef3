package dev.tailrace.kafka;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.tailrace.core.job.Job;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

@ExtendWith(Broker.Shared.class)
class PasswordTest {
    @TempDir
    Path state;

    @Test
    void propertiesPassThroughAndThePasswordGoesNowhereElse(Broker broker) throws Exception {
        broker.send(broker.create("secret-in", 1), 0, 1, null, "a");
        broker.create("secret-out", 1);
        ByteArrayOutputStream said = new ByteArrayOutputStream();
        PrintStream out = new PrintStream(said, true, UTF_8);
        Kafka kafka = login(broker, "password=\"%s\";");
        try (Job job = start(kafka)) {
            Broker.await(() ->
                    job.await(Duration.ZERO) || broker.values("secret-out").equals(List.of("a")));
            out.println(job.explain() + kafka + kafka.source(Kafka.raw(), "secret-in"));
        }
        Map.of(
                        "password=\"%s-not\";",
                        "Authentication failed",
                        "password \"%s\";",
                        "cannot be parsed",
                        "password=my %s;",
                        "cannot be parsed")
                .forEach((option, message) -> {
                    Throwable failure = catchThrowable(() -> start(login(broker, option)));
                    assertThat(failure).hasMessageContaining(message);
                    failure.printStackTrace(out);
                });
        String log = Files.readString(Path.of("target/kafka-tests.log"), ISO_8859_1);
        assertThat(log.contains("sasl.jaas.config = [hidden]"))
                .as("the clients log their properties")
                .isTrue();
        assertThat(log.lines().filter(line -> line.contains(Broker.PASSWORD))).isEmpty();
        assertThat(said.toString(UTF_8)).contains("Kafka at 127.0.0.1").doesNotContain(Broker.PASSWORD);
        try (Stream<Path> files = Files.walk(state)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                assertThat(Files.readString(file, ISO_8859_1).contains(Broker.PASSWORD))
                        .as("%s has the password", file)
                        .isFalse();
            }
        }
    }

    private Job start(Kafka kafka) {
        return Copying.pipeline().start(Copying.between(kafka, "secret-in", "secret-out", state));
    }

    private static Kafka login(Broker broker, String option) {
        return Kafka.at(broker.saslAddress)
                .properties(Map.of(
                        "security.protocol", "SASL_PLAINTEXT",
                        "sasl.mechanism", "PLAIN",
                        "sasl.jaas.config",
                                "org.apache.kafka.common.security.plain.PlainLoginModule required username=\"desk\" "
                                        + option.replace("%s", Broker.PASSWORD)));
    }
}
