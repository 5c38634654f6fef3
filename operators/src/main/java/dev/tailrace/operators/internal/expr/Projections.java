package dev.tailrace.operators.internal.expr;

import dev.tailrace.core.internal.row.Rows;
import dev.tailrace.core.internal.specialize.Specializer;
import dev.tailrace.core.internal.words.Layout;
import dev.tailrace.core.row.Field;
import dev.tailrace.core.row.Schema;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.List;

/** Builds projections. */
public final class Projections {
    private Projections() {}

    /** Writes value i to column i, which has the value's type or the nullable form of it. */
    public static Projection of(List<Bound> values, Schema output) {
        if (values.size() != output.fields().size()) {
            throw new IllegalArgumentException("%d values cannot fill %s.".formatted(values.size(), output));
        }
        Layout layout = Rows.layout(output);
        List<Projection> steps = new ArrayList<>();
        for (Field field : output.fields()) {
            Bound value = values.get(field.index());
            if (!Types.nullableIf(field.type().isNullable(), value.type()).equals(field.type())) {
                throw new IllegalArgumentException(
                        "%s is %s and cannot fill '%s'.".formatted(value.text(), value.type(), field));
            }
            steps.add(specialize(ProjectionStep.class, value, layout.cell(field.index())));
        }
        return steps.isEmpty()
                ? (input, registers, row) -> {}
                : Eight.join(MethodHandles.lookup(), Projection.class, ProjectionGroup.class, steps);
    }

    private static Projection specialize(Class<? extends Projection> template, Object... arguments) {
        return Specializer.instance(MethodHandles.lookup(), Projection.class, template, arguments);
    }
}
