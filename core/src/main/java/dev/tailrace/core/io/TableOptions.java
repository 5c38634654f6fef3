package dev.tailrace.core.io;

import dev.tailrace.core.row.Schema;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A table as it was declared, for a {@link Connector}. The options that a connector never asks for are refused as unknown.
 * Values may be secrets, so keep them out of messages.
 */
public interface TableOptions {
    String name();

    /** The columns that the source must fill or the sink is given. */
    Schema schema();

    /** The primary key; empty if there is none. */
    List<String> key();

    /** The column that the watermark follows, if the source gives it. */
    Optional<String> timeColumn();

    /** For a sink: whether its stream updates or deletes rows. */
    boolean updating();

    Optional<String> get(String option);

    /** Throws, naming the option, if it is missing. */
    String require(String option);

    /** A required option as a path. A relative one is relative to the script. */
    Path path(String option);

    /** The options that start with a prefix, without it. */
    Map<String, String> withPrefix(String prefix);
}
