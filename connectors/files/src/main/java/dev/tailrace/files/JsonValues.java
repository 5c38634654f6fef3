package dev.tailrace.files;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.tailrace.core.io.MalformedException;
import java.io.IOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The wanted values of one message, as text. They are gathered before any is read, since keys come in any order, and the one that
 * says whether to keep the message may be the last.
 *
 * <p>Each value has a slot in a group. Group 0 is the message's, and each element of the unnested array has one more.
 */
final class JsonValues {
    /** Bounds the memory that an array of tiny elements can take. */
    private static final int MAX_VALUES = 1 << 22;

    private final JsonTokens tokens = new JsonTokens();
    private final JsonNode root;
    private final int slots;
    private final CharWindow window = new CharWindow();
    private @Nullable JsonToken[] kinds;
    private int[] starts;
    private int[] ends;
    private char[] chars = new char[256];
    private int used;
    private int elements;
    private boolean arrayFound;
    private @Nullable String faultyPath;
    private String fault = "";

    JsonValues(JsonNode root, int slots) {
        this.root = root;
        this.slots = slots;
        kinds = new JsonToken[slots];
        starts = new int[slots];
        ends = new int[slots];
    }

    void gather(byte[] message, int from, int to) throws MalformedException {
        Arrays.fill(kinds, 0, slots, null);
        used = 0;
        elements = 0;
        arrayFound = false;
        faultyPath = null;
        try {
            visit(root, tokens.begin(message, from, to), 0);
            tokens.end();
        } catch (IOException e) {
            throw JsonTokens.explain(e);
        }
    }

    /** Refuses a message of the wrong shape. That is no fault in one that is not kept. */
    void checkShape() throws MalformedException {
        if (faultyPath != null) {
            throw new MalformedException("path %s %s".formatted(Messages.quote(faultyPath), fault));
        }
    }

    boolean arrayFound() {
        return arrayFound;
    }

    int elements() {
        return elements;
    }

    /** Null if the message has no such value. */
    @Nullable
    JsonToken kind(int group, int slot) {
        return kinds[group * slots + slot];
    }

    /** Valid until the next call. */
    CharWindow text(int group, int slot) {
        return window.on(chars, starts[group * slots + slot], ends[group * slots + slot]);
    }

    private void visit(@Nullable JsonNode node, JsonToken token, int group) throws IOException, MalformedException {
        if (node == null) {
            tokens.skip(token);
        } else if (node.slot != JsonNode.NO_SLOT) {
            keep(node, token, group * slots + node.slot);
        } else if (token == JsonToken.START_OBJECT && !node.keys.isEmpty()) {
            while (tokens.next() == JsonToken.FIELD_NAME) {
                visit(node.keys.get(tokens.parser().currentName()), tokens.next(), group);
            }
        } else if (token == JsonToken.START_ARRAY && node.each != null) {
            unnest(node.each);
        } else if (token == JsonToken.START_ARRAY && node.wantsArray()) {
            int index = 0;
            for (JsonToken next = tokens.next(); next != JsonToken.END_ARRAY; next = tokens.next(), index++) {
                visit(index < node.elements.size() ? node.elements.get(index) : null, next, group);
            }
        } else if (token != JsonToken.VALUE_NULL) {
            note(
                    node,
                    node.wantsArray()
                            ? "needs an array where the message has something else. Correct the path."
                            : "needs an object where the message has something else. Correct the path; [] takes each element of an array.");
            tokens.skip(token);
        }
    }

    private void unnest(JsonNode element) throws IOException, MalformedException {
        if (arrayFound) {
            noteRepeat(element);
        }
        arrayFound = true;
        for (JsonToken next = tokens.next(); next != JsonToken.END_ARRAY; next = tokens.next()) {
            int end = (++elements + 1) * slots;
            if (end > MAX_VALUES) {
                throw new MalformedException(
                        "the array gives more than the limit of %d values. Split it.".formatted(MAX_VALUES));
            }
            if (end > kinds.length) {
                kinds = Arrays.copyOf(kinds, 2 * end);
                starts = Arrays.copyOf(starts, 2 * end);
                ends = Arrays.copyOf(ends, 2 * end);
            }
            Arrays.fill(kinds, end - slots, end, null);
            visit(element, next, elements);
        }
    }

    private void keep(JsonNode node, JsonToken token, int place) throws IOException, MalformedException {
        if (kinds[place] != null) {
            noteRepeat(node);
        }
        kinds[place] = token;
        starts[place] = used;
        if (token.isStructStart()) {
            char[] whole = tokens.copy().toCharArray();
            append(whole, 0, whole.length);
        } else {
            JsonParser parser = tokens.parser();
            append(parser.getTextCharacters(), parser.getTextOffset(), parser.getTextLength());
        }
        ends[place] = used;
    }

    private void append(char[] text, int offset, int length) {
        if (used + length > chars.length) {
            chars = Arrays.copyOf(chars, 2 * (used + length));
        }
        System.arraycopy(text, offset, chars, used, length);
        used += length;
    }

    private void noteRepeat(JsonNode node) {
        note(node, "is in the message twice. Remove one.");
    }

    private void note(JsonNode node, String problem) {
        if (faultyPath == null) {
            faultyPath = node.path;
            fault = problem;
        }
    }
}
