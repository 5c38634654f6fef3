package dev.tailrace.files;

/** JSON messages and JSON Lines files, by the rules in {@code docs/json.md}. */
public final class Json {
    private Json() {}

    /** One object to a message, whose keys are the names of the columns. */
    public static JsonFormat format() {
        return formatBuilder().build();
    }

    public static JsonFormat.Builder formatBuilder() {
        return new JsonFormat.Builder();
    }
}
