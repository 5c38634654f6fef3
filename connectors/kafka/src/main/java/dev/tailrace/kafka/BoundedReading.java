package dev.tailrace.kafka;

import dev.tailrace.core.io.Source.Progress;
import dev.tailrace.core.io.SourceContext;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Merges partitions by their records' timestamps, up to their ends. A job with bounded sources keeps no journal and reads them
 * again after a crash, so the order must not depend on which fetch came first.
 */
final class BoundedReading implements Reading {
    private final Fetcher fetcher;
    private final List<Partition> partitions;
    private final RecordReader records;
    private final Position position;

    BoundedReading(Fetcher fetcher, RecordReader records, Position position) {
        this.fetcher = fetcher;
        this.partitions = fetcher.partitions;
        this.records = records;
        this.position = position;
    }

    @Override
    public Progress poll(SourceContext context) throws InterruptedException {
        if (partitions.stream().anyMatch(Partition::needsFetch)) {
            return fetcher.fetch(Partition::needsFetch) ? Progress.EMITTED : Progress.NOTHING;
        }
        Progress progress = Progress.EMITTED;
        for (int i = 0; i < RECORDS_PER_POLL; i++) {
            Partition earliest = earliest();
            if (earliest == null) {
                progress = Progress.ENDED;
                break;
            }
            records.read(earliest.waiting.remove(), earliest.split, context);
            if (earliest.needsFetch()) {
                break;
            }
        }
        position.save(partitions);
        return progress;
    }

    /** Also ends the partitions that have nothing more. None may need a fetch. */
    private @Nullable Partition earliest() {
        Partition earliest = null;
        for (Partition partition : partitions) {
            if (!partition.waiting.isEmpty()) {
                if (earliest == null
                        || partition.waiting.element().timestamp()
                                < earliest.waiting.element().timestamp()) {
                    earliest = partition;
                }
            } else if (!partition.ended) {
                partition.ended = true;
                partition.split.end();
            }
        }
        return earliest;
    }
}
