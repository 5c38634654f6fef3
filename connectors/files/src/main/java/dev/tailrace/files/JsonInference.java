package dev.tailrace.files;

import com.fasterxml.jackson.core.JsonToken;
import dev.tailrace.core.io.MalformedException;
import dev.tailrace.core.row.Schema;
import dev.tailrace.files.RecordFramer.Step;
import java.io.IOException;
import java.io.InputStream;
import java.util.LinkedHashMap;
import java.util.Map;

/** Finds the schema of a JSON Lines file from all of its lines. */
final class JsonInference {
    private static final int MAX_PLACES = 1000;

    /** What has been seen at one path. */
    private static final class Place {
        final Map<String, Place> members = new LinkedHashMap<>();
        final TypeGuess guess = new TypeGuess(null);
        long objects;
        long others;
    }

    private final JsonTokens tokens = new JsonTokens();
    private final Place root = new Place();
    private int places;

    private JsonInference() {}

    static Schema of(Input input) throws IOException {
        try (InputStream file = input.open()) {
            return new JsonInference().read(Unwrapped.of(file, null));
        } catch (IOException e) {
            throw input.cannotRead(e);
        }
    }

    private Schema read(Unwrapped text) throws IOException {
        NumberedLines lines = new NumberedLines(text.bytes(), MessageText.MAX_BYTES);
        LineEncoding line = new LineEncoding(text.knownUtf8(), "", () -> {});
        while (lines.next(true) == Step.RECORD) {
            try {
                if (!lines.isBlank()) {
                    line.convert(lines);
                    see(line);
                }
            } catch (MalformedException e) {
                throw new IOException("on line %d, %s".formatted(lines.number(), e.getMessage()), e);
            }
        }
        if (root.members.isEmpty() || root.members.containsKey("")) {
            throw new IOException("it has no keys, or an empty one, so columns cannot be named. Declare the schema.");
        }
        Schema.Builder schema = Schema.builder();
        root.members.forEach((key, place) -> addColumns(JsonPath.escaped(key), place, schema));
        return schema.build();
    }

    private void see(LineEncoding line) throws MalformedException {
        try {
            if (tokens.begin(line.array(), line.start(), line.start() + line.length()) != JsonToken.START_OBJECT) {
                throw new MalformedException(
                        "the JSON is an array. Put one object on each line, or declare the schema.");
            }
            see(root, JsonToken.START_OBJECT);
            tokens.end();
        } catch (IOException e) {
            throw JsonTokens.explain(e);
        }
    }

    private void see(Place place, JsonToken token) throws IOException, MalformedException {
        if (token == JsonToken.START_OBJECT) {
            place.objects++;
            place.guess.seeText();
            while (tokens.next() == JsonToken.FIELD_NAME) {
                see(member(place, tokens.parser().currentName()), tokens.next());
            }
        } else if (token == JsonToken.START_ARRAY) {
            place.others++;
            place.guess.seeText();
            tokens.skip(token);
        } else if (token != JsonToken.VALUE_NULL) {
            place.others++;
            String text = tokens.parser().getText();
            if (text.indexOf(',') >= 0 && new NumberParser().parse(text, '.')) {
                place.guess.seeText();
            }
            // A JSON number such as 1e5 is never a code.
            place.guess.see(
                    token == JsonToken.VALUE_NUMBER_FLOAT && text.indexOf('.') < 0
                            ? text.replaceFirst("[eE](?=\\d)", "e+")
                            : text);
        }
    }

    private Place member(Place object, String key) throws MalformedException {
        if (!object.members.containsKey(key) && ++places > MAX_PLACES) {
            throw new MalformedException(
                    "the keys pass the limit of %d different ones. Declare the schema.".formatted(MAX_PLACES));
        }
        return object.members.computeIfAbsent(key, name -> new Place());
    }

    private void addColumns(String path, Place place, Schema.Builder schema) {
        if (place.others == 0 && !place.members.isEmpty() && !place.members.containsKey("")) {
            place.members.forEach((key, member) -> addColumns(path + "." + JsonPath.escaped(key), member, schema));
            return;
        }
        if (place.objects + place.others < root.objects) {
            place.guess.seeNull();
        }
        schema.column(path, place.guess.type('.'));
    }
}
