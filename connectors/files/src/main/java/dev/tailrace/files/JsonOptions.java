package dev.tailrace.files;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a {@link JsonFormat.Builder} collected. Immutable. */
record JsonOptions(
        Map<String, JsonPath> paths,
        List<Condition> conditions,
        boolean prefixed,
        @Nullable String prefixColumn,
        Spelling spelling) {
    record Condition(JsonPath path, List<String> values) {}
}
