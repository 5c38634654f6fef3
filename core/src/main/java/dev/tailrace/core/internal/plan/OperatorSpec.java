package dev.tailrace.core.internal.plan;

import java.util.List;

/** Describes an operator, and makes its instances. Immutable: every job of the pipeline shares it. */
public interface OperatorSpec {
    /** One word, which starts the operator's default name. */
    String kind();

    /**
     * What it does, for the plan. Checkpoints store this text, and a job that crashed is refused if it differs, so it must
     * change neither with the release nor with the locale: format numbers with {@code %s}.
     */
    String describe();

    /** One for each port. */
    List<Shape> outputs();

    Operator create(OperatorContext context);

    /** The key of each input, for an operator with keyed state; otherwise empty. */
    default List<KeySelector> keys() {
        return List.of();
    }

    /**
     * For an operator with tables: all that gives their words meaning, with a version of their layout. State is restored only
     * where this is unchanged, so the rules of {@link #describe} hold for it too.
     */
    default String stateLayout() {
        return "";
    }

    /** Whether it can go on from state that was saved under this layout. It must declare every table that was saved. */
    default boolean restores(String savedLayout) {
        return savedLayout.equals(stateLayout());
    }

    /** Whether its input must carry update-before rows, given whether its output must. */
    default boolean needsUpdateBefore(boolean outputNeeds) {
        return outputNeeds;
    }

    default boolean usesClock() {
        return false;
    }

    /** Whether it ever calls {@link OperatorContext#requestChangeEnd}. */
    default boolean awaitsChangeEnd() {
        return settlesAtChangeEnd();
    }

    /**
     * Whether it emits at the end of a change what the change's rows caused. Ticks, watermarks and the finish then reach it
     * after that, so that they neither show half a change nor overtake its results.
     */
    default boolean settlesAtChangeEnd() {
        return false;
    }

    /** Whether its state can grow for as long as the job runs, so that time does not free it. */
    default boolean hasUnboundedState() {
        return false;
    }

    /** Which rows it {@linkplain OperatorContext#countSkippedRow skips}, for a diagnosis. */
    default String skips() {
        return "withdrawals of rows that it does not hold";
    }

    /** Which port carries the rows that came too late for it, or -1. */
    default int latePort() {
        return -1;
    }

    /** Whether a threaded job starts a new stage at this operator. */
    default boolean startsStage() {
        return false;
    }
}
