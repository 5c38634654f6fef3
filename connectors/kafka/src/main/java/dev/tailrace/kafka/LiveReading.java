package dev.tailrace.kafka;

import dev.tailrace.core.io.Source.Progress;
import dev.tailrace.core.io.SourceContext;
import java.util.Collection;
import java.util.List;
import org.apache.kafka.clients.admin.TopicDescription;
import org.jspecify.annotations.Nullable;

/**
 * Reads records as they arrive, one partition's in each poll.
 *
 * <p>After a crash the engine drops what a source gives again by count, and it counts bad records over all splits together. So
 * the position announces each turn before it is taken, and a restart takes that turn first.
 */
final class LiveReading implements Reading {
    private static final long SURVEY_NANOS = 1_000_000_000;
    private static final long SILENCE_NANOS = 2 * SURVEY_NANOS;
    private static final long REPORT_NANOS = 50_000_000;

    private final Fetcher fetcher;
    private final List<Partition> partitions;
    private final RecordReader records;
    private final Position position;
    private final Partition interrupted;
    private final long interruptedEnd;
    private @Nullable Survey survey;
    private boolean hasReported;
    private long surveyedAt = System.nanoTime();
    private long answeredAt = surveyedAt;
    private long reportedAt = surveyedAt - REPORT_NANOS;

    LiveReading(Fetcher fetcher, RecordReader records, Position position) {
        this.fetcher = fetcher;
        this.partitions = fetcher.partitions;
        this.records = records;
        this.position = position;
        interrupted = partitions.get(position.turn());
        interruptedEnd = position.turnEnd();
    }

    @Override
    public Progress poll(SourceContext context) throws InterruptedException {
        long now = System.nanoTime();
        Partition turn = partitions.get(position.turn());
        boolean moved = !turn.waiting.isEmpty();
        if (moved) {
            for (int i = 0; i < RECORDS_PER_POLL && !turn.waiting.isEmpty(); i++) {
                records.read(turn.waiting.remove(), turn.split, context);
            }
        } else if (interrupted.next() < interruptedEnd) {
            moved = fetcher.fetch(partition -> partition == interrupted);
        } else {
            moved = discover(context, now) || fetcher.fetch(partition -> true);
        }
        if (moved) {
            announceTurn();
            position.save(partitions);
        }
        if (now - reportedAt >= REPORT_NANOS) {
            reportedAt = now;
            report(now - answeredAt < SILENCE_NANOS);
        }
        return moved ? Progress.EMITTED : Progress.NOTHING;
    }

    private void announceTurn() {
        for (int i = 0; i < partitions.size(); i++) {
            if (!partitions.get(i).waiting.isEmpty()) {
                position.announce(i, partitions.get(i).fetched);
                return;
            }
        }
        position.announce(0, 0);
    }

    private boolean discover(SourceContext context, long now) throws InterruptedException {
        if (survey == null && now - surveyedAt >= SURVEY_NANOS) {
            surveyedAt = now;
            survey = fetcher.survey();
        }
        if (survey == null || !survey.isDone()) {
            return false;
        }
        Collection<TopicDescription> topics = survey.answer();
        survey = null;
        if (topics == null) {
            return false;
        }
        answeredAt = surveyedAt;
        return fetcher.discover(topics, context);
    }

    private void report(boolean reachable) {
        for (Partition partition : partitions) {
            boolean caughtUp = reachable && partition.waiting.isEmpty() && fetcher.hasFetchedAll(partition);
            if (caughtUp != partition.caughtUp || !hasReported) {
                partition.caughtUp = caughtUp;
                partition.split.caughtUp(caughtUp);
            }
            if (!caughtUp) {
                // This promises nothing. It is a sign of life, so that a partition that waits its turn is not taken for
                // idle.
                partition.split.watermark(Long.MIN_VALUE);
            }
        }
        hasReported = true;
    }
}
