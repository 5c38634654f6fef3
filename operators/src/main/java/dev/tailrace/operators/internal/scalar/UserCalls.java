package dev.tailrace.operators.internal.scalar;

import dev.tailrace.core.internal.row.Rows;
import dev.tailrace.core.internal.specialize.Specializer;
import dev.tailrace.core.row.Field;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.RowBuilder;
import dev.tailrace.core.row.Schema;
import dev.tailrace.operators.internal.expr.Bound;
import dev.tailrace.operators.internal.expr.Call;
import dev.tailrace.operators.internal.expr.Evaluator;
import dev.tailrace.operators.internal.expr.Types;
import java.lang.invoke.MethodHandles;
import java.util.function.BiConsumer;
import java.util.function.Supplier;

/** A scalar function that a user wrote, over a row of arguments and a row of one result. */
public record UserCalls(Schema arguments, Schema result, BiConsumer<Row, RowBuilder> body) {
    /** The rows of one call in one running operator. */
    record Scratch(Row arguments, RowBuilder result) {}

    public Bound bind(Call call) {
        boolean nullable = false;
        for (Field wanted : arguments.fields()) {
            Bound given = call.operand(wanted.index());
            if (!given.type().notNull().equals(wanted.type().notNull())) {
                throw call.refuse("its argument '%s' is %s, but %s is %s. Cast it."
                        .formatted(wanted.name(), wanted.type(), given.text(), given.type()));
            }
            nullable |= given.type().isNullable() && !wanted.type().isNullable();
        }
        Supplier<Scratch> scratch = () -> new Scratch(Rows.blank(arguments), result.newRow());
        return call.result(
                Types.nullableIf(nullable, result.fields().get(0).type()),
                Specializer.instance(MethodHandles.lookup(), Evaluator.class, UserCall.class, this, call, scratch));
    }
}
