package dev.tailrace.benchmarks;

/** The kernel called in the feed's own thread. */
final class InlineFloor implements Peer {
    @Override
    public void run(PeerTrial trial) {
        Feed feed = trial.feed;
        Kernel kernel = Kernel.of(trial);
        boolean paced = trial.workload.paced();
        Trade trade = new Trade();
        for (long row = 0; row < feed.rows; row++) {
            while (paced && !feed.due(row)) {
                // Poll the clock without pausing, as the peers' sources do.
            }
            kernel.accept(feed.fill(row, trade));
        }
        kernel.flush();
        trial.finish();
    }
}
