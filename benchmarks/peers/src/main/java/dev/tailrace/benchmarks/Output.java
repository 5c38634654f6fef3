package dev.tailrace.benchmarks;

/** A result on its way to a peer's sink. Its kinds are public, with public fields, so that Flink takes them for POJOs. */
public abstract class Output {
    abstract void deliverTo(Results results);
}
