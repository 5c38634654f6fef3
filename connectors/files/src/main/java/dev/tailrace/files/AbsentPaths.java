package dev.tailrace.files;

import java.util.List;
import java.util.function.Consumer;
import org.slf4j.LoggerFactory;

/** Says, once, which paths no message has had. A misspelled one would leave a nullable column NULL without a word. */
final class AbsentPaths {
    private static final int ROWS_TO_WAIT = 1_000;

    private final List<JsonColumn> columns;
    private Consumer<String> notices =
            notice -> LoggerFactory.getLogger(JsonFormat.class).warn("{}", notice);
    private String where = "JSON messages";
    private int rows;
    private boolean reported;

    AbsentPaths(List<JsonColumn> columns) {
        this.columns = columns;
    }

    void reportTo(Consumer<String> listener, String input) {
        notices = listener;
        where = input;
    }

    void countRow() {
        if (!reported && ++rows == ROWS_TO_WAIT) {
            report();
        }
    }

    /** A source calls this at its end, which may come sooner. */
    void report() {
        if (!reported && rows > 0) {
            reported = true;
            for (JsonColumn column : columns) {
                if (!column.everFound()) {
                    notices.accept(column.absence(rows, where));
                }
            }
        }
    }
}
