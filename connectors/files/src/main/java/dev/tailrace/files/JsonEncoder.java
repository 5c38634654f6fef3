package dev.tailrace.files;

import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.tailrace.core.io.Format;
import dev.tailrace.core.row.BooleanField;
import dev.tailrace.core.row.Field;
import dev.tailrace.core.row.Float64Field;
import dev.tailrace.core.row.Int32Field;
import dev.tailrace.core.row.Int64Field;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.Schema;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes a row as one JSON object on one line. */
final class JsonEncoder implements Format.Encoder {
    /** An object with members, or else a column. */
    private record Member(@Nullable Field field, Map<String, Member> members) {}

    private final Member root = new Member(null, new LinkedHashMap<>());
    private final Bytes bytes = new Bytes();
    private final JsonGenerator json;

    JsonEncoder(Schema schema, Map<String, JsonPath> paths) {
        paths.keySet().forEach(schema::field);
        for (Field field : schema.fields()) {
            add(field, paths.getOrDefault(field.name(), JsonPath.ofKey(field.name())));
        }
        try {
            json = new JsonFactoryBuilder().rootValueSeparator("").build().createGenerator(bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public ByteBuffer encode(Row row) {
        bytes.reset();
        try {
            write(root, row);
            json.flush();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.view();
    }

    private void add(Field field, JsonPath path) {
        Member parent = root;
        for (int i = 0; i < path.steps().size(); i++) {
            boolean last = i == path.steps().size() - 1;
            if (!(path.steps().get(i) instanceof JsonPath.Key key)
                    || parent.field() != null
                    || (last && parent.members().containsKey(key.name()))) {
                throw new IllegalArgumentException(
                        "Column '%s' cannot be written at %s. Give it a path of its own, with keys only."
                                .formatted(field.name(), Messages.quote(path.text())));
            }
            parent = parent.members()
                    .computeIfAbsent(key.name(), name -> new Member(last ? field : null, new LinkedHashMap<>()));
        }
    }

    private void write(Member member, Row row) throws IOException {
        Field field = member.field();
        if (field == null) {
            json.writeStartObject();
            for (Map.Entry<String, Member> inner : member.members().entrySet()) {
                json.writeFieldName(inner.getKey());
                write(inner.getValue(), row);
            }
            json.writeEndObject();
        } else if (row.isNull(field)) {
            json.writeNull();
        } else {
            switch (field.type().kind()) {
                case BOOLEAN -> json.writeBoolean(row.get((BooleanField) field));
                case INT32 -> json.writeNumber(row.get((Int32Field) field));
                case INT64 -> json.writeNumber(row.get((Int64Field) field));
                case FLOAT64 -> json.writeNumber(row.get((Float64Field) field));
                case DECIMAL -> json.writeNumber(CellText.of(row, field));
                case TIMESTAMP, STRING, BYTES -> json.writeString(CellText.of(row, field));
            }
        }
    }

    private static final class Bytes extends ByteArrayOutputStream {
        ByteBuffer view() {
            return ByteBuffer.wrap(buf, 0, count);
        }
    }
}
