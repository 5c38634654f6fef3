package dev.tailrace.core.internal.runtime;

import dev.tailrace.core.internal.control.Abort;
import dev.tailrace.core.internal.control.Control;
import dev.tailrace.core.internal.control.Scheduler;
import dev.tailrace.core.internal.input.Feed;
import dev.tailrace.core.internal.input.Input;
import dev.tailrace.core.internal.input.InputLog;
import dev.tailrace.core.internal.input.PublisherFeed;
import dev.tailrace.core.internal.input.Sequencer;
import dev.tailrace.core.internal.input.SourceFeed;
import dev.tailrace.core.internal.plan.Node;
import dev.tailrace.core.internal.plan.Plan;
import dev.tailrace.core.internal.stage.Line;
import dev.tailrace.core.internal.stage.Stage;
import dev.tailrace.core.io.Source;
import dev.tailrace.core.job.JobOptions;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The parts of one job, built from its plan and not yet running. */
final class Assembly {
    final Plan plan;
    final Control control;
    final Scheduler scheduler;
    final Line line;
    final Sequencer sequencer;
    final Map<String, Input> inputs = new LinkedHashMap<>();
    /** By input, then by publisher. */
    final Map<String, Map<String, PublisherFeed>> publishers = new LinkedHashMap<>();

    final List<SourceFeed> sources = new ArrayList<>();

    Assembly(Plan plan, Scheduler scheduler) {
        this.plan = plan;
        this.scheduler = scheduler;
        JobOptions options = plan.options();
        control = new Control(plan.name());
        line = new Line(plan, control, scheduler);
        InputLog log =
                new InputLog(line.first(), control, options.badRecordHandler().orElse(null));
        List<Feed> feeds = new ArrayList<>();
        for (Node.Input node : plan.inputs()) {
            Input input = new Input(plan.nameOf(node), node, line.first());
            inputs.put(input.name, input);
            Source source = options.sources().get(input.name);
            if (source != null) {
                SourceFeed feed = new SourceFeed(input, source, log, options, control, scheduler);
                sources.add(feed);
                feeds.add(feed);
            } else {
                Map<String, PublisherFeed> named = new LinkedHashMap<>();
                options.publishers()
                        .getOrDefault(input.name, List.of(input.name))
                        .forEach(name -> named.put(name, new PublisherFeed(input, name, log)));
                publishers.put(input.name, named);
                feeds.addAll(named.values());
            }
        }
        sequencer = new Sequencer(plan, line.first(), log, feeds, control);
    }

    /** Opens the sources and then the sinks, so that a missing input file leaves the output alone. */
    void open() {
        try {
            sources.forEach(SourceFeed::open);
            line.stages().forEach(Stage::open);
        } catch (Abort e) {
            closeUnstarted();
            throw control.failure();
        }
    }

    void closeUnstarted() {
        sources.forEach(SourceFeed::closeSource);
        line.stages().forEach(Stage::close);
    }

    PublisherFeed publisher(String input, @Nullable String name) {
        Map<String, PublisherFeed> named = publishers.get(input);
        if (named == null) {
            throw new IllegalArgumentException(
                    inputs.containsKey(input)
                            ? "Input '%s' is fed by a source, so it has no publisher.".formatted(input)
                            : "There is no input '%s'. The inputs are %s.".formatted(input, inputs.keySet()));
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
