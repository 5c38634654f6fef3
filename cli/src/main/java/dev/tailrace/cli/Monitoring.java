package dev.tailrace.cli;

import dev.tailrace.core.job.Job;
import dev.tailrace.core.job.JobOptions;
import dev.tailrace.monitor.Monitor;
import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.util.Map;
import java.util.Stack;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.IParameterPreprocessor;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The option that shows a command's job on a web page. */
final class Monitoring {
    private static final int ROWS_PER_LATENCY_SAMPLE = 64;

    @Option(
            names = "--monitor",
            arity = "0..1",
            paramLabel = "PORT",
            converter = Port.class,
            preprocessor = Port.class,
            description = "Serve a live page and /metrics on 127.0.0.1. Default port: " + Monitor.DEFAULT_PORT
                    + "; 0 takes any free one.")
    private @Nullable Integer port;

    /** What a command does while its job runs. */
    interface Work<E extends Exception> {
        void run() throws IOException, E;
    }

    /** Has the job time its rows, and fails on a port that is taken before the job can touch any output. */
    JobOptions.Builder prepare(JobOptions.Builder options) throws IOException {
        if (port == null) {
            return options;
        }
        try (ServerSocket trial = new ServerSocket()) {
            trial.bind(new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), port));
        } catch (BindException e) {
            throw new IOException(
                    "--monitor cannot listen on port %d: %s. Give another port, or 0 for any free one."
                            .formatted(port, e.getMessage()),
                    e);
        }
        return options.sampleLatency(ROWS_PER_LATENCY_SAMPLE);
    }

    /** Does the work, and meanwhile serves the job's page if the option was given. */
    <E extends Exception> void during(Job job, Console console, Work<E> work) throws IOException, E {
        if (port == null) {
            work.run();
            return;
        }
        try (Monitor monitor = Monitor.builder().port(port).start(job)) {
            console.say("The monitor is at " + monitor.uri());
            work.run();
        }
    }

    static final class Port implements ITypeConverter<Integer>, IParameterPreprocessor {
        @Override
        public Integer convert(String text) {
            if (!text.matches("\\d{1,5}") || Integer.parseInt(text) > 65_535) {
                throw new TypeConversionException("'%s' is not a port. Give a number from 0 to 65535.".formatted(text));
            }
            return Integer.valueOf(text);
        }

        /** In {@code --monitor trades.csv} the file is not the port. */
        @Override
        @SuppressWarnings("JdkObsolete") // Picocli chose Stack.
        public boolean preprocess(Stack<String> rest, CommandSpec command, ArgSpec option, Map<String, Object> info) {
            boolean attached = "=".equals(info.get("separator"));
            if (!attached && (rest.isEmpty() || !rest.peek().matches("-?\\d+"))) {
                rest.push(Integer.toString(Monitor.DEFAULT_PORT));
            }
            return false;
        }
    }
}
