package dev.tailrace.operators.internal.steps;

import dev.tailrace.core.internal.plan.Operator;
import dev.tailrace.core.internal.plan.OperatorContext;
import dev.tailrace.core.internal.plan.OperatorSpec;
import dev.tailrace.core.internal.specialize.Specializer;
import java.lang.invoke.MethodHandles;
import org.jspecify.annotations.Nullable;

/**
 * Clones an operator for its spec.
 *
 * <p>Each operator is a template whose constructor takes its spec and its context. A clone has the spec, a record, as
 * its constant, so the JIT folds the expressions, cells and sizes in it. The original reads the same spec from a field.
 */
public final class Templates {
    private final MethodHandles.Lookup lookup;
    private final Class<? extends Operator> template;
    private Specializer.@Nullable Factory<Operator> factory;

    /** For one spec, since the clone is made for the spec that first asks. */
    public Templates(MethodHandles.Lookup inItsPackage, Class<? extends Operator> template) {
        this.lookup = inItsPackage;
        this.template = template;
    }

    Templates(Class<? extends Operator> template) {
        this(MethodHandles.lookup(), template);
    }

    public synchronized Operator create(OperatorSpec spec, OperatorContext context) {
        if (factory == null) {
            factory = Specializer.factory(lookup, Operator.class, template, spec);
        }
        return factory.create(spec, context);
    }
}
