package dev.tailrace.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.tailrace.files.CsvOptionException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The entry point. It turns every way of ending into a message and an exit status. */
@Command(
        name = "tailrace",
        description = "Runs Tailrace pipelines on market data. Start with 'tailrace demo'.",
        scope = ScopeType.INHERIT,
        mixinStandardHelpOptions = true,
        versionProvider = Main.Version.class,
        sortOptions = false,
        usageHelpWidth = 100,
        exitCodeListHeading = "%nExit status:%n",
        exitCodeList = {"0:done", "1:the job failed", "2:wrong usage, or the file needs an option"})
final class Main {
    @Option(names = "--verbose", scope = ScopeType.INHERIT, description = "Show stack traces and every skipped row.")
    private boolean verbose;

    private Main() {}

    public static void main(String[] args) {
        Console console = Console.system();
        Thread.setDefaultUncaughtExceptionHandler(new LastResort(console.err()));
        System.exit(run(console, args));
    }

    static int run(Console console, String... args) {
        try (StopSignal stop = new StopSignal()) {
            return run(console, stop, args);
        }
    }

    private static int run(Console console, StopSignal stop, String... args) {
        Main main = new Main();
        PrintWriter help = new PrintWriter(new OutputStreamWriter(console.out(), UTF_8));
        int status = new CommandLine(main)
                .addSubcommand(new DemoCommand(console, stop))
                .addSubcommand(new BarsCommand(console, stop, () -> main.verbose))
                .addSubcommand(new SqlCommand(console, stop, () -> main.verbose))
                .addSubcommand(new InspectCommand(console))
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setOut(help)
                .setErr(new PrintWriter(new OutputStreamWriter(console.err(), UTF_8), true))
                .setParameterExceptionHandler((problem, given) -> wrongUsage(console, problem))
                .setExecutionExceptionHandler((failure, command, parsed) -> main.failed(console, failure))
                .execute(args);
        return status == ExitCode.OK && help.checkError() ? ExitCode.SOFTWARE : status;
    }

    private static int wrongUsage(Console console, ParameterException problem) {
        CommandLine command = problem.getCommandLine();
        console.say(String.valueOf(problem.getMessage()));
        UnmatchedArgumentException.printSuggestions(problem, command.getErr());
        command.getErr().println("See '" + command.getCommandSpec().qualifiedName() + " --help'.");
        return ExitCode.USAGE;
    }

    private int failed(Console console, Exception failure) {
        String message = Objects.requireNonNullElse(failure.getMessage(), failure.toString());
        int status = ExitCode.SOFTWARE;
        boolean explained = false;
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof CsvOptionException) {
                message = String.valueOf(cause.getMessage());
                status = ExitCode.USAGE;
            } else if (cause instanceof IOException && !explained) {
                // The outermost one names the file and the cure. The job's own words around it are for programmers.
                message = Objects.requireNonNullElse(cause.getMessage(), message);
                explained = true;
            } else if (cause instanceof OutOfMemoryError) {
                message = LastResort.OUT_OF_MEMORY;
            }
        }
        // The library's way past a refusal is not an option of the command.
        console.say(message.replace("go on with acceptNewEpoch()", "delete the checkpoint directory to start afresh"));
        if (verbose) {
            StringWriter trace = new StringWriter();
            failure.printStackTrace(new PrintWriter(trace));
            console.say(trace.toString().replace("\t", "    ").stripTrailing());
        }
        return status;
    }

    static final class Version implements IVersionProvider {
        @Override
        public String[] getVersion() throws IOException {
            try (InputStream text = requireNonNull(Main.class.getResourceAsStream("version.txt"))) {
                return new String[] {new String(text.readAllBytes(), UTF_8).strip()};
            }
        }
    }
}
