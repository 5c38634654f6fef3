package dev.tailrace.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import dev.tailrace.core.io.MalformedException;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringWriter;
import org.jspecify.annotations.Nullable;

/**
 * Jackson's parser, held to the limits. It sees the messages as one stream, and so allocates nothing for each; only after a
 * bad message is it made anew.
 */
final class JsonTokens {
    static final int MAX_DEPTH = 64;
    static final int MAX_KEYS = 100_000;
    static final int MAX_KEY_BYTES = 1000;

    private final JsonFactory factory = new JsonFactoryBuilder()
            .disable(JsonFactory.Feature.CHARSET_DETECTION)
            .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
            .streamReadConstraints(
                    StreamReadConstraints.builder().maxNameLength(MAX_KEY_BYTES).build())
            .build();
    private final Feed feed = new Feed();
    private final Rest rest = new Rest();
    private @Nullable JsonParser parser;
    private boolean unfinished;
    private int keys;
    private int depth;

    /** Starts a message, and gives its first token, which opens an object or an array. */
    JsonToken begin(byte[] message, int from, int to) throws IOException, MalformedException {
        MessageText.checkLength(to - from);
        int at = to - from >= 3
                        && message[from] == (byte) 0xEF
                        && message[from + 1] == (byte) 0xBB
                        && message[from + 2] == (byte) 0xBF
                ? from + 3
                : from;
        while (at < to && CharWindow.isBlank(message[at])) {
            at++;
        }
        if (at == to || (message[at] != '{' && message[at] != '[')) {
            throw new MalformedException("%s does not start with { or [. If JSON follows other text, give prefix()."
                    .formatted(Messages.quote(new String(message, at, Math.min(to - at, 256), UTF_8))));
        }
        feed.bytes = message;
        feed.at = at;
        feed.end = to;
        if (parser == null || unfinished) {
            if (parser != null) {
                parser.close();
            }
            parser = factory.createParser(feed);
        }
        unfinished = true;
        keys = 0;
        depth = 0;
        return next();
    }

    JsonToken next() throws IOException, MalformedException {
        JsonToken token = requireNonNull(parser().nextToken());
        if (token == JsonToken.FIELD_NAME) {
            if (++keys > MAX_KEYS) {
                throw new MalformedException(
                        "the JSON has more than the limit of %d keys. Split it.".formatted(MAX_KEYS));
            }
        } else if (token.isStructEnd()) {
            depth--;
        } else if (token.isStructStart() && ++depth > MAX_DEPTH) {
            throw new MalformedException(
                    "the JSON is nested deeper than the limit of %d levels. Flatten it.".formatted(MAX_DEPTH));
        }
        return token;
    }

    /** Passes over the value that starts with the token in hand. */
    void skip(JsonToken first) throws IOException, MalformedException {
        int outside = first.isStructStart() ? depth - 1 : depth;
        while (depth > outside) {
            next();
        }
    }

    /** The object or array that starts with the token in hand, without blanks and with its numbers as they were written. */
    String copy() throws IOException, MalformedException {
        StringWriter text = new StringWriter();
        try (JsonGenerator copy = factory.createGenerator(text)) {
            copy.copyCurrentEvent(parser());
            for (int outside = depth - 1; depth > outside; ) {
                if (next().isNumeric()) {
                    copy.writeNumber(parser().getText());
                } else {
                    copy.copyCurrentEvent(parser());
                }
            }
        }
        return text.toString();
    }

    /** Checks that nothing follows the value. */
    void end() throws IOException, MalformedException {
        rest.blank = true;
        parser().releaseBuffered(rest);
        rest.write(feed.bytes, feed.at, feed.end - feed.at);
        if (!rest.blank) {
            throw new MalformedException("more text follows the JSON. Put one value on each line or in each message.");
        }
        unfinished = false;
    }

    JsonParser parser() {
        return requireNonNull(parser);
    }

    static MalformedException explain(IOException failure) {
        String problem = String.valueOf(
                failure instanceof JsonProcessingException json ? json.getOriginalMessage() : failure.getMessage());
        if (problem.startsWith("Unexpected end-of-input")) {
            return new MalformedException("the JSON is cut short. Put each value whole on one line or in one message.");
        }
        // What follows these marks is advice on Jackson's own settings.
        String brief = problem.replaceFirst("(?s)(: enable `| \\(for |, from `|: maybe a | \\(consider ).*", "")
                .replaceAll("[\\p{Cc}\\p{Cf}]", "?");
        return new MalformedException("the JSON cannot be read: " + brief + ". Correct it.");
    }

    private static final class Feed extends BlockInput {
        private byte[] bytes = {};
        private int at;
        private int end;

        @Override
        public int read(byte[] target, int offset, int length) {
            int count = Math.min(length, end - at);
            System.arraycopy(bytes, at, target, offset, count);
            at += count;
            return count == 0 ? -1 : count;
        }
    }

    private static final class Rest extends OutputStream {
        private boolean blank;

        @Override
        public void write(int value) {
            blank &= CharWindow.isBlank(value);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) {
            for (int i = 0; i < length && blank; i++) {
                write(bytes[offset + i]);
            }
        }
    }
}
