package dev.tailrace.operators.internal.scalar;

import dev.tailrace.core.internal.specialize.Specializer;
import dev.tailrace.core.row.DataType;
import dev.tailrace.operators.internal.expr.Bound;
import dev.tailrace.operators.internal.expr.Call;
import dev.tailrace.operators.internal.expr.Evaluator;
import dev.tailrace.operators.internal.expr.Notation;
import dev.tailrace.operators.internal.expr.Term;
import dev.tailrace.operators.internal.expr.Trees;
import dev.tailrace.operators.internal.expr.Types;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.List;

/** The expressions that pick one of several values, and evaluate no other. */
public final class Conditionals {
    private Conditionals() {}

    /** CASE, from pairs of a condition and its value, followed by the value for when none holds. */
    public static Term cases(List<Term> parts) {
        return new Term(
                new Notation(Conditionals::writeCases, false), Conditionals::bindCases, parts, parts.size() / 2);
    }

    public static Term nullIf(Term value, Term other) {
        // The value is evaluated twice. With the comparison as a third operand, the size limit knows that.
        Term equal = new Term(Notation.infix("="), Comparison.EQUAL::bind, List.of(value, other));
        return new Term(
                new Notation(texts -> "null_if(%s, %s)".formatted(texts.get(0), texts.get(1)), false),
                call -> {
                    Bound kept = orNullable(call, call.operand(0));
                    return call.result(kept.type(), choice(call.operand(2), Literals::evaluateNull, kept.evaluator()));
                },
                List.of(value, other, equal));
    }

    public static Bound coalesce(Call call) {
        DataType type = CommonType.of(call);
        List<Bound> values = call.operands().stream()
                .map(operand -> CommonType.convert(call, operand, type))
                .toList();
        Bound first = Trees.balanced(values, (left, right) -> fallback(call, left, right));
        return call.result(Types.nullableIf(first.type().isNullable(), type), first.evaluator());
    }

    /** The same value under a nullable type, whose evaluator has to say that it is not NULL. */
    static Bound orNullable(Call call, Bound value) {
        return value.type().isNullable()
                ? value
                : call.on(value).unary(value.type().nullable(), (word, registers) -> word);
    }

    private static Bound fallback(Call call, Bound first, Bound second) {
        if (!first.type().isNullable()) {
            return first;
        }
        return call.result(
                second.type(),
                Specializer.instance(
                        MethodHandles.lookup(),
                        Evaluator.class,
                        Fallback.class,
                        first.evaluator(),
                        second.evaluator()));
    }

    private static Bound bindCases(Call call) {
        List<Bound> conditions = new ArrayList<>();
        List<Bound> values = new ArrayList<>();
        int last = call.operands().size() - 1;
        for (int i = 0; i < last; i += 2) {
            conditions.add(call.operand(i));
            values.add(call.operand(i + 1));
        }
        values.add(call.operand(last));
        Logic.requireConditions(new Call(call.text(), conditions, call.input()));
        Call results = new Call(call.text(), values, call.input());
        DataType type = Types.nullableIf(results.anyNullable(), CommonType.of(results));

        Evaluator chosen = branch(call, call.operand(last), type);
        for (int i = conditions.size() - 1; i >= 0; i--) {
            chosen = choice(conditions.get(i), branch(call, values.get(i), type), chosen);
        }
        return call.result(type, chosen);
    }

    private static Evaluator branch(Call call, Bound value, DataType type) {
        Bound converted = CommonType.convert(call, value, type.notNull());
        return (type.isNullable() ? orNullable(call, converted) : converted).evaluator();
    }

    private static Evaluator choice(Bound condition, Evaluator ifTrue, Evaluator otherwise) {
        return Specializer.instance(
                MethodHandles.lookup(), Evaluator.class, Choice.class, condition.evaluator(), ifTrue, otherwise);
    }

    private static String writeCases(List<String> parts) {
        StringBuilder text = new StringBuilder("case");
        for (int i = 0; i < parts.size() - 1; i += 2) {
            text.append(" when ").append(parts.get(i)).append(" then ").append(parts.get(i + 1));
        }
        return text + " else " + parts.get(parts.size() - 1) + " end";
    }
}
