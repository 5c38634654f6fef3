package dev.tailrace.benchmarks;

import dev.tailrace.examples.RiskCheck;
import dev.tailrace.examples.RiskCheck.Verdict;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.HdrHistogram.Histogram;

/**
 * Times the example's pre-trade check from the call to the verdict, one call after another, over 1,000 books with about
 * 1,000 orders working. The fills and cancels between the calls are not timed, but their garbage counts.
 */
final class RiskTrial {
    static final String LABEL = "risk";
    static final long DEFAULT_CALLS = 6_000_000;

    private static final int WORKING = 1_000;
    private static final long LIMIT = 3_000;

    private final String[] accounts = names("A", 10);
    private final String[] symbols = names("S", 100);
    private final boolean[] accepted = new boolean[WORKING];
    private final Histogram latency = new Histogram(TimeUnit.HOURS.toNanos(1), 3);
    private final Engine engine;
    private final long calls;
    private long acceptances;

    RiskTrial(Engine engine, long calls) {
        if (engine == Engine.RING) {
            throw new IllegalArgumentException("The risk check runs on the caller's thread. Give an inline engine.");
        }
        if (calls < 1) {
            throw new IllegalArgumentException("Give at least one row.");
        }
        this.engine = engine;
        this.calls = calls;
    }

    /** Returns the report, as one line of JSON. The first third of the calls warm up. */
    String run() {
        try (Scratch folder = Scratch.create();
                RiskCheck risk = new RiskCheck(engine.options(folder.path()))) {
            for (String account : accounts) {
                for (String symbol : symbols) {
                    risk.setLimit(account, symbol, LIMIT);
                    risk.poll();
                }
            }
            long warmUp = calls / 3;
            for (long id = 0; id < warmUp; id++) {
                trade(risk, id);
            }
            latency.reset();
            Snapshot start = Snapshot.take();
            for (long id = warmUp; id < calls; id++) {
                trade(risk, id);
            }
            Snapshot end = Snapshot.take();
            double measured = (double) (calls - warmUp);
            return String.format(
                    Locale.ROOT,
                    "{\"engine\":\"%s\",\"workload\":\"%s\",\"rows\":%d,\"measured_s\":%.3f,%s,"
                            + "\"alloc_bytes_per_row\":%.2f,\"own_thread_bytes_per_row\":%.2f,\"gc_count\":%d,\"accepted\":%d}",
                    engine.label,
                    LABEL,
                    calls,
                    (end.nanos() - start.nanos()) / 1e9,
                    Trial.percentiles(latency),
                    (end.allocatedBytes() - start.allocatedBytes()) / measured,
                    (end.ownThreadBytes() - start.ownThreadBytes()) / measured,
                    end.collections() - start.collections(),
                    acceptances);
        }
    }

    private void trade(RiskCheck risk, long id) {
        int slot = (int) (id % WORKING);
        if (accepted[slot]) {
            settle(risk, id - WORKING);
        }
        String account = account(id);
        String symbol = symbol(id);
        long qty = qty(id);
        long start = System.nanoTime();
        Verdict verdict = risk.check(account, symbol, id, qty);
        latency.recordValue(System.nanoTime() - start);
        accepted[slot] = verdict == Verdict.ACCEPTED;
        acceptances += accepted[slot] ? 1 : 0;
    }

    private void settle(RiskCheck risk, long id) {
        if (id % 2 == 0) {
            risk.filled(account(id), symbol(id), id, qty(id));
        } else {
            risk.cancelled(account(id), symbol(id), id);
        }
    }

    private String account(long id) {
        return accounts[Math.floorMod(SplitMix64.draw(1, id), accounts.length)];
    }

    private String symbol(long id) {
        return symbols[Math.floorMod(SplitMix64.draw(2, id), symbols.length)];
    }

    private static long qty(long id) {
        long bits = SplitMix64.draw(3, id);
        return (bits < 0 ? -100L : 100L) * (1 + Math.floorMod(bits, 10));
    }

    private static String[] names(String prefix, int count) {
        return IntStream.range(0, count).mapToObj(i -> prefix + i).toArray(String[]::new);
    }
}
