package dev.tailrace.cli;

import dev.tailrace.core.io.BadRecord;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Does what {@code --on-error} says with the records that cannot be read.
 *
 * <p>Threading: ask for the report once the job has ended.
 */
final class BadRows implements Consumer<BadRecord> {
    enum OnError {
        FAIL,
        SKIP
    }

    private static final int SHOWN_BY_DEFAULT = 10;

    private final Console console;
    private final boolean skip;
    private final long mostShown;
    private long count;

    BadRows(Console console, OnError onError, boolean showAll) {
        this.skip = onError == OnError.SKIP;
        this.console = console;
        mostShown = showAll ? Long.MAX_VALUE : SHOWN_BY_DEFAULT;
    }

    @Override
    public void accept(BadRecord record) {
        if (!skip) {
            String message =
                    "%s: %s Or leave such rows out with --on-error skip.".formatted(record.where(), record.reason());
            throw new UncheckedIOException(new IOException(message));
        }
        if (count++ < mostShown) {
            console.say("Skipped %s: %s".formatted(record.where(), record.reason()));
        }
    }

    /** @param total the bad records of the whole job, with those before the checkpoint that it resumed from */
    Optional<String> report(long total) {
        if (!skip || total == 0) {
            return Optional.empty();
        }
        String earlier = total > count ? ", %d of them before this run".formatted(total - count) : "";
        String rest = total > count ? " --verbose lists all of a run's own." : " --verbose lists them all.";
        return Optional.of("%d bad %s skipped%s.%s"
                .formatted(total, total == 1 ? "row was" : "rows were", earlier, count > mostShown ? rest : ""));
    }
}
