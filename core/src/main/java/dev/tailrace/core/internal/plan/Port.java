package dev.tailrace.core.internal.plan;

/**
 * One stream: an output of a node.
 *
 * @param node its producer
 * @param index which of the producer's outputs it is; 0 is the main one
 */
public record Port(Node node, int index) {
    public Shape shape() {
        return node.shapes().get(index);
    }
}
