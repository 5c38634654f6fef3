package dev.tailrace.operators.internal.expr;

import dev.tailrace.core.internal.specialize.Specializer;
import dev.tailrace.core.row.Row;
import java.lang.invoke.MethodHandles;
import org.jspecify.annotations.Nullable;

/** The template that runs up to eight projections in turn. */
final class ProjectionGroup implements Projection {
    @SuppressWarnings("unchecked")
    private static final @Nullable Eight<Projection> CONSTANT =
            Specializer.constant(MethodHandles.lookup(), Eight.class);

    private final Eight<Projection> members;

    ProjectionGroup(Eight<Projection> members) {
        this.members = members;
    }

    @Override
    public void write(Row input, Registers registers, Row output) {
        Eight<Projection> all = members();
        all.a().write(input, registers, output);
        if (all.b() != null) {
            all.b().write(input, registers, output);
        }
        if (all.c() != null) {
            all.c().write(input, registers, output);
        }
        if (all.d() != null) {
            all.d().write(input, registers, output);
        }
        if (all.e() != null) {
            all.e().write(input, registers, output);
        }
        if (all.f() != null) {
            all.f().write(input, registers, output);
        }
        if (all.g() != null) {
            all.g().write(input, registers, output);
        }
        if (all.h() != null) {
            all.h().write(input, registers, output);
        }
    }

    private Eight<Projection> members() {
        return CONSTANT != null ? CONSTANT : members;
    }
}
