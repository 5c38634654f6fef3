package dev.tailrace.core.internal.state;

import org.jspecify.annotations.Nullable;

/**
 * Handles in the order of a pair of longs: a B+ tree whose nodes are pooled.
 *
 * <p>A node is freed when it empties and is never merged with a neighbour. Time series add at one end and remove at the
 * other, so merging would be work for nothing.
 */
final class OrderedIndex {
    private static final int FANOUT = 32;
    private static final int[] NO_HANDLES = {};
    private static final Node[] NO_CHILDREN = {};

    /** Entry 0 of a branch has no lower bound, whatever its pair says. Only the root can be empty. */
    private static final class Node {
        final long[] pairs = new long[2 * FANOUT];
        /** Empty in a branch. */
        final int[] handles;

        /** Empty in a leaf. */
        final Node[] children;

        int size;

        @Nullable
        Node previous;

        @Nullable
        Node next;

        Node(boolean isLeaf) {
            handles = isLeaf ? new int[FANOUT] : NO_HANDLES;
            children = isLeaf ? NO_CHILDREN : new Node[FANOUT];
        }

        boolean isLeaf() {
            return children == NO_CHILDREN;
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

        /** The caller then sets its handle or child. */
        void insert(int at, long major, long minor) {
            if (at < size) {
                move(at, this, at + 1, size - at);
            }
            size++;
            pairs[2 * at] = major;
            pairs[2 * at + 1] = minor;
        }

        void delete(int at) {
            move(at + 1, this, at, --size - at);
        }

        void move(int from, Node target, int to, int count) {
            System.arraycopy(pairs, 2 * from, target.pairs, 2 * to, 2 * count);
            if (isLeaf()) {
                System.arraycopy(handles, from, target.handles, to, count);
            } else {
                System.arraycopy(children, from, target.children, to, count);
            }
        }
    }

    /** Free nodes of one kind. They are linked through {@code next}, so that no list of them ever has to grow. */
    private static final class Pool {
        private final boolean leaves;
        private @Nullable Node first;

        Pool(boolean leaves) {
            this.leaves = leaves;
        }

        Node take() {
            Node node = first;
            if (node == null) {
                return new Node(leaves);
            }
            first = node.next;
            node.next = null;
            node.size = 0;
            return node;
        }

        void give(Node node) {
            node.previous = null;
            node.next = first;
            first = node;
        }
    }

    private final Pool leaves = new Pool(true);
    private final Pool branches = new Pool(false);
    private Node root = leaves.take();
    private Node firstLeaf = root;
    /** The levels of branches above the leaves. */
    private int height;

    /** Pairs at the start of the first leaf that have been removed. Timers leave in order, and closing each gap would move the rest. */
    private int gone;

    /** The handle with the least pair, or {@link Table#NONE}. */
    int first() {
        return firstLeaf.size == 0 ? Table.NONE : firstLeaf.handles[gone];
    }

    /** The first half of the least pair. The index must not be empty. */
    long firstMajor() {
        return firstLeaf.pairs[2 * gone];
    }

    /** The handle so many places after the first, if it is in the same leaf and its major is within the limit; or {@link Table#NONE}. */
    int peek(int places, long limit) {
        int at = gone + places;
        return at < firstLeaf.size && firstLeaf.pairs[2 * at] <= limit ? firstLeaf.handles[at] : Table.NONE;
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
            return leaf.handles[count - 1];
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
            Node top = branches.take();
            top.insert(0, 0, 0);
            top.children[0] = root;
            root = top;
            height++;
        }
        // Full nodes are split on the way down, so a parent always has room for a new child.
        Node node = root;
        for (int level = height; level > 0; level--) {
            int at = node.countUpTo(1, major, minor) - 1;
            if (node.children[at].size == FANOUT) {
                split(node, at);
                at = node.countUpTo(1, major, minor) - 1;
            }
            node = node.children[at];
        }
        int at = node.countUpTo(0, major, minor);
        node.insert(at, major, minor);
        node.handles[at] = handle;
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
            Node top = root;
            root = top.children[0];
            branches.give(top);
            height--;
        }
    }

    private void remove(Node node, int level, long major, long minor, boolean isFirst) {
        int at = isFirst ? 0 : node.countUpTo(level == 0 ? 0 : 1, major, minor) - 1;
        if (level == 0) {
            node.delete(at);
            return;
        }
        Node child = node.children[at];
        remove(child, level - 1, major, minor, isFirst);
        if (child.size == 0) {
            node.delete(at);
            unlink(child);
            poolOf(child).give(child);
        }
    }

    private static int valueIfMajor(Node leaf, int at, long major) {
        return leaf.pairs[2 * at] == major ? leaf.handles[at] : Table.NONE;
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
            node = node.children[node.countUpTo(1, major, minor) - 1];
        }
        return node;
    }

    private void split(Node parent, int at) {
        Node left = parent.children[at];
        Node right = poolOf(left).take();
        left.move(FANOUT / 2, right, 0, FANOUT / 2);
        left.size = FANOUT / 2;
        right.size = FANOUT / 2;
        parent.insert(at + 1, right.pairs[0], right.pairs[1]);
        parent.children[at + 1] = right;
        if (left.isLeaf()) {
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
    }

    private Pool poolOf(Node node) {
        return node.isLeaf() ? leaves : branches;
    }
}
