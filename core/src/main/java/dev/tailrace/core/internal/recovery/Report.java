package dev.tailrace.core.internal.recovery;

import dev.tailrace.core.internal.plan.Node;
import dev.tailrace.core.internal.plan.Plan;
import dev.tailrace.core.job.Recovery;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What a start has found so far. It is handed to the user once the start is over, and does not change after that. */
public final class Report implements Recovery {
    final List<String> kept = new ArrayList<>();
    final List<String> added = new ArrayList<>();
    final List<String> removed = new ArrayList<>();
    /** With what has changed about each. */
    final Map<String, String> incompatible = new LinkedHashMap<>();

    long checkpoint;
    long replayedEntries;

    private final List<String> warnings = new ArrayList<>();
    private final Consumer<String> log;

    /** Warnings also go to {@code log} as they come. */
    public Report(Consumer<String> log) {
        this.log = log;
    }

    void warn(String warning) {
        if (!warnings.contains(warning)) {
            warnings.add(warning);
            log.accept(warning);
        }
    }

    /** Sorts the state of a checkpoint and of a plan by what would become of it. */
    void compare(Manifest manifest, Plan plan) {
        checkpoint = manifest.id();
        List.of(kept, added, removed).forEach(List::clear);
        incompatible.clear();
        Map<String, String> saved = layouts(manifest);
        Map<String, String> wanted = layouts(plan);
        wanted.forEach((name, layout) -> {
            String old = saved.remove(name);
            if (old == null) {
                added.add(name);
            } else if (old.equals(layout)
                    || restores(plan, name, old)
                    || (plan.options().replay().isPresent() && old.startsWith("input"))) {
                kept.add(name);
            } else {
                incompatible.put(name, "it was [%s] and is now [%s]".formatted(old, layout));
            }
        });
        removed.addAll(saved.keySet());
    }

    private static boolean restores(Plan plan, String name, String savedLayout) {
        return plan.steps().stream()
                .anyMatch(node ->
                        plan.nameOf(node).equals(name) && plan.spec(node).restores(savedLayout));
    }

    static String publisherName(String input, String publisher) {
        return input + "/" + publisher;
    }

    private static Map<String, String> layouts(Manifest manifest) {
        Map<String, String> layouts = new LinkedHashMap<>();
        for (Manifest.InputState input : manifest.inputs()) {
            addInput(
                    layouts,
                    input.name(),
                    input.hasSource() ? null : input.lanes().keySet());
        }
        manifest.steps().stream()
                .filter(step -> !step.layout().isEmpty())
                .forEach(step -> layouts.put(step.name(), step.layout()));
        return layouts;
    }

    private static Map<String, String> layouts(Plan plan) {
        Map<String, String> layouts = new LinkedHashMap<>();
        for (Node.Input input : plan.inputs()) {
            List<String> publishers = plan.publishers(input);
            addInput(layouts, plan.nameOf(input), publishers.isEmpty() ? null : publishers);
        }
        for (Node node : plan.steps()) {
            if (!plan.spec(node).stateLayout().isEmpty()) {
                layouts.put(plan.nameOf(node), plan.spec(node).stateLayout());
            }
        }
        return layouts;
    }

    private static void addInput(Map<String, String> layouts, String input, @Nullable Collection<String> publishers) {
        layouts.put(input, publishers == null ? "input from a source" : "input from publishers");
        if (publishers != null) {
            publishers.forEach(publisher -> layouts.put(publisherName(input, publisher), "publisher"));
        }
    }

    @Override
    public OptionalLong checkpoint() {
        return checkpoint == 0 ? OptionalLong.empty() : OptionalLong.of(checkpoint);
    }

    @Override
    public long replayedEntries() {
        return replayedEntries;
    }

    @Override
    public List<String> kept() {
        return List.copyOf(kept);
    }

    @Override
    public List<String> added() {
        return List.copyOf(added);
    }

    @Override
    public List<String> removed() {
        return List.copyOf(removed);
    }

    @Override
    public List<String> incompatible() {
        return List.copyOf(incompatible.keySet());
    }

    @Override
    public List<String> warnings() {
        return List.copyOf(warnings);
    }

    @Override
    public String toString() {
        StringBuilder text = new StringBuilder(
                checkpoint == 0
                        ? "No checkpoint: the job starts afresh.\n"
                        : "Checkpoint %d, and %d entries of the journal after it.\n"
                                .formatted(checkpoint, replayedEntries));
        kept.forEach(name -> text.append("kept          ").append(name).append('\n'));
        added.forEach(name -> text.append("new           ").append(name).append('\n'));
        removed.forEach(name -> text.append("removed       ").append(name).append('\n'));
        incompatible.forEach((name, why) -> text.append("incompatible  %s: %s\n".formatted(name, why)));
        warnings.forEach(
                warning -> text.append("warning       ").append(warning).append('\n'));
        return text.toString();
    }
}
