package dev.tailrace.core.internal.recovery;

import static java.util.Objects.requireNonNull;

import dev.tailrace.core.internal.input.Input;
import dev.tailrace.core.internal.plan.Node;
import dev.tailrace.core.internal.plan.PlanText;
import dev.tailrace.core.internal.plan.Port;
import dev.tailrace.core.internal.plan.SinkSession;
import dev.tailrace.core.internal.stage.NodeState;
import dev.tailrace.core.internal.stage.StreamTime;
import dev.tailrace.core.internal.state.StateFailure;
import dev.tailrace.core.internal.state.Table;
import dev.tailrace.core.internal.storage.Storage;
import dev.tailrace.core.io.ResultNumber;
import java.io.IOException;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Puts the state of a checkpoint into a job that has not started. The job may have another parallelism or other steps. */
final class StateLoader {
    private final JobParts job;
    private final Manifest manifest;
    private final Set<String> kept;
    private final Map<String, Node> nodes = new HashMap<>();

    /** Only the state that is named in {@code kept} is loaded. */
    StateLoader(JobParts job, Manifest manifest, Collection<String> kept) {
        this.job = job;
        this.manifest = manifest;
        this.kept = Set.copyOf(kept);
        job.plan().steps().forEach(node -> nodes.put(job.plan().nameOf(node), node));
    }

    /** If it throws, the job holds part of the state and must be thrown away. */
    void load(Storage storage) throws IOException {
        CheckpointReader.readPages(storage, manifest, this::loadPage);
        Map<Port, StreamTime> times = new HashMap<>();
        for (Input input : job.log().inputs()) {
            manifest.inputs().stream()
                    .filter(saved -> saved.name().equals(input.name) && kept.contains(input.name))
                    .forEach(saved -> loadInput(input, saved));
            times.put(input.port, input.time());
        }
        boolean samePlan = manifest.plan().equals(PlanText.meaningOf(job.plan()));
        manifest.steps().forEach(saved -> loadStep(saved, samePlan));
        job.log().resumeClock(manifest.clock());
        job.line().resume(times, manifest.entry(), manifest.clock());
    }

    private void loadPage(int place, long[] page) {
        Manifest.TablePages saved = manifest.tables().get(place);
        if (!kept.contains(saved.step())) {
            return;
        }
        List<NodeState> stages = job.line().states(requireNonNull(nodes.get(saved.step())));
        Table.load(
                page,
                stages.stream().map(state -> state.tables.get(saved.table())).toArray(Table[]::new));
        try {
            stages.forEach(state -> state.memory.trim());
        } catch (StateFailure e) {
            throw new IllegalStateException("'%s' cannot be restored. %s".formatted(saved.step(), e.getMessage()), e);
        }
    }

    private void loadInput(Input input, Manifest.InputState saved) {
        boolean replays = job.plan().options().replay().isPresent();
        saved.lanes().forEach((name, numbers) -> {
            if (saved.hasSource() || replays || kept.contains(Report.publisherName(input.name, name))) {
                job.log().lane(input, name).restore(Manifest.array(numbers));
            }
        });
        input.restore(Manifest.array(saved.numbers()), Manifest.array(saved.position()));
    }

    private void loadStep(Manifest.StepState saved, boolean samePlan) {
        Node node = nodes.get(saved.name());
        if (node == null) {
            return;
        }
        SinkSession output = job.plan().session(node);
        if (output != null && saved.epoch() != 0) {
            output.resume(new ResultNumber(saved.epoch(), saved.sequence()));
            output.restoreOrigin(saved.origin());
        }
        // The name of a step with no state depends on its place, so it means the same step only in the same plan.
        if (saved.layout().isEmpty() ? samePlan : kept.contains(saved.name())) {
            List<NodeState> stages = job.line().states(node);
            for (NodeState state : stages) {
                state.restored = true;
                state.watermark = saved.watermark();
                state.outputWatermark = saved.outputWatermark();
            }
            stages.get(0).lateRows = saved.lateRows();
            stages.get(0).skippedRows = saved.skippedRows();
            stages.get(0).badRecords = saved.badRecords();
        }
    }
}
