package dev.tailrace.operators.internal.aggregate;

import dev.tailrace.core.internal.specialize.Specializer;
import dev.tailrace.core.row.Row;
import dev.tailrace.operators.internal.expr.Eight;
import dev.tailrace.operators.internal.expr.Registers;
import java.lang.invoke.MethodHandles;
import org.jspecify.annotations.Nullable;

/** The template that runs up to eight accumulators in turn. */
final class AccumulatorGroup implements Accumulator {
    @SuppressWarnings("unchecked")
    private static final @Nullable Eight<Accumulator> CONSTANT =
            Specializer.constant(MethodHandles.lookup(), Eight.class);

    private final Eight<Accumulator> members;

    AccumulatorGroup(Eight<Accumulator> members) {
        this.members = members;
    }

    @Override
    public void open(long[] state, int at) {
        Eight<Accumulator> all = members();
        all.a().open(state, at);
        if (all.b() != null) {
            all.b().open(state, at);
        }
        if (all.c() != null) {
            all.c().open(state, at);
        }
        if (all.d() != null) {
            all.d().open(state, at);
        }
        if (all.e() != null) {
            all.e().open(state, at);
        }
        if (all.f() != null) {
            all.f().open(state, at);
        }
        if (all.g() != null) {
            all.g().open(state, at);
        }
        if (all.h() != null) {
            all.h().open(state, at);
        }
    }

    @Override
    public void add(long[] state, int at, Row row, Registers registers, KeptTexts kept) {
        Eight<Accumulator> all = members();
        all.a().add(state, at, row, registers, kept);
        if (all.b() != null) {
            all.b().add(state, at, row, registers, kept);
        }
        if (all.c() != null) {
            all.c().add(state, at, row, registers, kept);
        }
        if (all.d() != null) {
            all.d().add(state, at, row, registers, kept);
        }
        if (all.e() != null) {
            all.e().add(state, at, row, registers, kept);
        }
        if (all.f() != null) {
            all.f().add(state, at, row, registers, kept);
        }
        if (all.g() != null) {
            all.g().add(state, at, row, registers, kept);
        }
        if (all.h() != null) {
            all.h().add(state, at, row, registers, kept);
        }
    }

    @Override
    public void write(long[] state, int at, Registers registers, KeptTexts kept, Row output) {
        Eight<Accumulator> all = members();
        all.a().write(state, at, registers, kept, output);
        if (all.b() != null) {
            all.b().write(state, at, registers, kept, output);
        }
        if (all.c() != null) {
            all.c().write(state, at, registers, kept, output);
        }
        if (all.d() != null) {
            all.d().write(state, at, registers, kept, output);
        }
        if (all.e() != null) {
            all.e().write(state, at, registers, kept, output);
        }
        if (all.f() != null) {
            all.f().write(state, at, registers, kept, output);
        }
        if (all.g() != null) {
            all.g().write(state, at, registers, kept, output);
        }
        if (all.h() != null) {
            all.h().write(state, at, registers, kept, output);
        }
    }

    private Eight<Accumulator> members() {
        return CONSTANT != null ? CONSTANT : members;
    }
}
