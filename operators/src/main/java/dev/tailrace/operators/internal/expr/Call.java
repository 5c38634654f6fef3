package dev.tailrace.operators.internal.expr;

import dev.tailrace.core.internal.specialize.Specializer;
import dev.tailrace.core.row.DataType;
import dev.tailrace.core.row.Schema;
import java.lang.invoke.MethodHandles;
import java.util.List;
import java.util.function.Predicate;

/**
 * One operation that is being bound, after its operands were.
 *
 * <p>Most operations are a plain function under a clone of {@link Unary} or {@link Binary}, which evaluates the operands
 * and deals with NULL. The functions need no cloning: they call no evaluator, and the JIT trusts what a lambda captures.
 *
 * @param text how plans and errors show the operation
 */
public record Call(String text, List<Bound> operands, Schema input) {
    public Bound operand(int index) {
        return operands.get(index);
    }

    /** The same operation on other operands, such as converted ones. */
    public Call on(Bound... others) {
        return new Call(text, List.of(others), input);
    }

    public boolean anyNullable() {
        return operands.stream().anyMatch(operand -> operand.type().isNullable());
    }

    public Bound result(DataType type, Evaluator evaluator) {
        return new Bound(evaluator, type, text, operands.stream().anyMatch(Bound::usesClock));
    }

    /** Applies a function to the one operand. The result is NULL if that is. */
    public Bound unary(DataType type, UnaryFunction function) {
        DataType result = Types.nullableIf(anyNullable(), type);
        return result(
                result,
                Specializer.instance(
                        MethodHandles.lookup(), Evaluator.class, Unary.class, operand(0), result, function, text));
    }

    /** Applies a function to two operands of one word each. The result is NULL if either is. */
    public Bound binary(DataType type, WordFunction function) {
        return wideBinary(type, function);
    }

    /** Applies a function to two exact numbers of any width. The result is NULL if either is. */
    public Bound wideBinary(DataType type, WideFunction function) {
        return result(
                Types.nullableIf(anyNullable(), type),
                Specializer.instance(
                        MethodHandles.lookup(), Evaluator.class, Binary.class, operand(0), operand(1), function, text));
    }

    /** Refuses the operation unless every operand has an accepted type. */
    public void require(Predicate<DataType> accepted, String wanted, String cure) {
        for (Bound operand : operands) {
            if (!accepted.test(operand.type())) {
                throw refuse("it takes %s, but %s is %s. %s".formatted(wanted, operand.text(), operand.type(), cure));
            }
        }
    }

    public IllegalArgumentException refuse(String causeAndCure) {
        return new IllegalArgumentException("Cannot compute " + text + ": " + causeAndCure);
    }
}
