package dev.tailrace.cli;

import static java.util.Objects.requireNonNull;

import dev.tailrace.feeds.SimulatedFeed;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** {@code tailrace demo}: one paced run to show bars and latency, and one at full speed. */
@Command(
        name = "demo",
        header = "Runs a simulated feed into live bars with checkpoints, then shows speed and latency.",
        description = "")
final class DemoCommand implements Callable<Integer> {
    private static final long FULL_SPEED_TRADES_PER_PACED_TRADE = 25;

    private final Console console;
    private final StopSignal stop;

    @Spec
    private @Nullable CommandSpec spec;

    @Option(
            names = "--duration",
            paramLabel = "TIME",
            converter = DurationText.class,
            description = "How long the live feed lasts, like 30s or 10m. Default: 4s.")
    private Duration duration = Duration.ofSeconds(4);

    @Option(names = "--rate", paramLabel = "N", description = "Its trades in each second. Default: 100000.")
    private int rate = 100_000;

    @Option(names = "--seed", paramLabel = "N", description = "The same seed gives the same bars. Default: 1.")
    private long seed = 1;

    @Mixin
    private Monitoring monitoring = new Monitoring();

    DemoCommand(Console console, StopSignal stop) {
        this.stop = stop;
        this.console = console;
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        int seconds = wholeSeconds(duration);
        checkRange("--rate", rate, 100, 10_000_000);
        try {
            demonstrate(seconds);
        } catch (IllegalStateException e) {
            if (!stop.wasReceived()) {
                throw e;
            }
        }
        return ExitCode.OK;
    }

    private void demonstrate(int seconds) throws IOException, InterruptedException {
        console.print(String.format(
                Locale.ROOT,
                """
                A simulated feed of %,d trades a second, up to %s out of order, for %d seconds:

                  publisher --ring--> stage 1: drop odd lots --ring--> stage 2: one-second bars

                It takes a checkpoint every %s. The journal is off, here and in every figure below.

                """,
                rate,
                DurationText.format(DemoPipeline.DISORDER),
                seconds,
                DurationText.format(DemoCheckpoints.INTERVAL)));
        PacedRun.Result live = new PacedRun(feed(), rate, seconds).run(console, stop, monitoring);
        console.print("\n" + live.checkpoints());

        console.print("\nThe same pipeline at full speed, in batches of 256, making the trades included:\n\n");
        long trades = Math.min(FULL_SPEED_TRADES_PER_PACED_TRADE * rate * seconds, 50_000_000);
        FullSpeedRun.Result result = new FullSpeedRun(feed()).run(trades, stop);
        console.print(String.format(
                Locale.ROOT,
                "  throughput  %,.0f trades a second, over %,d trades\n",
                trades * 1e9 / result.nanos(),
                trades));
        console.print(String.format(
                Locale.ROOT,
                "  allocation  %.2f bytes per row, on the publisher and both stages together\n",
                (double) result.allocatedBytes() / trades));
        printLatencies(live.latencies());
    }

    private void printLatencies(Histogram latencies) throws IOException {
        console.print(String.format(Locale.ROOT, """

                Latency in the live run, from when a trade was due to be sent until it reached a sink on stage 2
                (%,d trades; the first second is warm-up):

                """, latencies.getTotalCount()));
        for (String percentile : List.of("50", "90", "99", "99.9", "99.99")) {
            printLatency("p" + percentile, latencies.getValueAtPercentile(Double.parseDouble(percentile)));
        }
        printLatency("max", latencies.getMaxValue());
        console.print(String.format(Locale.ROOT, """

                Four threads shared %d cores, and idle stages park, so this includes waiting for a core and waking
                up. To avoid both, run a job inline, or give each stage a core and Idling.SPIN.
                """, Runtime.getRuntime().availableProcessors()));
    }

    private void printLatency(String label, long nanos) throws IOException {
        console.print(String.format(Locale.ROOT, "  %-7s %,10.1f us\n", label, nanos / 1e3));
    }

    private SimulatedFeed.Builder feed() {
        return SimulatedFeed.builder()
                .seed(seed)
                .start(DemoPipeline.MARKET_OPENS)
                .disorder(DemoPipeline.DISORDER);
    }

    private int wholeSeconds(Duration time) {
        CommandLine command = requireNonNull(spec).commandLine();
        if (time.toNanosPart() != 0
                || time.toSeconds() <= PacedRun.WARM_UP_SECONDS
                || time.compareTo(Duration.ofDays(1)) > 0) {
            throw new ParameterException(
                    command,
                    "--duration is %s. Give whole seconds, from %ds to 1d."
                            .formatted(DurationText.format(time), PacedRun.WARM_UP_SECONDS + 1));
        }
        return (int) time.toSeconds();
    }

    private void checkRange(String option, int value, int least, int most) {
        if (value < least || value > most) {
            throw new ParameterException(
                    requireNonNull(spec).commandLine(),
                    "%s is %d. Give a value from %d to %d.".formatted(option, value, least, most));
        }
    }
}
