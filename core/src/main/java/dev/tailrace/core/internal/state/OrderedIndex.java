package dev.tailrace.core.internal.state;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Handles in the order of a pair of longs: a B+ tree whose nodes are pooled.
 *
 * <p>A node is freed when it empties and is never merged with a neighbour. Time series add at one end and remove at the
 * other, so merging would be work for nothing.
 */
final class OrderedIndex {
    private static final int FANOUT = 32;

    /** Entry 0 of a branch has no lower bound, whatever its pair says. Only the root can be empty. */
    private static final class Node {
        final long[] pairs = new long[2 * FANOUT];
        /** Handles in a leaf; the numbers of the children in a branch. */
        final int[] values = new int[FANOUT];

        final int number;
        int size;

        @Nullable
        Node previous;

        @Nullable
        Node next;

        Node(int number) {
            this.number = number;
        }

        /** How many entries, counting the first {@code from} without a look, are at or before the pair. */
        int countUpTo(int from, long major, long minor) {
            // Timers and time series mostly add after the last pair.
            if (size == 0
                    || pairs[2 * size - 2] < major
                    || (pairs[2 * size - 2] == major && pairs[2 * size - 1] <= minor)) {
                return size;
            }
            int low = from;
            int high = size;
            while (low < high) {
                int middle = (low + high) >>> 1;
                long found = pairs[2 * middle];
                if (found < major || (found == major && pairs[2 * middle + 1] <= minor)) {
                    low = middle + 1;
                } else {
                    high = middle;
                }
            }
            return low;
        }

        void insert(int at, long major, long minor, int value) {
            move(at, this, at + 1, size++ - at);
            pairs[2 * at] = major;
            pairs[2 * at + 1] = minor;
            values[at] = value;
        }

        void delete(int at) {
            move(at + 1, this, at, --size - at);
        }

        void move(int from, Node target, int to, int count) {
            System.arraycopy(pairs, 2 * from, target.pairs, 2 * to, 2 * count);
            System.arraycopy(values, from, target.values, to, count);
        }
    }

    private final List<Node> nodes = new ArrayList<>();
    private final ArrayDeque<Node> free = new ArrayDeque<>();
    private Node root = newNode();
    private Node firstLeaf = root;
    /** The levels of branches above the leaves. */
    private int height;

    /** Pairs at the start of the first leaf that have been removed. Timers leave in order, and closing each gap would move the rest. */
    private int gone;

    /** The handle with the least pair, or {@link Table#NONE}. */
    int first() {
        return firstLeaf.size == 0 ? Table.NONE : firstLeaf.values[gone];
    }

    /** The first half of the least pair. The index must not be empty. */
    long firstMajor() {
        return firstLeaf.pairs[2 * gone];
    }

    /** The handle so many places after the first, if it is in the same leaf and its major is within the limit; or {@link Table#NONE}. */
    int peek(int places, long limit) {
        int at = gone + places;
        return at < firstLeaf.size && firstLeaf.pairs[2 * at] <= limit ? firstLeaf.values[at] : Table.NONE;
    }

    /** The handle with this major and the greatest minor that is at most {@code minor}, or {@link Table#NONE}. */
    int floor(long major, long minor) {
        Node leaf = leafFor(major, minor);
        int count = leaf.countUpTo(0, major, minor);
        if (count > 0) {
            return valueIfMajor(leaf, count - 1, major);
        }
        return leaf.previous == null ? Table.NONE : valueIfMajor(leaf.previous, leaf.previous.size - 1, major);
    }

    /** The handle with this major and the least minor that is at least {@code minor}, or {@link Table#NONE}. */
    int ceiling(long major, long minor) {
        Node leaf = leafFor(major, minor);
        int count = leaf.countUpTo(0, major, minor);
        if (count > 0 && leaf.pairs[2 * count - 2] == major && leaf.pairs[2 * count - 1] == minor) {
            return leaf.values[count - 1];
        }
        if (count < leaf.size) {
            return valueIfMajor(leaf, count, major);
        }
        return leaf.next == null ? Table.NONE : valueIfMajor(leaf.next, 0, major);
    }

    /** Adds a pair that is not there. */
    void add(long major, long minor, int handle) {
        closeGapBefore(major, minor);
        if (root.size == FANOUT) {
            Node top = newNode();
            top.insert(0, 0, 0, root.number);
            root = top;
            height++;
        }
        // Full nodes are split on the way down, so a parent always has room for a new child.
        Node node = root;
        for (int level = height; level > 0; level--) {
            int at = node.countUpTo(1, major, minor) - 1;
            if (child(node, at).size == FANOUT) {
                split(node, at, level == 1);
                at = node.countUpTo(1, major, minor) - 1;
            }
            node = child(node, at);
        }
        node.insert(node.countUpTo(0, major, minor), major, minor, handle);
    }

    /** Removes a pair that is there. */
    void remove(long major, long minor) {
        boolean isFirst = firstLeaf.pairs[2 * gone] == major && firstLeaf.pairs[2 * gone + 1] == minor;
        if (isFirst && gone + 1 < firstLeaf.size) {
            gone++;
            return;
        }
        closeGapBefore(major, minor);
        remove(root, height, major, minor, isFirst);
        while (height > 0 && root.size == 1) {
            free.push(root);
            root = child(root, 0);
            height--;
        }
    }

    private void remove(Node node, int level, long major, long minor, boolean isFirst) {
        int at = isFirst ? 0 : node.countUpTo(level == 0 ? 0 : 1, major, minor) - 1;
        if (level == 0) {
            node.delete(at);
            return;
        }
        Node child = child(node, at);
        remove(child, level - 1, major, minor, isFirst);
        if (child.size == 0) {
            node.delete(at);
            unlink(child);
            free.push(child);
        }
    }

    private static int valueIfMajor(Node leaf, int at, long major) {
        return leaf.pairs[2 * at] == major ? leaf.values[at] : Table.NONE;
    }

    private Node child(Node branch, int at) {
        return nodes.get(branch.values[at]);
    }

    /** Comes before any work on a pair that may belong in the first leaf. */
    private void closeGapBefore(long major, long minor) {
        Node next = firstLeaf.next;
        if (gone > 0 && (next == null || major < next.pairs[0] || (major == next.pairs[0] && minor < next.pairs[1]))) {
            closeGap();
        }
    }

    private void closeGap() {
        firstLeaf.size -= gone;
        firstLeaf.move(gone, firstLeaf, 0, firstLeaf.size);
        gone = 0;
    }

    private Node leafFor(long major, long minor) {
        closeGapBefore(major, minor);
        Node node = root;
        for (int level = height; level > 0; level--) {
            node = child(node, node.countUpTo(1, major, minor) - 1);
        }
        return node;
    }

    private void split(Node parent, int at, boolean isLeaf) {
        Node left = child(parent, at);
        Node right = newNode();
        left.move(FANOUT / 2, right, 0, FANOUT / 2);
        left.size = FANOUT / 2;
        right.size = FANOUT / 2;
        parent.insert(at + 1, right.pairs[0], right.pairs[1], right.number);
        if (isLeaf) {
            right.previous = left;
            right.next = left.next;
            if (left.next != null) {
                left.next.previous = right;
            }
            left.next = right;
        }
    }

    private void unlink(Node node) {
        if (node.previous != null) {
            node.previous.next = node.next;
        }
        if (node.next != null) {
            node.next.previous = node.previous;
            if (node == firstLeaf) {
                firstLeaf = node.next;
            }
        }
        node.previous = null;
        node.next = null;
    }

    private Node newNode() {
        Node node = free.poll();
        if (node == null) {
            node = new Node(nodes.size());
            nodes.add(node);
        }
        node.size = 0;
        return node;
    }
}
