package dev.tailrace.sql.internal.session;

import dev.tailrace.sql.internal.catalog.Definition;
import dev.tailrace.sql.internal.catalog.Options;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The files of one job. A sink empties its file at the start, so no other table may read or write it. */
final class FileUses {
    private record Use(Definition.Table table, Path file, boolean writes) {}

    private final List<Use> uses = new ArrayList<>();

    void add(Definition.Table table, Options options, boolean writes) {
        options.file().ifPresent(file -> add(new Use(table, file, writes)));
    }

    private void add(Use use) {
        for (Use other : uses) {
            if ((use.writes() || other.writes()) && isSame(use.file(), other.file())) {
                Use writer = use.writes() ? use : other;
                throw writer.table()
                        .token()
                        .error("Table '%s' would overwrite the file of table '%s'. Give it another path."
                                .formatted(
                                        writer.table().name(),
                                        (use.writes() ? other : use).table().name()));
            }
        }
        uses.add(use);
    }

    private static boolean isSame(Path one, Path other) {
        try {
            return Files.isSameFile(
                    one.toAbsolutePath().normalize(), other.toAbsolutePath().normalize());
        } catch (IOException notBothThere) {
            return false;
        }
    }
}
