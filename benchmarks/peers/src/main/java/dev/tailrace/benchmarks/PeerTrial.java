package dev.tailrace.benchmarks;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/** One run of one workload on a peer. A JVM runs one at a time. */
final class PeerTrial {
    private static volatile @Nullable PeerTrial current;

    final Workload workload;
    final Feed feed;
    final Results results;
    private volatile @Nullable Snapshot end;

    PeerTrial(Workload workload, long rows) {
        if (workload == Workload.BARS_SQL || workload == Workload.ASOF) {
            throw unsupported(workload);
        }
        this.workload = workload;
        this.feed = new Feed(workload.symbols, rows);
        this.results = new Results(feed);
    }

    /** For the peers' sources and sinks, which are serialized on their way to a thread of this same JVM. */
    static PeerTrial current() {
        return requireNonNull(current, "No trial has begun.");
    }

    static IllegalArgumentException unsupported(Workload workload) {
        return new IllegalArgumentException("Only Tailrace runs '" + workload.label + "'.");
    }

    /** Returns the report, as one line of JSON. */
    String run(String label, Peer peer) throws Exception {
        current = this;
        System.gc(); // Moves the symbols out of the young generation.
        peer.run(this);
        return TrialReport.of(label, workload, feed, results, requireNonNull(end, "The peer did not finish."))
                .toString();
    }

    /** Stops the clock. */
    void finish() {
        end = Snapshot.take();
    }
}
