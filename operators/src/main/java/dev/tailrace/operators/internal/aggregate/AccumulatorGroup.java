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
    public void add(long[] state, int at, Row row, Registers registers, Group group) {
        Eight<Accumulator> all = members();
        all.a().add(state, at, row, registers, group);
        if (all.b() != null) {
            all.b().add(state, at, row, registers, group);
        }
        if (all.c() != null) {
            all.c().add(state, at, row, registers, group);
        }
        if (all.d() != null) {
            all.d().add(state, at, row, registers, group);
        }
        if (all.e() != null) {
            all.e().add(state, at, row, registers, group);
        }
        if (all.f() != null) {
            all.f().add(state, at, row, registers, group);
        }
        if (all.g() != null) {
            all.g().add(state, at, row, registers, group);
        }
        if (all.h() != null) {
            all.h().add(state, at, row, registers, group);
        }
    }

    @Override
    public void retract(long[] state, int at, Row row, Registers registers, Group group) {
        Eight<Accumulator> all = members();
        all.a().retract(state, at, row, registers, group);
        if (all.b() != null) {
            all.b().retract(state, at, row, registers, group);
        }
        if (all.c() != null) {
            all.c().retract(state, at, row, registers, group);
        }
        if (all.d() != null) {
            all.d().retract(state, at, row, registers, group);
        }
        if (all.e() != null) {
            all.e().retract(state, at, row, registers, group);
        }
        if (all.f() != null) {
            all.f().retract(state, at, row, registers, group);
        }
        if (all.g() != null) {
            all.g().retract(state, at, row, registers, group);
        }
        if (all.h() != null) {
            all.h().retract(state, at, row, registers, group);
        }
    }

    @Override
    public void merge(
            long[] state, int at, long[] from, int fromAt, Registers registers, Group group, Group fromGroup) {
        Eight<Accumulator> all = members();
        all.a().merge(state, at, from, fromAt, registers, group, fromGroup);
        if (all.b() != null) {
            all.b().merge(state, at, from, fromAt, registers, group, fromGroup);
        }
        if (all.c() != null) {
            all.c().merge(state, at, from, fromAt, registers, group, fromGroup);
        }
        if (all.d() != null) {
            all.d().merge(state, at, from, fromAt, registers, group, fromGroup);
        }
        if (all.e() != null) {
            all.e().merge(state, at, from, fromAt, registers, group, fromGroup);
        }
        if (all.f() != null) {
            all.f().merge(state, at, from, fromAt, registers, group, fromGroup);
        }
        if (all.g() != null) {
            all.g().merge(state, at, from, fromAt, registers, group, fromGroup);
        }
        if (all.h() != null) {
            all.h().merge(state, at, from, fromAt, registers, group, fromGroup);
        }
    }

    @Override
    public void write(long[] state, int at, Registers registers, Group group, Row output) {
        Eight<Accumulator> all = members();
        all.a().write(state, at, registers, group, output);
        if (all.b() != null) {
            all.b().write(state, at, registers, group, output);
        }
        if (all.c() != null) {
            all.c().write(state, at, registers, group, output);
        }
        if (all.d() != null) {
            all.d().write(state, at, registers, group, output);
        }
        if (all.e() != null) {
            all.e().write(state, at, registers, group, output);
        }
        if (all.f() != null) {
            all.f().write(state, at, registers, group, output);
        }
        if (all.g() != null) {
            all.g().write(state, at, registers, group, output);
        }
        if (all.h() != null) {
            all.h().write(state, at, registers, group, output);
        }
    }

    @Override
    public void clear(long[] state, int at, Group group) {
        Eight<Accumulator> all = members();
        all.a().clear(state, at, group);
        if (all.b() != null) {
            all.b().clear(state, at, group);
        }
        if (all.c() != null) {
            all.c().clear(state, at, group);
        }
        if (all.d() != null) {
            all.d().clear(state, at, group);
        }
        if (all.e() != null) {
            all.e().clear(state, at, group);
        }
        if (all.f() != null) {
            all.f().clear(state, at, group);
        }
        if (all.g() != null) {
            all.g().clear(state, at, group);
        }
        if (all.h() != null) {
            all.h().clear(state, at, group);
        }
    }

    private Eight<Accumulator> members() {
        return CONSTANT != null ? CONSTANT : members;
    }
}
