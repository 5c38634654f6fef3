package dev.tailrace.benchmarks;

import java.util.Optional;
import java.util.concurrent.Callable;

/** Runs one trial on a peer and prints one line of JSON. */
public final class PeerMain {
    private static final String USAGE = """
            usage: run PEER WORKLOAD [ROWS]
              PEER      floor-inline, floor-ring, flink-inline, flink, jet-inline, jet
              WORKLOAD  bars, sliding, bars-1m-keys, signal
                        and on floor-inline: tail-bars, tail-growth, tail-cold-start, tail-warm-start""";

    private PeerMain() {}

    public static void main(String[] args) {
        // The peers leave threads behind that would keep the JVM alive, so every way out is an exit.
        Thread.currentThread().setUncaughtExceptionHandler((thread, failure) -> {
            thread.getThreadGroup().uncaughtException(thread, failure);
            System.exit(1);
        });
        System.exit(run(args));
    }

    private static int run(String[] args) {
        Callable<String> trial;
        try {
            trial = parse(args);
        } catch (IllegalArgumentException e) {
            System.err.println(e.getMessage() + "\n" + USAGE);
            return 2;
        }
        try {
            System.out.println(trial.call());
            return 0;
        } catch (Exception e) {
            throw new IllegalStateException("The trial failed.", e);
        }
    }

    static Callable<String> parse(String... args) {
        if (args.length < 2 || args.length > 3) {
            throw new IllegalArgumentException("Give a peer and a workload.");
        }
        Peer peer = Peer.named(args[0]);
        Optional<TailWorkload> tail = TailWorkload.named(args[1]);
        if (tail.isPresent()) {
            if (!args[0].equals(TailFloor.LABEL)) {
                throw new IllegalArgumentException("Of the peers, only floor-inline runs '" + args[1] + "'.");
            }
            TailTrial trial = TailTrial.of(tail.get(), args);
            return () -> trial.run(TailFloor.LABEL, new TailFloor(trial));
        }
        Workload workload = Workload.named(args[1]);
        PeerTrial trial = new PeerTrial(workload, args.length > 2 ? Long.parseLong(args[2]) : workload.defaultRows);
        return () -> trial.run(args[0], peer);
    }
}
