package dev.tailrace.core.internal.watch;

import static dev.tailrace.core.job.Diagnosis.Topic.BOTTLENECK;
import static dev.tailrace.core.job.Diagnosis.Topic.NEXT_RESULT;
import static dev.tailrace.core.job.Diagnosis.Topic.WATERMARK;

import dev.tailrace.core.internal.input.Input;
import dev.tailrace.core.internal.input.Lane;
import dev.tailrace.core.internal.plan.Node;
import dev.tailrace.core.internal.plan.Plan;
import dev.tailrace.core.internal.stage.NodeCounters;
import dev.tailrace.core.internal.stage.WatermarkMerger;
import dev.tailrace.core.internal.state.Timers;
import dev.tailrace.core.internal.time.Times;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Function;

/** Says who holds each watermark, and what waits for it. */
final class Waits {
    /** A watermark that stands still for this long, while something waits for it, is a problem. */
    private static final long STALL_NANOS = Duration.ofSeconds(5).toNanos();

    private static final long JUST_NOW_NANOS = Duration.ofSeconds(1).toNanos();

    private final Findings findings;
    private final Watch job;
    private final Plan plan;

    /** The inputs that hold up a timer, or another input. */
    private final Set<Input> awaited = new HashSet<>();

    Waits(Findings findings) {
        this.findings = findings;
        this.job = findings.job;
        this.plan = findings.plan;
    }

    void find() {
        plan.steps().forEach(this::describeTimers);
        for (Input input : job.inputs) {
            if (input.port.shape().timed()) {
                describeWatermark(input);
            }
        }
    }

    private void describeTimers(Node node) {
        String name = plan.nameOf(node);
        long watermark = findings.of(node).watermark();
        Optional<Input> holder = holderOf(node);
        if (node.inputs().stream().anyMatch(port -> findings.of(port.node()).watermark() > watermark)
                && node.inputs().size() > 1) {
            holder.ifPresent(awaited::add);
        }
        earliest(node, counters -> counters.dueByWatermark).ifPresent(due -> {
            holder.ifPresent(awaited::add);
            String where = watermark == Times.START
                    ? "which has not begun"
                    : watermark >= due
                            ? "which has only just reached that time"
                            : "which is at %s, %s short"
                                    .formatted(Phrases.time(watermark), Phrases.between(watermark, due));
            String who = holder.map(input -> whoHolds(input, due)).orElse("");
            findings.add(
                    NEXT_RESULT,
                    name,
                    false,
                    due == Times.END
                            ? "'%s' waits for the end of the input. Call finish(), or give it an early trigger."
                                    .formatted(name)
                            : "The next window or timer of '%s' is due at %s. It waits for the watermark, %s%s."
                                    .formatted(name, Phrases.time(due), where, who));
        });
        earliest(node, counters -> counters.dueByClock).stream()
                .filter(due -> due != Times.END)
                .forEach(due -> findings.add(
                        NEXT_RESULT,
                        name,
                        false,
                        "The next window or timer of '%s' is due at %s by the clock.%s"
                                .formatted(
                                        name,
                                        Phrases.time(due),
                                        plan.options().isInline()
                                                ? " An inline job sees the clock only in publish() and poll()."
                                                : "")));
    }

    private String whoHolds(Input input, long due) {
        // From the same reading as the step's watermark, or a busy input would always seem to be ahead.
        if (findings.metrics.operator(input.name).watermark() > due) {
            return ". Input '%s' is past that time already, so the wait is inside the job".formatted(input.name);
        }
        return ", and is held by "
                + input.watermarkHolder().map(lane -> Phrases.lane(plan, lane)).orElse("input '" + input.name + "'");
    }

    private OptionalLong earliest(Node node, Function<NodeCounters, List<Timers>> kind) {
        return job.line.counters(node).stream()
                .flatMap(stage -> kind.apply(stage).stream())
                .filter(timers -> timers.count() > 0)
                .mapToLong(Timers::earliest)
                .min();
    }

    /** Follows the least watermark upstream. */
    private Optional<Input> holderOf(Node node) {
        if (node instanceof Node.Input input) {
            return Optional.of(job.inputs.get(plan.inputs().indexOf(input)));
        }
        int holder = job.line.counters(node).get(0).holder.getAsInt();
        return holder == WatermarkMerger.NOBODY
                ? Optional.empty()
                : holderOf(node.inputs().get(holder).node());
    }

    private void describeWatermark(Input input) {
        long watermark = findings.metrics.operator(input.name).watermark();
        String text = watermark == Times.END
                ? "Input '%s' has ended.".formatted(input.name)
                : watermark == Times.START
                        ? "Input '%s' has no watermark yet.".formatted(input.name)
                        : "The watermark of input '%s' is at %s.".formatted(input.name, Phrases.time(watermark));
        Lane holder = input.watermarkHolder().orElse(null);
        if (holder == null) {
            boolean idle = watermark != Times.END && input.lanes.stream().anyMatch(Lane::isIdle);
            findings.add(
                    WATERMARK,
                    input.name,
                    false,
                    text
                            + (idle
                                    ? " It is idle, so it holds no other input back, and its own time stands still."
                                    : ""));
            return;
        }
        Lane leader = input.lanes.stream()
                .max(Comparator.comparingLong(lane -> lane.progress.watermark()))
                .orElseThrow();
        long lead = leader.progress.watermark();
        boolean lags = lead > holder.progress.watermark();
        long still = job.stillFor(holder.progress.lastWatermark);
        boolean stalled = still >= STALL_NANOS || holder.progress.watermark() == Times.START;
        boolean problem = stalled && (lags || awaited.contains(input));
        if (stalled && isUnread(holder)) {
            text += " The job has taken nothing from %s since %s, because the job itself is held up."
                    .formatted(Phrases.lane(plan, holder), ago(job.stillFor(holder.progress.lastRow)));
            findings.add(WATERMARK, input.name, problem && !findings.hasProblem(BOTTLENECK), text);
            return;
        }
        text += " It is held by %s, %s.".formatted(Phrases.lane(plan, holder), activity(holder, still));
        if (lags && lead != Times.END) {
            text += " '%s' has reached %s.".formatted(leader.name, Phrases.time(lead));
        }
        if (problem) {
            text +=
                    " Send a heartbeat or a watermark, or let time pass without it by EventTime.idleAfter or followClock.";
        }
        findings.add(WATERMARK, input.name, problem, text);
    }

    /** Back-pressure stops a lane's rows too, and must not be mistaken for its silence. */
    private boolean isUnread(Lane lane) {
        Input input = lane.input;
        boolean isSplit = plan.options().sources().containsKey(input.name);
        // The splits of a source are read together, so one that is quiet while others move is silent.
        if (!(isSplit ? input.lanes : List.of(lane))
                .stream().allMatch(each -> job.stillFor(each.progress.lastRow) >= STALL_NANOS)) {
            return false;
        }
        String writer = isSplit ? "source " + input.name : "publisher " + input.name + "/" + lane.name;
        return findings.metrics.rings().stream()
                .filter(ring -> ring.from().equals(writer))
                .findFirst()
                .map(ring -> ring.usedSlots() > 0)
                .orElse(isSplit && findings.hasProblem(BOTTLENECK));
    }

    private String activity(Lane lane, long still) {
        long silent = job.stillFor(lane.progress.lastRow);
        if (lane.rows.get() == 0) {
            return "which has sent no row since it began, " + ago(silent);
        }
        if (still < STALL_NANOS && lane.progress.watermark() != Times.START) {
            // The looks that time a change are too far apart for anything finer.
            return still < JUST_NOW_NANOS ? "which has just moved it" : "which last moved it " + ago(still);
        }
        return silent >= STALL_NANOS
                ? "which has been silent since " + ago(silent)
                : "whose rows have not moved it since " + ago(still);
    }

    private String ago(long nanos) {
        return "%s ago, at %s"
                .formatted(
                        Phrases.span(nanos), Phrases.time(Times.floor(Times.minus(job.now(), nanos), 1_000_000_000)));
    }
}
