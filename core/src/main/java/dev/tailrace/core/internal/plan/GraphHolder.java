package dev.tailrace.core.internal.plan;

/** Lets a public class hold a graph that only the engine can get at, through {@link Graphs}. */
public abstract class GraphHolder {
    final Graph held;

    protected GraphHolder(Graph graph) {
        held = graph;
    }
}
