package dev.tailrace.core.job;

import static java.util.Objects.requireNonNull;

import dev.tailrace.core.internal.settings.Holder;
import dev.tailrace.core.internal.settings.Holders;
import dev.tailrace.core.internal.settings.JobSettings;
import dev.tailrace.core.internal.time.Durations;
import dev.tailrace.core.internal.time.SystemClock;
import dev.tailrace.core.internal.words.Hashes;
import dev.tailrace.core.io.BadRecord;
import dev.tailrace.core.io.Sink;
import dev.tailrace.core.io.Source;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ThreadFactory;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * How to run a pipeline: its threads, its limits, and the sources and sinks for its named ends. Immutable.
 *
 * <p>It holds the sources and sinks that it was given, and most of those serve only one job. So build new options for
 * each.
 */
public final class JobOptions extends Holder<JobSettings> {
    private static final int MAX_RING_SLOTS = 1 << 22;

    private JobOptions(Builder builder) {
        super(new JobSettings(
                builder.inline,
                builder.parallelism,
                builder.ringSlots,
                builder.maxRowBytes,
                builder.idling.name(),
                builder.threadFactory,
                builder.clock,
                builder.tickInterval,
                builder.closeTimeout,
                builder.reservedStateBytes,
                builder.checksRowLifetimes,
                builder.stateBudgetBytes,
                Optional.ofNullable(builder.spillFolder),
                Optional.ofNullable(builder.checkpoints).map(Holders::settings),
                Optional.ofNullable(builder.replay).map(Holders::settings),
                Map.copyOf(builder.sources),
                Map.copyOf(builder.sinks),
                Map.copyOf(builder.publishers),
                Optional.ofNullable(builder.badRecordHandler),
                builder.latencySampling,
                Optional.ofNullable(builder.latencyLog),
                builder.latencyLogInterval));
    }

    public static Builder builder() {
        return new Builder();
    }

    /** Threaded, with one stage that backs off when idle. */
    public static JobOptions defaults() {
        return builder().build();
    }

    /** Collects options. A wrong value fails in the call that gives it. One thread at a time. */
    public static final class Builder {
        private boolean inline;
        private int parallelism = 1;
        private int ringSlots = 8192;
        private int maxRowBytes = 1 << 20;
        private Idling idling = Idling.BACK_OFF;
        private ThreadFactory threadFactory = Thread::new;
        private LongSupplier clock = new SystemClock();
        private Duration tickInterval = Duration.ofMillis(1);
        private Duration closeTimeout = Duration.ofSeconds(30);
        private long reservedStateBytes;
        private boolean checksRowLifetimes;
        private long stateBudgetBytes = Long.MAX_VALUE;
        private @Nullable Path spillFolder;
        private @Nullable CheckpointOptions checkpoints;
        private @Nullable ReplayOptions replay;
        private final Map<String, Source> sources = new HashMap<>();
        private final Map<String, Sink> sinks = new HashMap<>();
        private final Map<String, List<String>> publishers = new HashMap<>();
        private @Nullable Consumer<BadRecord> badRecordHandler;

        private int latencySampling;
        private @Nullable Path latencyLog;
        private Duration latencyLogInterval = Duration.ofSeconds(1);

        private Builder() {}

        /** Runs the whole pipeline inside {@code publish} and {@code poll}, on the caller's thread. */
        public Builder inline() {
            inline = true;
            return this;
        }

        /** Runs each keyed operator on this many threads, up to 128. The results and their order do not change. */
        public Builder parallelism(int stages) {
            parallelism = (int) inRange("parallelism", stages, 1, Hashes.KEY_GROUPS);
            return this;
        }

        /** The 64-byte slots in each ring: a power of two, 8,192 by default. A longer row takes several. */
        public Builder ringSlots(int slots) {
            if (Integer.bitCount(slots) != 1) {
                throw new IllegalArgumentException("ringSlots is %d. Give a power of two.".formatted(slots));
            }
            ringSlots = (int) inRange("ringSlots", slots, 1, MAX_RING_SLOTS);
            return this;
        }

        /** The largest row that may enter the job: 1 MiB by default, 32 MiB at most. */
        public Builder maxRowBytes(int bytes) {
            maxRowBytes = (int) inRange("maxRowBytes", bytes, 8, 32 << 20);
            return this;
        }

        /** What the job's threads do while they wait: {@link Idling#BACK_OFF} by default. */
        public Builder idling(Idling idling) {
            this.idling = requireNonNull(idling);
            return this;
        }

        /** Makes the job's threads, which the job then names. This is the place to pin them to cores. */
        public Builder threadFactory(ThreadFactory factory) {
            threadFactory = requireNonNull(factory);
            return this;
        }

        /** Replaces the system clock with one that gives nanoseconds since the epoch. A thread that reads metrics calls it too. */
        public Builder clock(LongSupplier epochNanos) {
            clock = requireNonNull(epochNanos);
            return this;
        }

        /** The step of processing time, 1 ms by default. A plan that does not use the clock has no ticks. */
        public Builder tickInterval(Duration interval) {
            tickInterval = Durations.positive("tickInterval", interval);
            return this;
        }

        /** How long {@link Job#close()} waits before it cancels the job: 30 s by default. */
        public Builder closeTimeout(Duration timeout) {
            closeTimeout = Durations.positive("closeTimeout", timeout);
            return this;
        }

        /**
         * Allocates this much memory for state at the start, so that entries and their hash index grow into it with no allocation.
         * The order of timers and of sub-keys is kept apart, and still allocates about 50 bytes for each as their number reaches a new high.
         */
        public Builder reserveState(long bytes) {
            reservedStateBytes =
                    inRange("reserveState", bytes, 0, Runtime.getRuntime().maxMemory());
            return this;
        }

        /**
         * Limits the memory that entries of state take, shared equally among the stages that have any. Past it the job
         * fails, unless it may {@linkplain #spillTo spill}. Indexes, and copies for a checkpoint in flight, come on top.
         */
        public Builder stateBudget(long bytes) {
            stateBudgetBytes = inRange("stateBudget", bytes, 1 << 16, Long.MAX_VALUE);
            return this;
        }

        /** Lets pages that are over the {@linkplain #stateBudget budget} go to temporary files in this directory. */
        public Builder spillTo(Path directory) {
            spillFolder = requireNonNull(directory);
            return this;
        }

        /** Keeps checkpoints and a journal, and starts from them if they are there. */
        public Builder checkpoints(CheckpointOptions options) {
            checkpoints = requireNonNull(options);
            return this;
        }

        /** Feeds every input from a recorded journal, in place of sources and publishers. */
        public Builder replay(ReplayOptions journal) {
            replay = requireNonNull(journal);
            return this;
        }

        /** For tests: a row that is used after the callback it was handed to has returned throws. Allocates. */
        public Builder checkRowLifetimes() {
            checksRowLifetimes = true;
            return this;
        }

        /** Feeds an input from a source. An input with no source is published to. */
        public Builder source(String input, Source source) {
            return bind(sources, "source", input, source);
        }

        /** Binds a named output. */
        public Builder sink(String output, Sink sink) {
            return bind(sinks, "sink", output, sink);
        }

        /**
         * Gives an input several publishers in place of its one. They are declared here so that each holds the watermark
         * from the first row on.
         */
        public Builder publishers(String input, String... names) {
            if (names.length == 0 || new HashSet<>(List.of(names)).size() != names.length) {
                throw new IllegalArgumentException("The publishers of '%s' are %s. Give one or more distinct names."
                        .formatted(input, List.of(names)));
            }
            return bind(publishers, "list of publishers", input, List.of(names));
        }

        /**
         * Counts bad records and hands them to {@code handler}, where by default the first one fails the job. The handler
         * runs on the thread of the first stage, in input order; for a row that failed a step, on that step's thread. After a
         * crash it sees those since the last checkpoint again.
         */
        public Builder divertBadRecords(Consumer<BadRecord> handler) {
            badRecordHandler = requireNonNull(handler);
            return this;
        }

        /**
         * Times one row in this many of each publisher and source, for {@link JobMetrics#latency()}. A sample reads the clock twice. The default
         * is 0, which times none.
         */
        public Builder sampleLatency(int oneIn) {
            latencySampling = (int) inRange("sampleLatency", oneIn, 0, Integer.MAX_VALUE);
            return this;
        }

        /** Appends the sampled latencies of each interval to a file, in nanoseconds, as an HdrHistogram interval log. */
        public Builder latencyLog(Path file, Duration interval) {
            latencyLogInterval = Durations.positive("The interval of latencyLog", interval);
            latencyLog = requireNonNull(file);
            return this;
        }

        /** Throws {@code IllegalArgumentException} if two options do not go together. */
        public JobOptions build() {
            if (inline && parallelism > 1) {
                throw new IllegalArgumentException(
                        "An inline job has one thread, so parallelism(%d) cannot apply. Drop one of the two."
                                .formatted(parallelism));
            }
            if (latencyLog != null && latencySampling == 0) {
                throw new IllegalArgumentException("latencyLog would have nothing to write. Set sampleLatency too.");
            }
            if (spillFolder != null && stateBudgetBytes == Long.MAX_VALUE) {
                throw new IllegalArgumentException("spillTo applies past a budget. Set one with stateBudget.");
            }
            if (replay != null && (checkpoints != null || !sources.isEmpty() || !publishers.isEmpty())) {
                throw new IllegalArgumentException(
                        "A replay has only its journal for input, and keeps nothing. Drop the sources, publishers and checkpoints.");
            }
            return new JobOptions(this);
        }

        private <T> Builder bind(Map<String, T> bound, String what, String name, T value) {
            if (bound.putIfAbsent(name, requireNonNull(value)) != null) {
                throw new IllegalArgumentException("'%s' already has a %s. Give it only one.".formatted(name, what));
            }
            return this;
        }

        private static long inRange(String option, long value, long least, long most) {
            if (value < least || value > most) {
                throw new IllegalArgumentException(
                        "%s is %d. Give a value from %d to %d.".formatted(option, value, least, most));
            }
            return value;
        }
    }
}
