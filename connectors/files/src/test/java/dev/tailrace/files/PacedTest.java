package dev.tailrace.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tailrace.core.io.Source;
import dev.tailrace.core.io.SourceContext;
import dev.tailrace.core.job.EventTime;
import dev.tailrace.core.job.JobOptions;
import dev.tailrace.core.row.Schema;
import dev.tailrace.operators.Pipeline;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PacedTest {
    private static final Schema TIMES = Schema.builder().timestamp("ts").build();
    private static final long SECOND = 1_000_000_000;

    private long now;

    @Test
    void eachRowWaitsForItsTimeAndThePositionWaitsForTheRows() throws Exception {
        String text =
                "ts\n2024-01-02T10:00:00Z\n2024-01-02T10:00:10Z\n2024-01-02T10:00:05Z\noops\n2024-01-02T10:01:00Z\n";
        Reading reading = new Reading(TIMES);
        Source paced = new PacedSource(Reading.stream(text).build(), "ts", 10, () -> now);
        paced.open(reading);

        long[][] rowsByTime = {{0, 1}, {SECOND - 1, 1}, {SECOND, 3}, {6 * SECOND - 1, 3}};
        for (long[] step : rowsByTime) {
            now = step[0];
            paced.poll(reading);
            assertThat(paced.poll(reading)).isEqualTo(Source.Progress.NOTHING);
            assertThat(reading.rows).hasSize((int) step[1]);
            assertThat(reading.rejections).hasSize(step[1] == 1 ? 0 : 1);
            assertThat(reading.consumed()).isZero();
        }
        now++;
        paced.poll(reading);
        assertThat(reading.values()).last().isEqualTo(Instant.parse("2024-01-02T10:01:00Z"));
        assertThat(reading.consumed()).isEqualTo(5);
        assertThat(paced.poll(reading)).isEqualTo(Source.Progress.ENDED);
        paced.close();
    }

    @Test
    void aPacedJobGivesAllItsRowsInOrder() {
        List<Instant> times = IntStream.range(0, 2000)
                .mapToObj(i -> Instant.ofEpochSecond(1_700_000_000L + i))
                .toList();
        String text = times.stream().map(Instant::toString).collect(Collectors.joining("\n", "ts\n", ""));
        List<Object> read = new ArrayList<>();
        Pipeline pipeline = Pipeline.named("paced");
        pipeline.input("in", TIMES, EventTime.of("ts")).to((row, context) -> read.add(row.getObject("ts")));
        pipeline.run(JobOptions.builder()
                .source("in", PacedSource.of(Reading.stream(text).build(), "ts", 40_000))
                .build());
        assertThat(read).isEqualTo(times);
    }

    @Test
    void anUnsetColumnIsRefusedAsItIsWithoutPacing() {
        Schema schema = Schema.builder().timestamp("ts").int64("size").build();
        Source forgetful = new Source() {
            @Override
            public boolean bounded() {
                return true;
            }

            @Override
            public Progress poll(SourceContext context) {
                context.emit(context.newRow().setObject("ts", Instant.EPOCH));
                return Progress.ENDED;
            }
        };
        Pipeline pipeline = Pipeline.named("paced");
        pipeline.input("in", schema).to((row, context) -> {});

        assertThatThrownBy(() -> pipeline.run(JobOptions.builder()
                        .source("in", PacedSource.of(forgetful, "ts", 1))
                        .build()))
                .hasMessageContaining("no value for: size");
    }
}
