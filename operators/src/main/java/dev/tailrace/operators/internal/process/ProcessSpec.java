package dev.tailrace.operators.internal.process;

import dev.tailrace.core.internal.plan.KeySelector;
import dev.tailrace.core.internal.plan.Operator;
import dev.tailrace.core.internal.plan.OperatorContext;
import dev.tailrace.core.internal.plan.OperatorSpec;
import dev.tailrace.core.internal.plan.Shape;
import dev.tailrace.core.internal.time.Durations;
import dev.tailrace.core.row.Schema;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs a user's handlers for each key. Its ports are the main result, the side outputs and, in event-time order, the
 * late rows of each input.
 *
 * @param <C> the context that handlers are given
 * @param owner what its handles of state and outputs carry, to tell them from another processor's
 * @param inputs at least one, with keys of the same types
 * @param results the main result, then the side outputs
 * @param states in the order of their handles
 * @param onEventTimer null if it has no such timers
 * @param onProcessingTimer likewise
 * @param ordered whether rows wait for the watermark
 * @param timeToLive null if keys never expire
 * @param readsClock whether handlers may read processing time even if nothing else needs it
 * @param contexts makes the public face of a running operator
 */
public record ProcessSpec<C>(
        Object owner,
        List<InputSpec<C>> inputs,
        List<Schema> results,
        List<StateSpec> states,
        @Nullable TimerSpec<C> onEventTimer,
        @Nullable TimerSpec<C> onProcessingTimer,
        boolean ordered,
        @Nullable Duration timeToLive,
        boolean readsClock,
        Function<Call, C> contexts)
        implements OperatorSpec {
    /** A call notes the states that it has used in the bits of one word. */
    public static final int MAX_STATES = Long.SIZE;

    /** Whether it has event time, which takes every input to have it. */
    boolean timed() {
        return inputs.stream().allMatch(input -> input.shape().timed());
    }

    @Override
    public String kind() {
        return "processor";
    }

    @Override
    public String describe() {
        List<String> kept =
                new ArrayList<>(states.stream().map(StateSpec::toString).toList());
        kept.addAll(timerKinds());
        return "handlers by %s in %s order, with %s"
                .formatted(
                        inputs.get(0).key().schema().names(),
                        ordered ? "event-time" : "log",
                        kept.isEmpty() ? "no state" : String.join(", ", kept) + "; " + bound());
    }

    /** A line for each part, sorted, so that the order of declaration does not matter. */
    @Override
    public boolean hasUnboundedState() {
        return timeToLive == null && !(states.isEmpty() && timerKinds().isEmpty());
    }

    @Override
    public String stateLayout() {
        List<String> parts =
                new ArrayList<>(states.stream().map(StateSpec::layout).sorted().toList());
        parts.add(0, "processor, layout 1, by " + inputs.get(0).keyTypes());
        parts.addAll(timerKinds());
        if (timeToLive != null) {
            parts.add(expiryLayout());
        }
        for (int i = 0; ordered && i < inputs.size(); i++) {
            parts.add("waiting rows of input %s: %s"
                    .formatted(i + 1, inputs.get(i).shape().schema()));
        }
        return String.join("\n", parts);
    }

    /** A new part starts empty. That would not do for a time to live, as the old keys would never expire. */
    @Override
    public boolean restores(String savedLayout) {
        List<String> saved = savedLayout.lines().toList();
        return stateLayout().lines().toList().containsAll(saved)
                && (timeToLive == null || saved.contains(expiryLayout()));
    }

    @Override
    public List<Shape> outputs() {
        List<Shape> taken = inputs.stream().map(InputSpec::shape).toList();
        // A timer's rows may have any time, however coarse the inputs' are.
        boolean anyTime = timed() && !timerKinds().isEmpty();
        Stream<Shape> emitted = results.stream()
                .map(schema -> Shape.from(taken, schema))
                .map(shape -> anyTime ? shape.withTimeUnit(1) : shape);
        return Stream.concat(emitted, ordered ? taken.stream() : Stream.empty()).toList();
    }

    @Override
    public List<KeySelector> keys() {
        return inputs.stream().map(InputSpec::key).toList();
    }

    /** That of the first input; the others' follow it. */
    @Override
    public int latePort() {
        return ordered ? results.size() : -1;
    }

    /** A handler could not undo an update without the old value. */
    @Override
    public boolean needsUpdateBefore(boolean outputNeeds) {
        return true;
    }

    @Override
    public boolean usesClock() {
        return readsClock || onProcessingTimer != null || (timeToLive != null && !timed());
    }

    @Override
    public Operator create(OperatorContext context) {
        return new ProcessOperator(this, context);
    }

    private List<String> timerKinds() {
        List<String> kinds = new ArrayList<>();
        if (onEventTimer != null) {
            kinds.add("event timers");
        }
        if (onProcessingTimer != null) {
            kinds.add("processing timers");
        }
        return kinds;
    }

    private String bound() {
        if (timeToLive == null) {
            return "its state has no bound: only its handlers free it";
        }
        boolean grows = states.stream().anyMatch(state -> state.kind() != StateSpec.Kind.VALUE);
        return "a key is forgotten %s of %s after its latest row%s"
                .formatted(
                        Durations.format(timeToLive),
                        expiryClock(),
                        grows ? ", but the lists and maps of a busy key have no bound" : "");
    }

    private String expiryLayout() {
        return "expiry in " + expiryClock();
    }

    private String expiryClock() {
        return timed() ? "event time" : "processing time";
    }
}
