package dev.tailrace.core.internal.settings;

import dev.tailrace.core.internal.time.Durations;
import java.time.Duration;
import java.util.Optional;

/**
 * What the user chose in {@code EventTime}.
 *
 * @param delay empty if the input is unordered
 * @param rowsToDecideJump 0 if jumps are not limited
 */
public record TimeSettings(
        String column,
        Optional<Duration> delay,
        Optional<Duration> idleTimeout,
        Optional<Duration> clockLag,
        Optional<Duration> jumpLimit,
        int rowsToDecideJump) {
    /** Checkpoints hold this text as part of the plan's meaning, so its wording is fixed. */
    @Override
    public String toString() {
        return "event time " + column
                + delay.map(time -> ", delay " + Durations.format(time)).orElse(", unordered")
                + idleTimeout
                        .map(time -> ", idle after " + Durations.format(time))
                        .orElse("")
                + clockLag.map(time -> ", follows the clock by " + Durations.format(time))
                        .orElse("")
                + jumpLimit
                        .map(time -> ", jumps over %s decided by %s rows"
                                .formatted(Durations.format(time), rowsToDecideJump))
                        .orElse("");
    }
}
