package dev.tailrace.core.internal.runtime;

import dev.tailrace.core.internal.control.Control;
import dev.tailrace.core.internal.control.Scheduler;
import dev.tailrace.core.internal.control.Task;
import dev.tailrace.core.internal.input.Feed;
import dev.tailrace.core.internal.input.Input;
import dev.tailrace.core.internal.input.InputLog;
import dev.tailrace.core.internal.input.PublisherFeed;
import dev.tailrace.core.internal.input.Sequencer;
import dev.tailrace.core.internal.input.SourceFeed;
import dev.tailrace.core.internal.plan.Node;
import dev.tailrace.core.internal.plan.Plan;
import dev.tailrace.core.internal.plan.Port;
import dev.tailrace.core.internal.plan.Receiver;
import dev.tailrace.core.internal.recovery.JobParts;
import dev.tailrace.core.internal.recovery.Startable;
import dev.tailrace.core.internal.settings.JobSettings;
import dev.tailrace.core.internal.stage.Guards;
import dev.tailrace.core.internal.stage.Line;
import dev.tailrace.core.internal.stage.Stage;
import dev.tailrace.core.internal.watch.LatencyLog;
import dev.tailrace.core.internal.watch.Watch;
import dev.tailrace.core.io.Source;
import dev.tailrace.core.job.Idling;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The parts of one job, built from its plan, and the steps that set them going. */
final class Assembly implements Startable {
    final Plan plan;
    final Control control;
    final Scheduler scheduler;
    final Line line;
    final InputLog log;
    final Crew crew;
    final Sequencer sequencer;
    final Watch watch;

    @Nullable
    LatencyLog latencyLog;

    /** By input, then by publisher. */
    private final Map<String, Map<String, PublisherFeed>> publishers = new LinkedHashMap<>();

    private final List<SourceFeed> sources = new ArrayList<>();
    /** The stages that have a thread of their own, which closes them. */
    private final Set<Stage> running = new HashSet<>();

    Assembly(Plan plan, Control control, Scheduler scheduler, Guards guards) {
        this(plan, control, scheduler, guards, stream -> List.of());
    }

    Assembly(Plan plan, Control control, Scheduler scheduler, Guards guards, Function<Port, List<Receiver>> beyond) {
        this.plan = plan;
        this.control = control;
        this.scheduler = scheduler;
        JobSettings options = plan.options();
        crew = new Crew(control, scheduler);
        line = new Line(plan, control, scheduler, guards, beyond);
        log = new InputLog(line.first(), control, options.badRecordHandler().orElse(null));
        List<Feed> feeds = new ArrayList<>();
        for (Node.Input node : plan.inputs()) {
            Input input = log.addInput(plan.nameOf(node), node, plan.wantsUpdateBefore(node));
            Source source = options.sources().get(input.name);
            if (source != null) {
                SourceFeed feed = new SourceFeed(input, source, log, options, control, scheduler);
                sources.add(feed);
                feeds.add(feed);
            }
            Map<String, PublisherFeed> named = new LinkedHashMap<>();
            plan.publishers(node).forEach(name -> named.put(name, new PublisherFeed(input, name, log)));
            publishers.put(input.name, named);
            feeds.addAll(named.values());
        }
        watch = new Watch(plan, control, line, log.inputs(), feeds, scheduler);
        sequencer = new Sequencer(plan, line.first(), log, feeds, control, scheduler, watch);
    }

    @Override
    public JobParts parts() {
        return new JobParts(plan, control, line, log);
    }

    @Override
    public void openSources() {
        sources.forEach(SourceFeed::open);
    }

    @Override
    public void openStages() {
        line.stages().forEach(Stage::open);
        line.tasks().forEach((stage, task) -> {
            crew.spawn(task, plan.idling());
            running.add(stage);
        });
    }

    @Override
    public void spawn(Task task) {
        crew.spawn(task, Idling.BACK_OFF);
    }

    @Override
    public void await(BooleanSupplier condition) {
        crew.pauseUntil(() -> control.hasFailed() || condition.getAsBoolean(), Long.MAX_VALUE);
        control.abortIfFailed();
    }

    @Override
    public void abandon() {
        sources.forEach(SourceFeed::closeSource);
        line.stages().stream().filter(stage -> !running.contains(stage)).forEach(Stage::close);
        crew.leave();
        crew.windUp();
    }

    /** The last step of a start: the sources' splits enter the log, and a threaded job gets its sequencer. */
    void launch() {

        Path logFile = plan.options().latencyLog().orElse(null);
        if (logFile != null) {
            latencyLog = new LatencyLog(watch, logFile);
            spawn(latencyLog);
        }
        launchSources();
        watch.look();
        if (!plan.options().isInline()) {

            crew.spawn(sequencer, plan.idling());
            crew.leave();
        }
    }

    void launchSources() {
        sources.forEach(SourceFeed::declareSplits);
        sources.stream().map(SourceFeed::thread).filter(Objects::nonNull).forEach(crew::spawnSource);
    }

    PublisherFeed publisher(String input, @Nullable String name) {
        Map<String, PublisherFeed> named = publishers.get(input);
        if (named == null || named.isEmpty()) {
            throw new IllegalArgumentException(
                    named != null
                            ? "Input '%s' is fed by a source or a replay, so it has no publisher.".formatted(input)
                            : "There is no input '%s'. The inputs are %s.".formatted(input, publishers.keySet()));
        }
        PublisherFeed feed =
                name == null && named.size() == 1 ? named.values().iterator().next() : named.get(name);
        if (feed == null) {
            throw new IllegalArgumentException(
                    "The publishers of input '%s' are %s. Ask for one by name, or declare it with publishers(...) in the options."
                            .formatted(input, named.keySet()));
        }
        return feed;
    }
}
