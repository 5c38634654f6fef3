package dev.tailrace.files;

import java.io.IOException;
import java.util.concurrent.ThreadLocalRandom;
import org.slf4j.LoggerFactory;

/** Keeps one source to its {@link Reconnect} rule. */
final class Attempts {
    private final Reconnect rule;
    private final String peer;
    private final Alarm alarm = new Alarm();
    private long failures;
    private long waitNanos;

    Attempts(Reconnect rule, String peer) {
        this.rule = rule;
        this.peer = peer;
    }

    boolean isDue() {
        return alarm.isDue();
    }

    void gotData() {
        failures = 0;
    }

    void failed(String reason) throws IOException {
        if (++failures >= rule.mostFailures) {
            throw new IOException(
                    "Gave up on %s after %d failures in a row. The last: %s.".formatted(peer, failures, reason));
        }
        waitNanos = failures == 1 ? rule.firstNanos : Math.min(2 * waitNanos, rule.longestNanos);
        long nanos = waitNanos - ThreadLocalRandom.current().nextLong(waitNanos / 2 + 1);
        LoggerFactory.getLogger(Reconnect.class)
                .warn(
                        "No connection to {}: {}. Trying again in {} ms; rows may be missed.",
                        peer,
                        reason,
                        nanos / 1_000_000);
        alarm.setIn(nanos);
    }
}
