package dev.tailrace.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.Proxy;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;

class MonitorOptionTest {
    private static final String TRADES = "time,symbol,price,qty\n2024-01-02T09:30:00Z,ACME,10.5,100\n";

    @Test
    void barsServesItsJob(@TempDir Path folder) throws IOException {
        Path trades = Files.writeString(folder.resolve("trades.csv"), TRADES);
        assertServes("bars", Run.words("bars --window 1m --monitor 0", trades));
    }

    @Test
    void sqlServesItsJob(@TempDir Path folder) throws IOException {
        Path trades = Files.writeString(folder.resolve("trades.csv"), TRADES);
        assertServes("sql", "sql", "--monitor", "0", "-e", "SELECT symbol FROM '" + trades + "'");
    }

    @Test
    void theDemoServesItsLiveRun() {
        assertThat(assertServes("demo", Run.words("demo --duration 2s --rate 100 --monitor 0")))
                .contains("for 2 seconds");
    }

    @Test
    void aRunResumesWithOrWithoutIt(@TempDir Path folder) throws IOException {
        Path trades = Files.writeString(folder.resolve("trades.csv"), TRADES);
        Path out = folder.resolve("bars.csv");
        Path state = folder.resolve("state");
        assertThat(Run.of("bars --window 1m", trades, "--out", out, "--checkpoint", state)
                        .err())
                .doesNotContain("monitor");

        Run again = Run.of("bars --window 1m --monitor 0", trades, "--out", out, "--checkpoint", state);
        assertThat(again.status()).isZero();
        assertThat(again.err()).contains("Nothing is left to do");
    }

    @Test
    void aPortThatIsTakenIsNamedBeforeAnyOutputIsTouched(@TempDir Path folder) throws IOException {
        Path trades = Files.writeString(folder.resolve("trades.csv"), TRADES);
        Path out = Files.writeString(folder.resolve("bars.csv"), "yesterday");
        try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            Run run = Run.of(
                    "bars --window 1m",
                    trades,
                    "--out",
                    out,
                    "--checkpoint",
                    folder.resolve("state"),
                    "--monitor",
                    taken.getLocalPort());
            assertThat(out).hasContent("yesterday");
            assertThat(run.status()).isEqualTo(1);
            assertThat(run.err()).contains("port " + taken.getLocalPort(), "Give another port");
        }
    }

    @Test
    void onlyANumberIsTakenForThePort() {
        assertThat(parse("--monitor trades.csv").unmatched()).containsExactly("trades.csv");
        assertThat(parse("--monitor trades.csv").matchedOptionValue("--monitor", -1))
                .isEqualTo(9477);
        assertThat(parse("--monitor").matchedOptionValue("--monitor", -1)).isEqualTo(9477);
        assertThat(parse("--monitor 81").matchedOptionValue("--monitor", -1)).isEqualTo(81);
        assertThat(parse("--monitor=81").matchedOptionValue("--monitor", -1)).isEqualTo(81);
    }

    @Test
    void wrongValuesAreRefused() {
        assertThat(Run.of("demo --monitor 70000").err()).contains("'70000' is not a port");
        assertThat(Run.of("demo --monitor=http").err()).contains("'http' is not a port");
        assertThat(Run.of("demo --duration 2500ms").err()).contains("Give whole seconds, from 2s to 1d");
    }

    private static CommandLine.ParseResult parse(String words) {
        return new CommandLine(new Monitoring())
                .setUnmatchedArgumentsAllowed(true)
                .parseArgs(Run.words(words));
    }

    /** Reads the metrics at the moment when the command tells of them. Returns what it printed. */
    private static String assertServes(String job, String... words) {
        StringBuilder metrics = new StringBuilder();
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream() {
            @Override
            public void flush() throws IOException {
                Matcher said = Pattern.compile("The monitor is at (http://127\\.0\\.0\\.1:\\d+/)\\R")
                        .matcher(toString(UTF_8));
                if (metrics.isEmpty() && said.find()) {
                    try (InputStream text = URI.create(said.group(1) + "metrics")
                            .toURL()
                            .openConnection(Proxy.NO_PROXY)
                            .getInputStream()) {
                        metrics.append(new String(text.readAllBytes(), UTF_8));
                    }
                }
            }
        };
        int status = Main.run(new Console(InputStream.nullInputStream(), Run.PIPE, out, err, false, false), words);

        assertThat(status).as(err.toString(UTF_8)).isZero();
        assertThat(metrics).contains("tailrace_latency_samples_total{pipeline=\"" + job + "\"}");
        return out.toString(UTF_8);
    }
}
