package dev.tailrace.monitor;

import static java.util.Objects.requireNonNull;

import dev.tailrace.core.job.Job;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tag;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.time.Duration;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArraySet;

/**
 * Gives a job's counters to Micrometer, which the caller must have on the class path.
 *
 * <p>It has no thread: the job is read when a registry asks, at most ten times a second. The registries keep the job
 * in memory until this is closed.
 *
 * <p>Any thread may call it.
 */
public final class JobMeters implements MeterBinder, AutoCloseable {
    private static final long FRESH_NANOS = Duration.ofMillis(100).toNanos();

    private record Binding(MeterRegistry registry, Series meter) {}

    private final Job job;
    private final Tags tags;
    private final Set<MeterRegistry> registries = new CopyOnWriteArraySet<>();
    private final Set<Binding> bound = ConcurrentHashMap.newKeySet();
    private final Queue<Runnable> removals = new ConcurrentLinkedQueue<>();
    private final RecentLatency recent = new RecentLatency();
    private Map<Series, Double> values = Map.of();
    private long readAt;
    private volatile boolean closed;

    /** Meters that are tagged with the job's name alone. */
    public JobMeters(Job job) {
        this(job, Map.of());
    }

    /**
     * Meters with tags of your own too.
     *
     * @param tags added to every meter, as to tell apart two jobs of one name
     */
    public JobMeters(Job job, Map<String, String> tags) {
        this.job = requireNonNull(job);
        this.tags = tagsOf(tags);
    }

    /**
     * Adds the meters to a registry.
     *
     * @throws IllegalStateException if the registry has the meters of another job with this name and these tags
     */
    @Override
    public void bindTo(MeterRegistry registry) {
        if (closed) {
            throw new IllegalStateException("These JobMeters are closed. Make new ones.");
        }
        // Micrometer would keep the old meters, and so show the figures of the wrong job.
        if (registries.isEmpty()
                && registry.find(Meters.RUNNING.name())
                                .tags(tags.and(Meters.JOB_TAG, job.name()))
                                .gauge()
                        != null) {
            throw new IllegalStateException(
                    "The registry already has meters for a job '%s'. Close its JobMeters first, or give each its own tags."
                            .formatted(job.name()));
        }
        registries.add(registry);
        refresh();
        registerNewMeters();
    }

    /** Takes the meters out of every registry. The job goes on. */
    @Override
    public void close() {
        closed = true;
        registries.clear();
        for (Runnable removal = removals.poll(); removal != null; removal = removals.poll()) {
            removal.run();
        }
    }

    private double value(Series meter) {
        if (refresh()) {
            registerNewMeters();
        }
        return values().getOrDefault(meter, Double.NaN);
    }

    /** Returns whether there are new meters, as when a publisher has got its ring. */
    private synchronized boolean refresh() {
        if (!values.isEmpty() && System.nanoTime() - readAt < FRESH_NANOS) {
            return false;
        }
        int known = values.size();
        Reading reading = Reading.of(job);
        values = Meters.of(reading, recent.of(reading.nanos(), reading.metrics().latency()));
        readAt = System.nanoTime();
        return values.size() > known;
    }

    private synchronized Map<Series, Double> values() {
        return values;
    }

    /** Holds no lock, since a registry may read a meter while it holds its own. */
    private void registerNewMeters() {
        for (MeterRegistry registry : registries) {
            for (Series meter : values().keySet()) {
                if (bound.add(new Binding(registry, meter))) {
                    Meter made = register(registry, meter);
                    removals.add(() -> registry.remove(made));
                }
            }
        }
        if (closed) {
            close();
        }
    }

    /** A registry holds a meter's object weakly, and its function strongly, so the functions hold this. */
    private Meter register(MeterRegistry registry, Series meter) {
        String unit = meter.unit().isEmpty() ? null : meter.unit();
        Tags all = tags.and(tagsOf(meter.tags()));
        return meter.isCounter()
                ? FunctionCounter.builder(meter.name(), this, same -> value(meter))
                        .baseUnit(unit)
                        .description(meter.help())
                        .tags(all)
                        .register(registry)
                : Gauge.builder(meter.name(), this, same -> value(meter))
                        .baseUnit(unit)
                        .description(meter.help())
                        .tags(all)
                        .register(registry);
    }

    private static Tags tagsOf(Map<String, String> tags) {
        return Tags.of(tags.entrySet().stream()
                .map(tag -> Tag.of(tag.getKey(), tag.getValue()))
                .toList());
    }
}
