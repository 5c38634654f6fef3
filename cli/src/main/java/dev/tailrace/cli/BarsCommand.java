package dev.tailrace.cli;

import static java.util.Objects.requireNonNull;

import dev.tailrace.cli.BadRows.OnError;
import dev.tailrace.core.io.Sink;
import dev.tailrace.core.job.EventTime;
import dev.tailrace.core.job.Job;
import dev.tailrace.core.job.JobMetrics;
import dev.tailrace.core.job.JobOptions;
import dev.tailrace.core.job.OperatorMetrics;
import dev.tailrace.files.Csv;
import dev.tailrace.files.CsvSinkBuilder;
import dev.tailrace.operators.Bars;
import dev.tailrace.operators.Pipeline;
import dev.tailrace.operators.RowStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** {@code tailrace bars}: binds a source and a sink to the bars pipeline, and reports what was left out. */
@Command(
        name = "bars",
        abbreviateSynopsis = true,
        header = "Turns a file or feed of trades into exact OHLCV and VWAP bars.",
        description = {
            "",
            "COL is a header name or a number from 1. Obvious names, such as time, price, size and ticker, need no"
                    + " option. Bars are printed as a table on a terminal, and otherwise as CSV.",
            ""
        },
        footerHeading = "%nExamples:%n",
        footer = {
            "  tailrace bars trades.csv --window 1m",
            "  tailrace bars ticks.gz --time 1+2 --date-order mdy --price 3 --qty 4 --window 5m --out bars.csv",
            "  tailrace bars 01302020.NASDAQ_ITCH50.gz --date 2020-01-30 --window 1m",
            "  my-feed | tailrace bars - --window 1s --delay 200ms",
            "  tailrace bars trades.csv --window 1m --delay 5s --out bars.csv --checkpoint state"
        })
final class BarsCommand implements Callable<Integer> {
    private static final String INPUT = "trades";
    private static final int MOST_ROW_BYTES = 32 << 20;
    private static final int FILLED_BARS = 10_000;
    private static final Duration LONGEST_FILL = Duration.ofDays(36_525);

    private final Console console;
    private final StopSignal stop;
    private final BooleanSupplier verbose;

    @Spec
    private @Nullable CommandSpec spec;

    @Option(
            names = "--window",
            required = true,
            paramLabel = "SIZE",
            converter = DurationText.class,
            description = "Required. The length of a bar, like 1s, 5m or 1d. Bars are aligned to UTC.")
    private Duration window = Duration.ZERO;

    @Option(
            names = "--delay",
            paramLabel = "TIME",
            converter = DurationText.class,
            description = "How long a bar waits for rows that are out of order. Later ones are counted and left out."
                    + " Default: to the end of a regular file, so that none is lost, and 0s on a pipe.")
    private @Nullable Duration delay;

    @Option(
            names = "--fill",
            description = "Give a window with no trades a bar too, with the previous close and volume 0.")
    private boolean fill;

    @Option(
            names = "--fill-limit",
            paramLabel = "TIME",
            converter = DurationText.class,
            description = "How long a quiet symbol is filled. Default: 10,000 bars.")
    private @Nullable Duration fillLimit;

    @Option(names = "--out", paramLabel = "FILE", description = "Write CSV to this file.")
    private @Nullable Path out;

    @Mixin
    private TradeFile input = new TradeFile();

    @Option(
            names = "--on-error",
            paramLabel = "fail|skip",
            description = "Stop at a row that cannot be read (the default), or report it and go on.")
    private OnError onError = OnError.FAIL;

    @Option(names = "--max-row-bytes", paramLabel = "N", description = "The longest row to accept. Default: 1 MiB.")
    private int maxRowBytes = 1 << 20;

    @Option(names = "--keep-formulas", description = "Put no apostrophe before symbols that a spreadsheet would run.")
    private boolean keepFormulas;

    @Mixin
    private Resuming resuming = new Resuming();

    @Mixin
    private Monitoring monitoring = new Monitoring();

    BarsCommand(Console console, StopSignal stop, BooleanSupplier verbose) {
        this.stop = stop;
        this.console = console;
        this.verbose = verbose;
    }

    @Override
    public Integer call() throws IOException {
        Trades source;
        try {
            checkRowBytes();
            source = input.trades(console, requireNonNull(spec), maxRowBytes);
            checkOptions();
        } catch (IllegalArgumentException e) {
            throw new ParameterException(requireNonNull(spec).commandLine(), e.getMessage(), e);
        }
        if (out == null || isStandardOutput(out)) {
            boolean table = out == null && console.outIsTerminal();
            return run(
                    source,
                    table ? new TableSink(console, isLive()) : csv(Csv.sinkBuilder(console.out(), "standard output")));
        }
        if (resuming.isOn()) {
            CsvSinkBuilder file = Csv.sinkBuilder(out);
            return run(source, csv(resuming.isFirstRun() ? file.replaceExisting() : file));
        }
        // The bars of a live feed are wanted as they close, not when it ends.
        if (isLive() || !Replacement.isPossible(out)) {
            return run(source, csv(Csv.sinkBuilder(out)));
        }
        try (Replacement file = new Replacement(out)) {
            int status = run(source, csv(Csv.sinkBuilder(file.stream(), out.toString())));
            if (status == ExitCode.OK) {
                file.commit();
            }
            return status;
        }
    }

    /** Opening /dev/stdout anew would truncate a file that the shell has opened for appending. */
    private static boolean isStandardOutput(Path file) {
        return List.of("-", "/dev/stdout", "/dev/fd/1").contains(file.toString());
    }

    private int run(Trades source, Sink sink) throws IOException {
        Duration wait = delay != null ? delay : Duration.ZERO;
        EventTime time = EventTime.of(source.time());
        BadRows bad = new BadRows(console, onError, verbose.getAsBoolean());

        Pipeline pipeline = Pipeline.named("bars");
        RowStream rows =
                pipeline.input(INPUT, source.schema(), delay != null || isLive() ? time.delay(wait) : time.unordered());
        RowStream trades = source.trades(rows);
        LateRows late = new LateRows(trades.schema().timestampField("time"), window, wait);
        Bars plain = CommandBars.every(window);
        RowStream bars = (fill ? plain.fillGaps(fillLimit()) : plain).from(trades.groupBy("symbol"));
        LookalikeSymbols lookalikes = new LookalikeSymbols(bars.schema().stringField("symbol"));

        bars.lateRows().to(late);
        RowStream ordered = bars.orderTiesBy("symbol");
        ordered.output("bars");
        ordered.to(lookalikes);
        RowCount given = new RowCount();
        ordered.output("count");

        WatchedSource watched = new WatchedSource(source.source());
        JobOptions.Builder options = monitoring
                .prepare(JobOptions.builder())
                .source(INPUT, watched)
                .sink("bars", sink)
                .sink("count", given)
                .maxRowBytes(maxRowBytes)
                .divertBadRecords(bad);
        RowCount ofConcern = new RowCount();
        Optional<Trades.Concern> concern = source.concern(rows);
        if (concern.isPresent()) {
            concern.get().rows().output("concern");
            options.sink("concern", ofConcern);
        }
        Progress progress = new Progress(console, source::bytesRead, isLive() ? 0 : Files.size(input.path(console)));
        Job job = resuming.isOn() ? resume(pipeline, options, watched) : pipeline.start(options.build());
        try (job) {
            monitoring.during(job, console, () -> progress.showUntilDone(job, INPUT));
        } finally {
            // The job's counts go back to its first run, where the sinks have seen only this one.
            JobMetrics counts = job.metrics();

            if (ofConcern.count() > 0) {
                console.say(concern.orElseThrow().warning().formatted(ofConcern.count()));
            }
            lookalikes.report().ifPresent(console::say);
            late.report(counts.operators().stream()
                            .mapToLong(OperatorMetrics::lateRows)
                            .sum())
                    .ifPresent(console::say);
            bad.report(counts.operator(INPUT).badRecords()).ifPresent(console::say);
        }
        if (stop.wasReceived()) {
            console.say("Stopped at checkpoint %d. Run the same command to go on."
                    .formatted(job.metrics().checkpoints().lastId()));
            return ExitCode.SOFTWARE;
        }
        if (given.count() == 0 && job.metrics().operator(INPUT).badRecords() > 0) {
            console.say("No row could be read. Check the columns and options against the reasons above.");
            return ExitCode.SOFTWARE;
        }
        return ExitCode.OK;
    }

    private Job resume(Pipeline pipeline, JobOptions.Builder options, WatchedSource source) throws IOException {
        options.checkpoints(resuming.checkpoints(input.path(console), requireNonNull(spec)));
        stop.arm(() -> {});
        Job job = stop.watch(pipeline.start(options.build()));
        String message = source.wasOpened()
                ? "Resuming from checkpoint %d in %s."
                : "Nothing is left to do: checkpoint %d in %s is at the end of the input.";
        job.recovery().checkpoint().ifPresent(id -> console.say(message.formatted(id, resuming.folder())));
        return job;
    }

    private Sink csv(CsvSinkBuilder sink) {
        return (keepFormulas ? sink.keepFormulas() : sink)
                .fixedScale(CommandBars.VWAP)
                .build();
    }

    private Duration fillLimit() {
        return fillLimit != null ? fillLimit : Collections.min(List.of(window.multipliedBy(FILLED_BARS), LONGEST_FILL));
    }

    private boolean isLive() {
        return input.isFollowed() || !Files.isRegularFile(input.path(console));
    }

    private void checkOptions() throws IOException {
        if (window.isZero()) {
            throw new IllegalArgumentException("--window is zero. Give a length like 1m.");
        }
        if (fillLimit != null && !fill) {
            throw new IllegalArgumentException("--fill-limit has no effect alone. Give --fill too.");
        }
        if (fillLimit != null && (fillLimit.isZero() || fillLimit.compareTo(LONGEST_FILL) > 0)) {
            throw new IllegalArgumentException(
                    "--fill-limit is %s. Give a time above zero and up to 100 years, like 1h."
                            .formatted(DurationText.format(fillLimit)));
        }

        Path file = out != null && !isStandardOutput(out) ? out : null;
        if (file != null) {
            checkWritable(file);
        }
        if (resuming.isOn() && input.isFollowed()) {
            throw new IllegalArgumentException(
                    "--checkpoint needs an input that does not change. Leave out it or --follow.");
        }
        resuming.check(input.namedFile(), file);
    }

    private void checkRowBytes() {
        if (maxRowBytes < 64 || maxRowBytes > MOST_ROW_BYTES) {
            throw new IllegalArgumentException(
                    "--max-row-bytes is %d. Give a value from 64 to %d.".formatted(maxRowBytes, MOST_ROW_BYTES));
        }
    }

    private void checkWritable(Path file) throws IOException {
        if (Files.isDirectory(file)) {
            throw new IllegalArgumentException("--out %s is a folder. Name a file in it.".formatted(file));
        }
        if (Files.isRegularFile(file)
                && Files.isRegularFile(input.path(console))
                && Files.isSameFile(file, input.path(console))) {
            throw new IllegalArgumentException("--out %s is the input. Name another file.".formatted(file));
        }
        Path folder = requireNonNull(file.toAbsolutePath().getParent());
        if (!Files.isDirectory(folder)) {
            throw new IllegalArgumentException(
                    "--out %s is in a folder that does not exist. Create that first.".formatted(file));
        }
        if (!Files.isWritable(Files.exists(file) ? file : folder)) {
            throw new IllegalArgumentException("Cannot write %s: permission is denied.".formatted(file));
        }
    }
}
