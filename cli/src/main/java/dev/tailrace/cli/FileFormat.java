package dev.tailrace.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** The formats that {@code bars} reads, each with its extensions and the options that mean something for it. */
enum FileFormat {
    CSV(
            "",
            "--time --price --qty --symbol --time-unit --date-order --zone --decimal-mark --separator --encoding"
                    + " --skip-lines --rate --follow"),
    JSON(
            "json jsonl ndjson",
            "--time --price --qty --symbol --time-unit --date-order --zone --decimal-mark --keep --follow"),
    PARQUET("parquet parq pq", "--time --price --qty --symbol --time-unit --zone"),
    ITCH("itch itch50 nasdaq_itch50", "--date"),
    FIX("fix", "");

    private final String extensions;
    private final String options;

    FileFormat(String extensions, String options) {
        this.extensions = extensions;
        this.options = options;
    }

    /** By the extension before any {@code .gz}. CSV goes by too many to list, so it takes all the others. */
    static FileFormat of(Path file) {
        String name = String.valueOf(file.getFileName()).toLowerCase(Locale.ROOT);
        String unpacked = name.endsWith(".gz") ? name.substring(0, name.length() - 3) : name;
        for (FileFormat format : values()) {
            for (String extension : words(format.extensions)) {
                if (unpacked.endsWith("." + extension)) {
                    return format;
                }
            }
        }
        return CSV;
    }

    /** Throws {@code IllegalArgumentException} if the option is only for other formats, since it would do nothing. */
    void check(String option) {
        for (FileFormat other : values()) {
            if (words(other.options).contains(option) && !words(options).contains(option)) {
                throw new IllegalArgumentException(
                        "%s does not apply to a file that is read as %s. Leave it out, or give another --format."
                                .formatted(option, name().toLowerCase(Locale.ROOT)));
            }
        }
    }

    private static List<String> words(String text) {
        return text.isEmpty() ? List.of() : List.of(text.split(" ", -1));
    }
}
