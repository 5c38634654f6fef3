package dev.tailrace.operators.internal.process;

/**
 * What a user's handle on a state or a side output holds.
 *
 * @param owner the token of the processor that declared it
 * @param index its place among that processor's states, or its port
 * @param name its kind and name, for messages
 */
public record Slot(Object owner, int index, String name) {}
