package dev.tailrace.flink;

import org.apache.flink.streaming.runtime.tasks.ProcessingTimeService;

/** Runs actions on a task's own thread, between its rows. Flink cancels them when the task ends. */
@SuppressWarnings("FutureReturnValueIgnored") // Flink fails the task if one throws.
final class Ticker {
    private Ticker() {}

    static void once(ProcessingTimeService timers, Runnable action) {
        timers.registerTimer(timers.getCurrentProcessingTime(), time -> action.run());
    }

    static void every(ProcessingTimeService timers, long millis, Runnable action) {
        timers.registerTimer(timers.getCurrentProcessingTime() + millis, time -> {
            action.run();
            every(timers, millis, action);
        });
    }
}
