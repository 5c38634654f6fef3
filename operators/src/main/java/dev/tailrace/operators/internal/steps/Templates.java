package dev.tailrace.operators.internal.steps;

import dev.tailrace.core.internal.plan.Operator;
import dev.tailrace.core.internal.plan.OperatorContext;
import dev.tailrace.core.internal.plan.OperatorSpec;
import dev.tailrace.core.internal.specialize.Specializer;
import java.lang.invoke.MethodHandles;
import org.jspecify.annotations.Nullable;

/**
 * Clones the operators of this package.
 *
 * <p>Each operator is a template whose constructor takes its spec and its context. A clone has the spec, a record, as
 * its constant, so the JIT folds the expressions, cells and sizes in it. The original reads the same spec from a field.
 */
final class Templates {
    private final Class<? extends Operator> template;
    private Specializer.@Nullable Factory<Operator> factory;

    /** For one spec, since the clone is made for the spec that first asks. */
    Templates(Class<? extends Operator> template) {
        this.template = template;
    }

    synchronized Operator create(OperatorSpec spec, OperatorContext context) {
        if (factory == null) {
            factory = Specializer.factory(MethodHandles.lookup(), Operator.class, template, spec);
        }
        return factory.create(spec, context);
    }
}
