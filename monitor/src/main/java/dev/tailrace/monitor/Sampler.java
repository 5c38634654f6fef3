package dev.tailrace.monitor;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tailrace.core.job.Job;
import dev.tailrace.core.job.LatencyMetrics;
import java.util.ArrayDeque;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads the job when told to, and keeps the answers that clients get. No client makes it read the job. */
final class Sampler {
    private static final Logger LOG = LoggerFactory.getLogger(Sampler.class);
    private static final int HISTORY = 600;

    /** Text that is made when it is first asked for, so that a monitor which nobody reads leaves little garbage. */
    private static final class Answer {
        private final Supplier<String> text;
        private byte @Nullable [] bytes;

        Answer(Supplier<String> text) {
            this.text = text;
        }

        synchronized byte[] bytes() {
            if (bytes == null) {
                bytes = text.get().getBytes(UTF_8);
            }
            return bytes;
        }
    }

    private record Answers(Answer status, Answer prometheus) {}

    private final Job job;
    private final Status status;
    private final RecentLatency recent = new RecentLatency();
    private final ArrayDeque<String> history = new ArrayDeque<>();
    private Reading previous;
    private boolean warned;
    private volatile Answers answers;

    Sampler(Job job) {
        this.job = job;
        status = new Status(job);
        previous = Reading.of(job);
        answers = answers(new Interval(previous, previous));
    }

    /** One thread at a time. It does not throw, since that would end the schedule. */
    void sample() {
        if (previous.isLast()) {
            return;
        }
        try {
            Interval interval = new Interval(previous, Reading.of(job));
            if (history.size() == HISTORY) {
                history.remove();
            }
            history.add(status.point(interval).toString());
            answers = answers(interval);
            previous = interval.last;
        } catch (RuntimeException e) {
            if (!warned) {
                LOG.warn("The monitor could not read job '{}'. It will keep trying.", job.name(), e);
            }
            warned = true;
        }
    }

    byte[] status() {
        return answers.status().bytes();
    }

    byte[] prometheus() {
        return answers.prometheus().bytes();
    }

    private Answers answers(Interval interval) {
        List<String> points = List.copyOf(history);
        LatencyMetrics latency =
                recent.of(interval.last.nanos(), interval.last.metrics().latency());
        return new Answers(
                new Answer(() -> status.of(interval, points).toString()),
                new Answer(() -> Prometheus.text(Meters.of(interval.last, latency))));
    }
}
