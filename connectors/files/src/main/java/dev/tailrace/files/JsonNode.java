package dev.tailrace.files;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A place in a message that some path leads to or through. Together they are a tree, walked in step with the parser. */
final class JsonNode {
    static final int NO_SLOT = -1;

    final Map<String, JsonNode> keys = new HashMap<>();
    final List<@Nullable JsonNode> elements = new ArrayList<>();

    @Nullable
    JsonNode each;

    /** Where the value here is kept, if a path ends here. */
    int slot = NO_SLOT;

    /** A path through here, for messages. */
    final String path;

    JsonNode(String path) {
        this.path = path;
    }

    boolean wantsArray() {
        return each != null || !elements.isEmpty();
    }

    /** The node at the end of the path, made if need be. */
    JsonNode reach(JsonPath target) {
        JsonNode node = this;
        for (JsonPath.Step step : target.steps()) {
            JsonNode parent = node;
            node = parent.child(step, target.text());
            if (parent.slot != NO_SLOT || (parent.each != null && !parent.elements.isEmpty())) {
                throw overlap(parent, target);
            }
        }
        if (node.wantsArray() || !node.keys.isEmpty()) {
            throw overlap(node, target);
        }
        return node;
    }

    private JsonNode child(JsonPath.Step step, String through) {
        if (step instanceof JsonPath.Key key) {
            return keys.computeIfAbsent(key.name(), name -> new JsonNode(through));
        }
        if (step instanceof JsonPath.Index at) {
            while (elements.size() <= at.index()) {
                elements.add(null);
            }
            JsonNode element = Objects.requireNonNullElseGet(elements.get(at.index()), () -> new JsonNode(through));
            elements.set(at.index(), element);
            return element;
        }
        if (each == null) {
            each = new JsonNode(through);
        }
        return each;
    }

    private static IllegalArgumentException overlap(JsonNode node, JsonPath target) {
        return new IllegalArgumentException("The paths %s and %s overlap. Read a value either whole or by its parts."
                .formatted(Messages.quote(node.path), Messages.quote(target.text())));
    }
}
