package dev.tailrace.core.internal.watch;

import static dev.tailrace.core.job.Diagnosis.Topic.TIME_JUMP;

import dev.tailrace.core.internal.input.Lane;
import dev.tailrace.core.internal.input.Progress;
import dev.tailrace.core.internal.time.Times;
import java.time.Duration;

/** Finds the timestamp that has carried a watermark into the future, which makes every row after it late. */
final class TimeJumps {
    /** Further ahead of the clock than any mistake about a time zone. */
    private static final long FAR_AHEAD_NANOS = Duration.ofDays(1).toNanos();

    private static final String CURE =
            " Check the unit of its timestamps, and guard the input with EventTime.limitJumps.";

    private TimeJumps() {}

    static void find(Findings findings) {
        long now = findings.job.now();
        findings.job.inputs.stream().flatMap(input -> input.lanes.stream()).forEach(lane -> judge(findings, lane, now));
    }

    private static void judge(Findings findings, Lane lane, long now) {
        long watermark = lane.progress.watermark();
        long behind = lane.progress.behind();
        String who = Phrases.lane(findings.plan, lane);
        Progress.Leap leap = lane.progress.leap().orElse(null);
        if (leap != null && behind != Times.START && behind < watermark && isLeftBehind(behind, leap)) {
            findings.add(
                    TIME_JUMP,
                    lane.input.name,
                    true,
                    "Row %d of %s had the time %s, far in the future of the rows after it, which are at %s and so are late.%s"
                            .formatted(leap.row(), who, Phrases.time(leap.to()), Phrases.time(behind), CURE));
        } else if (watermark != Times.END && watermark > Times.plus(now, FAR_AHEAD_NANOS)) {
            String cause = leap == null || leap.from() == Times.START
                    ? ""
                    : " Its row %d jumped from %s to %s."
                            .formatted(leap.row(), Phrases.time(leap.from()), Phrases.time(leap.to()));
            findings.add(
                    TIME_JUMP,
                    lane.input.name,
                    true,
                    "The watermark of %s is at %s, %s in the future, so rows of the present would be late.%s%s"
                            .formatted(who, Phrases.time(watermark), Phrases.between(now, watermark), cause, CURE));
        }
    }

    /** After a real gap, such as a night, a straggler is near the gap's end. After a false one, rows are near its start. */
    private static boolean isLeftBehind(long time, Progress.Leap leap) {
        return leap.from() == Times.START
                ? time < Times.minus(leap.to(), FAR_AHEAD_NANOS)
                : time < leap.from() / 2 + leap.to() / 2;
    }
}
