package dev.tailrace.checkpoint;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.core.io.Sink;
import dev.tailrace.core.job.Job;
import dev.tailrace.core.job.JobOptions;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StalledReaderTest {
    private static final int TRADES = 20_000;

    @Test
    void aReaderThatStopsHoldsUpNeitherTheWriterNorAnotherReaderAndLaterMissesNothing(@TempDir Path log)
            throws InterruptedException {
        CountDownLatch stalled = new CountDownLatch(1);
        CountDownLatch resume = new CountDownLatch(1);
        List<String> slow = new ArrayList<>();
        List<String> quick = new ArrayList<>();
        try (Job slowReader = reader(log, (trade, context) -> {
                    stalled.countDown();
                    resume.await();
                    slow.add(trade.toString());
                });
                Job quickReader = reader(log, (trade, context) -> quick.add(trade.toString()));
                Job writer = Trades.copying()
                        .start(JobOptions.builder()
                                .sink("out", ChronicleQueues.sink(log))
                                .build())) {
            Trades.publish(writer, 0, 1);
            stalled.await();
            Trades.publish(writer, 1, TRADES);
            writer.finish();
            quickReader.await();
            assertThat(quick).isEqualTo(Trades.texts(0, TRADES));

            resume.countDown();
            slowReader.await();
        }
        assertThat(slow).isEqualTo(quick);
    }

    private static Job reader(Path log, Sink sink) {
        return Trades.copying()
                .start(JobOptions.builder()
                        .source("trades", ChronicleQueues.source(log))
                        .sink("out", sink)
                        .build());
    }
}
