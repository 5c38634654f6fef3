package dev.tailrace.feeds;

import static dev.tailrace.feeds.ItchBytes.DAY;
import static dev.tailrace.feeds.ItchBytes.add;
import static dev.tailrace.feeds.ItchBytes.delete;
import static dev.tailrace.feeds.ItchBytes.execute;
import static dev.tailrace.feeds.ItchBytes.packet;
import static dev.tailrace.operators.Expressions.col;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tailrace.checkpoint.Checkpoints;
import dev.tailrace.core.io.Source;
import dev.tailrace.core.job.Job;
import dev.tailrace.core.job.JobOptions;
import dev.tailrace.operators.Pipeline;
import dev.tailrace.operators.Sinks;
import dev.tailrace.operators.TableSink;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ItchTest {
    @TempDir
    Path folder;

    @Test
    void eachMessageGivesItsSidePriceAndSize() throws Exception {
        Capture capture = read(ItchBytes.file(ItchBytes.oneOfEach()));

        assertThat(capture.show("action", "order_id", "new_id", "side", "price", "size", "match_id", "printed"))
                .containsExactly(
                        "A 1 0 S 10.1 100 0 false",
                        "E 1 0 S 10.1 10 71 true",
                        "C 1 0 S 10.05 20 72 true",
                        "C 1 0 S 10 5 73 false",
                        "X 1 0 S 10.1 15 0 false",
                        "U 1 2 S 10.2 40 0 false",
                        "E 2 0 S 10.2 1 74 true",
                        "D 2 0 S 10.2 39 0 false",
                        "P 0 0  9.9 7 75 true",
                        "Q 0 0  9.8 5000000000 76 true",
                        "Q 0 0  0 0 77 false",
                        "B 0 0  0 0 72 false");
        assertThat(capture.show("ts", "symbol")).containsOnly("2020-01-30T14:30:00Z MILL");
    }

    @Test
    void aBrokenTradeCanBeWithdrawn() throws IOException {
        TableSink trades = Sinks.table();
        Pipeline pipeline = Pipeline.named("trades");
        pipeline.input("in", Itch.EVENT)
                .where(col("printed").or(col("action").eq("B")))
                .upsertBy("symbol", "match_id")
                .retainForever()
                .where(col("printed"))
                .to(trades);

        pipeline.run(JobOptions.builder()
                .source("in", source(ItchBytes.file(ItchBytes.oneOfEach())))
                .build());

        assertThat(trades.snapshot().stream().map(row -> Capture.show(row, "match_id")))
                .containsExactlyInAnyOrder("71", "74", "75", "76");
    }

    @Test
    void executionsTakeTheirOrdersPricesAmongManyThatComeAndGo() throws Exception {
        Random random = new Random(1);
        List<byte[]> messages = new ArrayList<>();
        Map<Long, Integer> live = new HashMap<>();
        List<String> expected = new ArrayList<>();
        for (int i = 0; i < 60_000; i++) {
            long id = new Random(random.nextInt(8_000)).nextLong();
            Integer resting = live.remove(id);
            int price = resting != null ? resting : random.nextInt(200_000);
            messages.add(resting != null ? execute(id, 3, i) : add(id, 'B', 3, price * 10_000));
            if (resting == null) {
                live.put(id, price);
            }
            expected.add(id + " " + price);
        }
        assertThat(read(ItchBytes.file(messages)).show("order_id", "price")).isEqualTo(expected);
    }

    @Test
    void badMessagesAreRejectedWithTheirOffsetsAndChangeNothing() throws Exception {
        byte[] file = ItchBytes.file(List.of(
                add(1, 'B', 5, 1),
                add(1, 'B', 9, 2),
                execute(1, 6, 1),
                delete(2),
                ItchBytes.message('A', 30).array(),
                add(3, '?', 1, 1),
                delete(1),
                delete(1)));
        Capture capture = read(Arrays.copyOf(file, file.length - 1));

        assertThat(capture.show("action", "size")).containsExactly("A 5", "D 5");
        assertThat(capture.rejections.get(0).where()).endsWith("day.itch, byte 38");
        assertThat(capture.rejections.get(0).bytes()).hasSize(38);
        assertThat(capture.rejections)
                .extracting(bad -> bad.reason().split("\\.", -1)[0])
                .containsExactly(
                        "Order 1 is already live",
                        "It takes 6 shares from order 1, which has 5",
                        "Order 2 is not live",
                        "A message of type A has 36 bytes, not 30",
                        "The side is 0x3F, not S or B",
                        "The file ends inside a message");
    }

    @Test
    void gzipIsReadWholeOrRefused() throws Exception {
        byte[] plain = ItchBytes.file(ItchBytes.addsThenExecutions(5_000));
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        int second = 0;
        for (int half = 0; half < 2; half++) {
            second = packed.size();
            try (GZIPOutputStream member = new GZIPOutputStream(packed)) {
                member.write(plain, half * 41, half == 0 ? 41 : plain.length - 41);
            }
        }
        byte[] bytes = packed.toByteArray();

        assertThat(read(bytes).rows).hasSize(10_000).isEqualTo(read(plain).rows);
        assertThatThrownBy(() -> read(Arrays.copyOf(bytes, bytes.length - 20)))
                .hasMessageContaining("cut short or damaged");
        bytes[second] = 0;
        assertThatThrownBy(() -> read(bytes)).hasMessageContaining("cut short or damaged");
    }

    @Test
    void packetsHaveTheirDuplicatesDroppedAndTheirGapsReported() {
        List<byte[]> day =
                IntStream.rangeClosed(1, 9).mapToObj(id -> add(id, 'B', 1, 1)).toList();
        byte[] stranger = packet(day, 3, 4);
        stranger[0] = 'X';
        Capture capture = new Capture(Itch.EVENT);
        MoldDecoder decoder = Itch.packetDecoder(DAY, capture);

        Stream.of(
                        packet(day, 0, 2),
                        packet(day, 0, 2),
                        packet(day, 1, 3),
                        stranger,
                        Arrays.copyOf(packet(day, 3, 5), 70),
                        packet(day, 5, 6),
                        packet(day, 7, 7),
                        packet(day, 7, 8),
                        ItchBytes.endOfSession(day))
                .forEach(bytes -> decoder.decode(bytes, 0, bytes.length));

        assertThat(capture.show("order_id")).containsExactly("1", "2", "3", "6", "8");
        assertThat(capture.rejections)
                .extracting(Capture.Rejection::where)
                .containsExactly("packet 4", "packet 5", "sequence 4", "sequence 7", "sequence 9");
        assertThat(capture.rejections.get(2).reason()).startsWith("Messages 4 to 5 are missing");
        assertThat(decoder.duplicates()).isEqualTo(3);
        assertThat(decoder.missed()).isEqualTo(4);
        assertThat(decoder.ended()).isTrue();
    }

    @Test
    void aUdpSourceWithNoRecordingRefusesToResume() {
        MoldUdpSource.Builder udp =
                Itch.udpSourceBuilder(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), DAY);
        start(udp.build()).close();

        assertThatThrownBy(() -> start(udp.build())).hasStackTraceContaining("give the source recordTo(file)");
    }

    @Test
    void aFileThatHasChangedIsRefusedAfterARestart() throws IOException {
        byte[] bytes = ItchBytes.file(ItchBytes.addsThenExecutions(5_000));
        try (Job job = start(source(bytes))) {
            job.poll();
            job.poll();
        }
        bytes[78]++;

        assertThatThrownBy(() -> start(source(bytes))).hasStackTraceContaining("no longer begins with");
    }

    private Job start(Source source) {
        Pipeline pipeline = Pipeline.named("resume");
        pipeline.input("in", Itch.EVENT).to(Sinks.memory());
        return pipeline.start(JobOptions.builder()
                .inline()
                .source("in", source)
                .checkpoints(Checkpoints.in(folder.resolve("state")))
                .build());
    }

    private Capture read(byte[] bytes) throws Exception {
        return Capture.of(source(bytes), Itch.EVENT);
    }

    private ItchSource source(byte[] bytes) throws IOException {
        return Itch.source(Files.write(folder.resolve("day.itch"), bytes), DAY);
    }
}
