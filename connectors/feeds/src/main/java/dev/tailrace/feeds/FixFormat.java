package dev.tailrace.feeds;

import static java.util.Objects.requireNonNull;

import dev.tailrace.core.io.Format;
import dev.tailrace.core.row.Schema;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Says which FIX messages give rows, and which tag fills each column. Immutable: each method returns a changed copy.
 *
 * <p>As a {@link Format} it reads one message at a time, which may have a log's prefix. Other types of message give no rows.
 */
public final class FixFormat implements Format {
    final List<String> types;
    final Map<String, List<Integer>> columns;
    /** The tag that counts the entries, or 0. */
    final int group;
    /** From the tag of each data field to the tag of its length. */
    final Map<Integer, Integer> dataFields;

    FixFormat(List<String> types, Map<String, List<Integer>> columns, int group, Map<Integer, Integer> dataFields) {
        this.types = types;
        this.columns = columns;
        this.group = group;
        this.dataFields = dataFields;
    }

    /** Fills a column from the first of these tags that the message has. */
    public FixFormat column(String name, int tag, int... fallbacks) {
        Map<String, List<Integer>> more = new LinkedHashMap<>(columns);
        more.put(
                requireNonNull(name),
                IntStream.concat(IntStream.of(tag), IntStream.of(fallbacks))
                        .map(FixFormat::checked)
                        .boxed()
                        .toList());
        return new FixFormat(types, more, group, dataFields);
    }

    /** Gives a row for each entry of the repeating group that this tag counts. Each row also has the fields before the group. */
    public FixFormat group(int countTag) {
        return new FixFormat(types, columns, checked(countTag), dataFields);
    }

    /** Declares a venue's own data field, which may hold any byte and comes straight after its length. */
    public FixFormat dataField(int lengthTag, int dataTag) {
        Map<Integer, Integer> more = new HashMap<>(dataFields);
        more.put(checked(dataTag), checked(lengthTag));
        return new FixFormat(types, columns, group, more);
    }

    @Override
    public Decoder decoder(Schema schema) {
        return new FixDecoder(this, schema);
    }

    /** Always throws {@code IllegalArgumentException}: a message needs a session's header and sequence numbers. */
    @Override
    public Encoder encoder(Schema schema) {
        throw new IllegalArgumentException(
                "FIX can be read but not written. Send it through a FIX engine, such as QuickFIX/J.");
    }

    @Override
    public byte[] withoutSecrets(byte[] message) {
        return FixSecrets.blotted(message);
    }

    private static int checked(int tag) {
        if (tag < 1 || tag > FixFields.MAX_TAG) {
            throw new IllegalArgumentException("There is no tag %d. Give 1 to %d.".formatted(tag, FixFields.MAX_TAG));
        }
        return tag;
    }
}
