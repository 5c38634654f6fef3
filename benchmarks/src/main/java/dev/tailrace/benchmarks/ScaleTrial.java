package dev.tailrace.benchmarks;

import static java.time.Duration.ofMillis;

import dev.tailrace.core.job.Job;
import dev.tailrace.core.job.OperatorMetrics;
import java.util.Arrays;
import java.util.Optional;

/** Time a row and memory a key of {@code sliding}, as one of its dimensions grows. */
final class ScaleTrial {
    enum Size {
        BASE("scale-base", 20_000_000, 1_000, 10),
        ROWS_10("scale-rows-x10", 200_000_000, 1_000, 10),
        KEYS_10("scale-keys-x10", 20_000_000, 10_000, 10),
        KEYS_100("scale-keys-x100", 20_000_000, 100_000, 10),
        OVERLAP_10("scale-overlap-x10", 20_000_000, 1_000, 100),
        OVERLAP_100("scale-overlap-x100", 20_000_000, 1_000, 1_000);

        final String label;
        final long defaultRows;
        final int keys;
        final int overlap;

        Size(String label, long defaultRows, int keys, int overlap) {
            this.label = label;
            this.defaultRows = defaultRows;
            this.keys = keys;
            this.overlap = overlap;
        }

        /** It grows with the keys, so that every size has ten rows for each result. */
        long slideMs() {
            return keys / 10;
        }

        static Optional<Size> named(String label) {
            return Arrays.stream(values())
                    .filter(each -> each.label.equals(label))
                    .findFirst();
        }
    }

    private final Size size;
    private final Engine engine;
    private final Feed feed;

    ScaleTrial(Size size, Engine engine, long rows) {
        this.size = size;
        this.engine = engine.requireInline(size.label);
        this.feed = new Feed(size.keys, rows);
    }

    /** Returns the report, as one line of JSON. The windows still open after the last row are fired, but not timed. */
    String run() {
        Results results = new Results(feed);
        Figures figures = Figures.of(engine.label, size.label, feed.rows)
                .whole("keys", size.keys)
                .whole("overlap", size.overlap);
        long emptyHeap = Snapshot.liveHeapBytes();
        try (Scratch folder = Scratch.create();
                Job job = Pipelines.sliding(
                                ofMillis(size.slideMs() * size.overlap),
                                ofMillis(size.slideMs()),
                                results,
                                engine == Engine.DURABLE)
                        .start(engine.optionsWithStore(folder.path()).build())) {
            Trial.publishEach(feed, job.publisher("trades"));
            Snapshot end = Snapshot.take();
            long measuredRows = feed.rows - feed.warmUpRows;
            long stateBytes = job.metrics().operators().stream()
                    .mapToLong(OperatorMetrics::stateBytes)
                    .sum();
            figures.decimal(
                            "ns_per_row",
                            (double) (end.nanos() - feed.endOfWarmUp().nanos()) / measuredRows,
                            1)
                    .whole("state_bytes_per_key", stateBytes / size.keys)
                    .whole("heap_bytes_per_key", (Snapshot.liveHeapBytes() - emptyHeap) / size.keys)
                    .garbage(feed.endOfWarmUp(), end, measuredRows);
            job.finish();
        }
        return figures.results(results).toString();
    }
}
