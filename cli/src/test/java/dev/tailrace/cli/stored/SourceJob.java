package dev.tailrace.cli.stored;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Map.entry;

import dev.tailrace.checkpoint.Checkpoints;
import dev.tailrace.checkpoint.ChronicleQueues;
import dev.tailrace.core.io.Sink;
import dev.tailrace.core.io.Source;
import dev.tailrace.core.io.SourceContext;
import dev.tailrace.core.io.TableOptions;
import dev.tailrace.core.job.Job;
import dev.tailrace.core.job.JobOptions;
import dev.tailrace.core.row.Schema;
import dev.tailrace.feeds.Fix;
import dev.tailrace.feeds.Itch;
import dev.tailrace.feeds.MoldUdpSource;
import dev.tailrace.feeds.SimulatedFeed;
import dev.tailrace.feeds.SimulatedMarket;
import dev.tailrace.files.Content;
import dev.tailrace.files.Csv;
import dev.tailrace.files.DirectorySource;
import dev.tailrace.files.GrowingFileSource;
import dev.tailrace.files.Json;
import dev.tailrace.operators.Pipeline;
import dev.tailrace.operators.Sinks;
import dev.tailrace.parquet.Parquet;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A job that copies one source, and has a checkpoint part of the way through it. */
final class SourceJob {
    /** More than a source gives in one poll. One that is not bounded must have just this many. */
    private static final int ROWS = 300;

    /** The checkpoint follows the poll that passes this row. The folder's first file ends with it. */
    private static final int EARLY_ROW = 5;

    private static final LocalDate DAY = LocalDate.of(2020, 1, 30);
    private static final InetSocketAddress ANY_LOCAL_PORT = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
    private static final Schema NOTE =
            Schema.builder().int64("id").string("note").build();
    private static final Schema PRICE =
            Schema.builder().timestamp("day").decimal("price", 3).string("note").build();

    private interface Writer {
        void write(Path input) throws IOException;
    }

    private record Kind(Schema schema, Writer writer, Function<Path, Source> source) {}

    private static final Map<String, Kind> KINDS = Map.ofEntries(
            entry("source-csv", new Kind(PRICE, text(SourceJob::europeanLine), Csv::source)),
            entry("source-json", new Kind(NOTE, text(i -> jsonLine(i, "é")), Json::source)),
            entry("source-followed", new Kind(NOTE, text(i -> jsonLine(i, "a")), SourceJob::followed)),
            entry("source-folder", new Kind(NOTE, SourceJob::writeFolder, SourceJob::watched)),
            entry("source-table-folder", new Kind(NOTE, SourceJob::writeFolder, SourceJob::table)),
            entry(
                    "source-parquet",
                    new Kind(SimulatedFeed.SCHEMA, input -> copyFeed(Parquet.sink(input)), Parquet::source)),
            entry(
                    "source-queue",
                    new Kind(
                            SimulatedFeed.SCHEMA,
                            input -> copyFeed(ChronicleQueues.sink(input)),
                            ChronicleQueues::source)),
            entry(
                    "source-fix",
                    new Kind(
                            Fix.EXECUTION,
                            text(SourceJob::fixLine),
                            input -> Fix.source(input, Fix.executionReports()))),
            entry(
                    "source-itch",
                    new Kind(Itch.EVENT, input -> Files.write(input, itch(0, ROWS)), input -> Itch.source(input, DAY))),
            entry("source-mold", new Kind(Itch.EVENT, input -> {}, SourceJob::recorded)),
            entry("source-feed", new Kind(SimulatedFeed.SCHEMA, input -> {}, input -> feed())),
            entry("source-market-trades", market(SimulatedMarket.TRADE, SimulatedMarket::trades)),
            entry("source-market-quotes", market(SimulatedMarket.QUOTE, SimulatedMarket::quotes)),
            entry("source-market-orders", market(SimulatedMarket.ORDER, SimulatedMarket::orders)),
            entry("source-market-acks", market(SimulatedMarket.ORDER, SimulatedMarket::acks)),
            entry("source-market-fills", market(SimulatedMarket.ORDER, SimulatedMarket::fills)),
            entry("source-market-cancels", market(SimulatedMarket.ORDER, SimulatedMarket::cancels)));

    static final List<String> NAMES = KINDS.keySet().stream().sorted().toList();

    private final Kind kind;
    private final Path folder;
    private final List<String> lines = new ArrayList<>();
    private boolean bounded;
    private long lastRow;

    SourceJob(String name, Path folder) {
        this.folder = folder;
        kind = KINDS.get(name);
    }

    /** The rows that follow the checkpoint in a run that never stops. */
    List<String> uninterrupted() throws IOException {
        Semaphore polls = new Semaphore(0);
        try (Job job = runToCheckpoint(polls)) {
            lines.clear();
            polls.release(Integer.MAX_VALUE / 2);
            return finish(job);
        }
    }

    /** Writes the input, and leaves the job running. */
    Job runToCheckpoint(Semaphore polls) throws IOException {
        kind.writer.write(folder.resolve("input"));
        Job job = start(new Rationed(source(), polls));
        while (lastRow <= EARLY_ROW) {
            polls.drainPermits();
            polls.release();
            job.poll();
        }
        polls.drainPermits();
        job.checkpoint();
        return job;
    }

    Job restore() {
        return start(source());
    }

    /** Reads the rest of the input, and returns its rows with their numbers. */
    List<String> finish(Job job) {
        long deadline = System.nanoTime() + Duration.ofSeconds(30).toNanos();
        while (!bounded && lastRow < ROWS && !job.isDone() && System.nanoTime() - deadline < 0) {
            job.poll();
        }
        job.finish();
        return lines;
    }

    private Source source() {
        return kind.source.apply(folder.resolve("input"));
    }

    private Job start(Source from) {
        bounded = from.bounded();
        Pipeline pipeline = Pipeline.named("copy");
        pipeline.input("in", kind.schema).to(Sinks.changelog((row, context) -> {
            lastRow = context.sequence();
            lines.add(context.epoch() + "." + lastRow + " " + Results.text(row));
        }));
        return pipeline.start(JobOptions.builder()
                .inline()
                .checkpoints(Checkpoints.in(folder.resolve("state")).onDemandOnly())
                .source("in", from)
                .build());
    }

    /** Not in UTF-8, so that a position has an encoding to keep. */
    private static Writer text(IntFunction<String> line) {
        return input -> Files.writeString(input, text(0, ROWS, line), ISO_8859_1);
    }

    private static String text(int from, int to, IntFunction<String> line) {
        return IntStream.range(from, to).mapToObj(line).collect(Collectors.joining("\n", "", "\n"));
    }

    /** Only the first shows the order of a date and the decimal mark. */
    private static String europeanLine(int i) {
        return (i == 0 ? "day;price;note\n13/01/2026;0,5;" : "02/03/2026;" + i + ",125;") + "é";
    }

    private static String jsonLine(int i, String note) {
        return "{\"id\":" + i + ",\"note\":\"" + note + "\"}";
    }

    private static Source followed(Path input) {
        return GrowingFileSource.builder(input, Content.lines(Json.format())).build();
    }

    /** At the checkpoint one file has been read, one is being read, and one waits. */
    private static void writeFolder(Path input) throws IOException {
        Files.createDirectory(input);
        int[] starts = {0, EARLY_ROW, ROWS - 5, ROWS};
        for (int file = 0; file < 3; file++) {
            Files.writeString(
                    input.resolve(file + ".csv"), "id,note\n" + text(starts[file], starts[file + 1], i -> i + ",a"));
        }
    }

    private static Source watched(Path input) {
        return DirectorySource.builder(input, Content.csv())
                .settleTime(Duration.ZERO)
                .build();
    }

    /** A folder as SQL reads it: with no position, but a split for each file. */
    private static Source table(Path input) {
        return TableOptions.builder("t", Map.of("path", input.toString()))
                .build()
                .readFiles("path", Csv::source);
    }

    private static Source feed() {
        return SimulatedFeed.builder().trades(ROWS).build();
    }

    private static void copyFeed(Sink sink) {
        Pipeline pipeline = Pipeline.named("writer");
        pipeline.input("in", SimulatedFeed.SCHEMA).to(sink);
        pipeline.run(JobOptions.builder().source("in", feed()).build());
    }

    private static Kind market(Schema schema, Function<SimulatedMarket, Source> stream) {
        return new Kind(
                schema,
                input -> {},
                input -> stream.apply(SimulatedMarket.builder()
                        .duration(Duration.ofMillis(400))
                        .build()));
    }

    /** A line of a log: a prefix, and then a fill. */
    private static String fixLine(int i) {
        String body = "35=8|52=20200130-14:30:00.123|37=O1|17=E" + i + "|150=F|39=1|55=MILL|54=1|31=10.25|32=1|14=9|";
        String message = ("8=FIX.4.4|9=" + body.length() + "|" + body).replace('|', '\1');
        String checksum = Integer.toString(1000 + message.chars().sum() % 256).substring(1);
        return "20200130-14:30:00.123 : " + message + "10=" + checksum + "\1";
    }

    /** Adds orders and then executes them, so that the last rows need what came before the checkpoint. */
    private static byte[] itch(int from, int to) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        for (int i = from; i < to; i++) {
            boolean adds = i < ROWS / 2;
            int length = adds ? 36 : 31;
            int order = 1 + i % (ROWS / 2);
            ByteBuffer message = ByteBuffer.allocate(2 + length)
                    .putShort((short) length)
                    .put((byte) (adds ? 'A' : 'E'))
                    .putShort((short) 1)
                    .putLong(34_200_000_000_000L)
                    .putLong(order);
            if (adds) {
                message.put((byte) 'B')
                        .putInt(1)
                        .put("MILL    ".getBytes(ISO_8859_1))
                        .putInt(order);
            } else {
                message.putInt(1).putLong(order);
            }
            out.writeBytes(message.array());
        }
        return out.toByteArray();
    }

    /** Every start is sent the whole session, of which the source must drop what its recording has. */
    private static Source recorded(Path recording) {
        MoldUdpSource udp =
                Itch.udpSourceBuilder(ANY_LOCAL_PORT, DAY).recordTo(recording).build();
        return new Source() {
            private static final int MESSAGES = 30;

            @Override
            public void open(SourceContext context) throws IOException {
                udp.open(context);
                try (DatagramChannel sender = DatagramChannel.open().bind(ANY_LOCAL_PORT)) {
                    for (int first = 0; first < ROWS; first += MESSAGES) {
                        ByteBuffer packet = ByteBuffer.allocate(1500)
                                .put("SESSION001".getBytes(ISO_8859_1))
                                .putLong(first + 1L)
                                .putShort((short) MESSAGES)
                                .put(itch(first, first + MESSAGES));
                        sender.send(packet.flip(), udp.localAddress());
                    }
                }
            }

            @Override
            public Progress poll(SourceContext context) throws IOException {
                return udp.poll(context);
            }

            @Override
            public void close() throws IOException {
                udp.close();
            }
        };
    }
}
