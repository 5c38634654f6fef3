package dev.tailrace.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.tailrace.cli.BadRows.OnError;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code tailrace sql}: its options. Nothing of the planner is loaded until it runs. */
@Command(
        name = "sql",
        abbreviateSynopsis = true,
        header = "Runs a streaming SQL script.",
        description = {"", "The script's one query is printed as a table on a terminal, and otherwise as CSV.", ""},
        footerHeading = "%nExamples:%n",
        footer = {
            "  tailrace sql -e \"SELECT symbol, SUM(qty) AS qty FROM 'trades.csv' GROUP BY symbol\" --mode final",
            "  tailrace sql bars.sql --checkpoint sql-state --parallelism 4"
        })
final class SqlCommand implements Callable<Integer> {
    /** The four UTF-8 bytes of each character that a script may have. */
    private static final int MOST_SCRIPT_BYTES = 4 << 20;

    private final Console console;
    private final StopSignal stop;
    private final BooleanSupplier verbose;

    @Spec
    private @Nullable CommandSpec spec;

    @Parameters(arity = "0..1", paramLabel = "SCRIPT", description = "A file of statements, or - for standard input.")
    private @Nullable Path script;

    @Option(
            names = {"-e", "--execute"},
            paramLabel = "TEXT",
            description = "The statements, in place of a file.")
    private @Nullable String text;

    @Option(
            names = "--mode",
            paramLabel = "MODE",
            description =
                    "append: new rows. update: each row's new value, by key. retract: old and new values. complete: the"
                            + " whole table again and again, with windows that never expire. final: the table left when the input"
                            + " ends. Default: the first of these that the query allows.")
    private SqlOutput.@Nullable Mode mode;

    @Option(
            names = "--format",
            paramLabel = "table|csv|json",
            description = "How to print. JSON has an object on each line.")
    private SqlOutput.@Nullable Style style;

    @Option(
            names = "--checkpoint",
            paramLabel = "DIR",
            description = "Keep checkpoints in this folder, so that the same script goes on where it stopped.")
    private @Nullable Path checkpoints;

    @Mixin
    private CheckpointInterval interval = new CheckpointInterval();

    @Option(
            names = "--parallelism",
            paramLabel = "N",
            description = "The threads for each keyed step. The results do not change.")
    private int parallelism = 1;

    @Option(
            names = "--on-error",
            paramLabel = "fail|skip",
            description = "Stop at a row that cannot be read (the default), or report it and go on.")
    private OnError onError = OnError.FAIL;

    @Option(names = "--keep-formulas", description = "Put no apostrophe before text that a spreadsheet would run.")
    private boolean keepFormulas;

    @Mixin
    private Monitoring monitoring = new Monitoring();

    SqlCommand(Console console, StopSignal stop, BooleanSupplier verbose) {
        this.console = console;
        this.stop = stop;
        this.verbose = verbose;
    }

    @Override
    public Integer call() throws IOException {
        checkOptions();
        String statements = text != null ? text : read(requireNonNull(script));
        SqlRun run = new SqlRun(
                console, stop, new BadRows(console, onError, verbose.getAsBoolean()), parallelism, monitoring);
        if (checkpoints != null) {
            run.keepCheckpoints(interval.checkpointsIn(checkpoints));
        }
        Path folder = script == null ? null : script.getParent();
        return run.run(
                statements, folder != null ? folder : Path.of(""), new SqlOutput(console, mode, style, keepFormulas));
    }

    private void checkOptions() {
        if ((script == null) == (text == null)) {
            throw wrongUsage("Give a SCRIPT or -e TEXT, and only one of them.");
        }
        if (parallelism < 1 || parallelism > 128) {
            throw wrongUsage("--parallelism is %d. Give a value from 1 to 128.".formatted(parallelism));
        }
        try {
            interval.check(checkpoints);
        } catch (IllegalArgumentException e) {
            throw new ParameterException(requireNonNull(spec).commandLine(), e.getMessage(), e);
        }
    }

    private String read(Path file) {
        try (InputStream in = file.toString().equals("-") ? console.in() : Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(MOST_SCRIPT_BYTES + 1);
            if (bytes.length > MOST_SCRIPT_BYTES) {
                throw wrongUsage("%s is too long for a script. To query a file, give -e \"SELECT * FROM 'FILE'\"."
                        .formatted(file));
            }
            return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
        } catch (NoSuchFileException e) {
            throw wrongUsage("There is no script %s. To give the statements themselves, use -e.".formatted(file));
        } catch (CharacterCodingException e) {
            throw wrongUsage("%s is not UTF-8 text. Save it as that.".formatted(file));
        } catch (IOException e) {
            throw wrongUsage("Cannot read the script %s: %s".formatted(file, e.getMessage()));
        }
    }

    private ParameterException wrongUsage(String problem) {
        return new ParameterException(requireNonNull(spec).commandLine(), problem);
    }
}
