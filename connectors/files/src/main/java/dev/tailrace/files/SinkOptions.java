package dev.tailrace.files;

import static java.util.Objects.requireNonNull;

import dev.tailrace.core.io.OutputMode;
import org.jspecify.annotations.Nullable;

/** What either builder of a {@link FileSink} collects, apart from the syntax. */
final class SinkOptions {
    final Output output;

    @Nullable
    String changeColumn;

    OutputMode mode = OutputMode.APPEND;
    boolean gzip;

    @Nullable
    Rollover rolling;

    boolean replaces;

    SinkOptions(Output output) {
        this.output = output;
    }

    void changes(String column, OutputMode form) {
        if (form != OutputMode.RETRACT && form != OutputMode.UPDATE) {
            throw new IllegalArgumentException(
                    "A file cannot hold changes in %s mode. Give RETRACT or UPDATE.".formatted(form));
        }
        changeColumn = requireNonNull(column);
        mode = form;
    }

    SinkPlan plan(Encoding.Syntax syntax) {
        if (rolling != null && (replaces || !(output instanceof Output.OfPath))) {
            throw new IllegalArgumentException(
                    "Rolling files need a path, and never replace a file. Leave out rolling(...) or what clashes with it.");
        }
        return new SinkPlan(output, new Encoding(syntax, changeColumn, gzip), mode, replaces, rolling);
    }
}
