package dev.tailrace.files;

import static java.util.Objects.requireNonNull;

import dev.tailrace.core.io.Source;
import dev.tailrace.core.io.SourceContext;
import dev.tailrace.core.row.Field;
import dev.tailrace.core.row.RowBuilder;
import dev.tailrace.core.row.Schema;
import java.io.InputStream;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads one file or connection after another, each with a new reader of the same {@link Content}. */
final class Parts extends InnerContext {
    private static final String PREFIX = "part_";

    private final Content content;
    private @Nullable RowBuilder position;
    private @Nullable Source reader;
    private Field[] own = {};
    private Field[] saved = {};
    private @Nullable Boolean saidCaughtUp;

    /** Opens a reader of nothing, which checks the options against the schema and shows the form of its position. */
    Parts(Content content, SourceContext outer, String name) throws Exception {
        super(outer, outer);
        this.content = content;
        begin(new Input.OfLive(name, false, InputStream::nullInputStream));
        drop();
    }

    @Override
    public RowBuilder position(Schema schema) {
        if (position == null) {
            position = schema.newRow();
            own = schema.fields().toArray(Field[]::new);
            rewind();
        }
        return position;
    }

    /** Declares the outer source's position: its own columns, and then the reader's. */
    RowBuilder declare(Schema.Builder columns) {
        for (Field field : own) {
            columns.column(PREFIX + field.name(), field.type());
        }
        RowBuilder whole = outer.position(columns.build());
        saved = Stream.of(own)
                .map(field -> whole.schema().field(PREFIX + field.name()))
                .toArray(Field[]::new);
        for (int i = 0; i < own.length; i++) {
            requireNonNull(position).set(own[i], whole, saved[i]);
        }
        return whole;
    }

    void saveIn(RowBuilder whole) {
        for (int i = 0; i < own.length; i++) {
            whole.set(saved[i], requireNonNull(position), own[i]);
        }
    }

    boolean isReading() {
        return reader != null;
    }

    /** Starts a reader at the position. */
    void begin(Input input) throws Exception {
        reader = content.reader(input);
        try {
            reader.open(this);
        } catch (Starved e) {
            drop();
            throw e;
        }
    }

    Source.Progress poll() throws Exception {
        return requireNonNull(reader).poll(this);
    }

    /** Closes the reader, and keeps its position. */
    void drop() throws Exception {
        Source open = reader;
        reader = null;
        if (open != null) {
            open.close();
        }
    }

    /** Makes the next reader start at the top. */
    void rewind() {
        RowBuilder row = requireNonNull(position).clear();
        for (Field field : own) {
            row.setObject(
                    field,
                    switch (field.type().kind()) {
                        case BOOLEAN -> false;
                        case STRING -> "";
                        case BYTES -> new byte[0];
                        case TIMESTAMP -> Instant.EPOCH;
                        case FLOAT64 -> 0.0;
                        case DECIMAL -> BigDecimal.ZERO;
                        case INT32 -> 0;
                        case INT64 -> 0L;
                    });
        }
    }

    /** A line that was cut short never gets to a reader, and may hold a password all the same. */
    @Override
    public void reject(String where, String reason, byte[] bytes) {
        outer.reject(where, reason, content.withoutSecrets(bytes));
    }

    /** Passes on only a change, since each goes into the journal. */
    @Override
    public void caughtUp(boolean caughtUp) {
        if (saidCaughtUp == null || saidCaughtUp != caughtUp) {
            saidCaughtUp = caughtUp;
            outer.caughtUp(caughtUp);
        }
    }
}
