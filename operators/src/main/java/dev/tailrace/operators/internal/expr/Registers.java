package dev.tailrace.operators.internal.expr;

import dev.tailrace.core.internal.words.WordBuffer;
import dev.tailrace.core.internal.words.Words;
import dev.tailrace.operators.internal.math.Calculator;
import java.util.IdentityHashMap;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/** The scratch space of one running operator. Confined to its thread. */
public final class Registers {
    /** Set by an evaluator of nullable type: whether its result is NULL. */
    public boolean isNull;
    /** Set by an evaluator of a decimal type over 18 digits: the high word of its result. */
    public long high;
    /** The home of every long text that an evaluator returns. */
    public final WordBuffer texts = Words.newBuffer();
    /** For arithmetic that does not fit two words on the way. */
    public final Calculator calculator = new Calculator();

    private final LongSupplier processingTime;
    private final IdentityHashMap<Supplier<?>, Object> owned = new IdentityHashMap<>(2);

    public Registers(LongSupplier processingTime) {
        this.processingTime = processingTime;
    }

    /** The time of the job's latest tick. */
    public long processingTime() {
        return processingTime.getAsLong();
    }

    /** Frees the texts of the row before. An operator calls it once for each row that it takes or makes. */
    public void reset() {
        Words.dropTail(texts);
    }

    /** Scratch space for one evaluator, which its {@code maker} both names and makes at the first call. */
    public <T> T own(Class<T> type, Supplier<T> maker) {
        return type.cast(owned.computeIfAbsent(maker, Supplier::get));
    }
}
