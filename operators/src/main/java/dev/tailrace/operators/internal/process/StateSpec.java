package dev.tailrace.operators.internal.process;

import dev.tailrace.core.internal.plan.OperatorContext;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.Schema;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One state that a processor declares.
 *
 * @param kind what each key of the processor holds
 * @param name what it is filed under
 * @param mapKey the columns of a map's keys; otherwise null
 * @param schema the columns of its rows
 */
public record StateSpec(Kind kind, String name, @Nullable Schema mapKey, Schema schema) {
    /** What each key holds. */
    public enum Kind {
        VALUE,
        LIST,
        MAP
    }

    KeyedState create(OperatorContext context, Row key) {
        return switch (kind) {
            case VALUE -> new KeyedValue(this, context, key);
            case LIST -> new KeyedList(this, context, key);
            case MAP -> new KeyedMap(this, context, key);
        };
    }

    String layout() {
        return this + (mapKey == null ? " of " : ", linked, from " + mapKey + " to ") + schema;
    }

    @Override
    public String toString() {
        return kind.name().toLowerCase(Locale.ROOT) + " '" + name + "'";
    }
}
