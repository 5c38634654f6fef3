package dev.tailrace.benchmarks;

/** Something that Tailrace is compared with. */
interface Peer {
    /** Reads the trial's feed in order, hands it every result, and finishes it straight after the last, before shutting down. */
    void run(PeerTrial trial) throws Exception;

    static Peer named(String label) {
        return switch (label) {
            case "floor-inline" -> new InlineFloor();
            case "floor-ring" -> new RingFloor();
            case "flink" -> new FlinkPeer(false);
            case "flink-inline" -> new FlinkPeer(true);
            case "jet" -> new JetPeer(false);
            case "jet-inline" -> new JetPeer(true);
            default -> throw new IllegalArgumentException("There is no peer '" + label + "'.");
        };
    }
}
