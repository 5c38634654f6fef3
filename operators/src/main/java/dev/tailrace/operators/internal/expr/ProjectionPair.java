package dev.tailrace.operators.internal.expr;

import dev.tailrace.core.row.Row;

/** The template that runs two projections. */
final class ProjectionPair implements Projection {
    private final Projection first;
    private final Projection second;

    ProjectionPair(Projection first, Projection second) {
        this.first = first;
        this.second = second;
    }

    @Override
    public void write(Row input, Registers registers, Row output) {
        first.write(input, registers, output);
        second.write(input, registers, output);
    }
}
