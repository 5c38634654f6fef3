package dev.tailrace.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonToken;
import dev.tailrace.core.io.Format;
import dev.tailrace.core.io.MalformedException;
import dev.tailrace.core.io.Split;
import dev.tailrace.core.row.Field;
import dev.tailrace.core.row.RowBuilder;
import dev.tailrace.core.row.Schema;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns a JSON message into its rows: all of them, or none. */
final class JsonDecoder implements Format.Decoder, Tally.Keeper {
    private record Test(int slot, List<String> values) {}

    private final JsonNode root;
    private final List<JsonColumn> columns = new ArrayList<>();
    final AbsentPaths absentPaths = new AbsentPaths(columns);
    private final List<Test> tests = new ArrayList<>();
    private final JsonValues values;
    private final RowBuilder row;
    private final boolean prefixed;
    private final @Nullable MessageColumn prefixColumn;
    private final MessageText prefix = new MessageText();
    private final CharWindow window = new CharWindow();
    private final Tally tally;
    private @Nullable JsonPath unnested;
    private int slots;

    JsonDecoder(Schema schema, JsonOptions options, Tally tally) {
        this.tally = tally;
        options.paths().keySet().forEach(schema::field);
        row = schema.newRow();
        root = new JsonNode(options.paths().values().stream()
                .map(JsonPath::text)
                .sorted()
                .findFirst()
                .orElse(schema.names().get(0)));
        prefixed = options.prefixed();
        String prefixName = options.prefixColumn();
        prefixColumn = prefixName == null
                ? null
                : new MessageColumn(schema.field(prefixName), "the prefix", options.spelling());
        for (Field field : schema.fields()) {
            if (!field.name().equals(prefixName)) {
                addColumn(field, options);
            }
        }
        for (JsonOptions.Condition condition : options.conditions()) {
            tests.add(new Test(slotOf(condition.path()), condition.values()));
        }
        values = new JsonValues(root, slots);
    }

    @Override
    public Tally tally() {
        return tally;
    }

    @Override
    public void decode(byte[] message, int offset, int length, Split rows) throws MalformedException {
        int start = prefixed ? firstBrace(message, offset, offset + length) : offset;
        values.gather(message, start, offset + length);
        if (!isKept()) {
            tally.countLeftOut();
            return;
        }
        values.checkShape();
        int count = rowCount();
        if (count == 0) {
            tally.countLeftOut();
            return;
        }
        if (prefixColumn != null) {
            readPrefix(message, offset, start);
        }
        // A trial of the later rows, since none may be emitted if one is bad.
        for (int element = 2; element <= count; element++) {
            fill(element);
        }
        for (int element = 1; element <= count; element++) {
            tally.countRounded(fill(element));
            rows.emit(row);
            absentPaths.countRow();
        }
    }

    private void addColumn(Field field, JsonOptions options) {
        JsonPath given = options.paths().get(field.name());
        JsonPath asKey = JsonPath.ofKey(field.name());
        JsonPath path = given != null ? given : JsonPath.tryParse(field.name()).orElse(asKey);
        int slot = slotOf(path);
        if (given == null && !path.unnests()) {
            // A column called a.b is also found under that one key, which is how it is written.
            root.reach(asKey).slot = slot;
        }
        if (path.unnests()) {
            List<JsonPath.Step> array = arrayOf(path);
            if (array.contains(new JsonPath.Each()) || (unnested != null && !array.equals(arrayOf(unnested)))) {
                throw new IllegalArgumentException("The path %s unnests a second array. Use [] on only one."
                        .formatted(Messages.quote(path.text())));
            }
            unnested = path;
        }
        columns.add(new JsonColumn(field, path, slot, options.spelling()));
    }

    private static List<JsonPath.Step> arrayOf(JsonPath path) {
        return path.steps().subList(0, path.steps().lastIndexOf(new JsonPath.Each()));
    }

    private int slotOf(JsonPath path) {
        JsonNode node = root.reach(path);
        if (node.slot == JsonNode.NO_SLOT) {
            node.slot = slots++;
        }
        return node.slot;
    }

    private boolean isKept() {
        for (int i = 0; i < tests.size(); i++) {
            if (!passes(tests.get(i))) {
                return false;
            }
        }
        return true;
    }

    private boolean passes(Test test) {
        JsonToken kind = values.kind(0, test.slot());
        if (kind != null && kind != JsonToken.VALUE_NULL) {
            for (int i = 0; i < test.values().size(); i++) {
                if (test.values().get(i).contentEquals(values.text(0, test.slot()))) {
                    return true;
                }
            }
        }
        return false;
    }

    private int rowCount() throws MalformedException {
        if (unnested == null) {
            return 1;
        }
        if (!values.arrayFound()) {
            throw new MalformedException(
                    "the array of path %s is not in the message. Check the path, or choose messages with keep(...)."
                            .formatted(Messages.quote(unnested.text())));
        }
        return values.elements();
    }

    /** Returns how many values were rounded. */
    private int fill(int element) throws MalformedException {
        row.clear();
        int roundings = prefixColumn != null && prefixColumn.read(window, row) ? 1 : 0;
        for (int i = 0; i < columns.size(); i++) {
            roundings += columns.get(i).read(values, element, row) ? 1 : 0;
        }
        return roundings;
    }

    private void readPrefix(byte[] message, int from, int to) throws MalformedException {
        int end = to;
        while (end > from && CharWindow.isBlank(message[end - 1])) {
            end--;
        }
        if (end > from && ":,;|".indexOf(message[end - 1]) >= 0) {
            end--;
        }
        int count = prefix.decode(message, from, end - from);
        window.on(prefix.chars(), 0, count).strip();
    }

    private static int firstBrace(byte[] message, int from, int to) throws MalformedException {
        MessageText.checkLength(to - from);
        for (int at = from; at < to; at++) {
            if (message[at] == '{') {
                return at;
            }
        }
        throw new MalformedException("%s has no { to start a JSON object. Remove it, or divert bad records."
                .formatted(Messages.quote(new String(message, from, Math.min(to - from, 256), UTF_8))));
    }
}
