package dev.tailrace.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.core.io.Source;
import dev.tailrace.core.io.SourceContext;
import dev.tailrace.core.row.Field;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.RowBuilder;
import dev.tailrace.core.row.Schema;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A Jazzer target. The input is the one cell of a CSV file's time column. */
public final class TimeFuzz {
    static final List<String> SEEDS = List.of(
            "2024-02-29T23:59:59.123456789Z",
            "2024-03-31T02:30:00+05:30",
            "2024-10-27 02:30:00",
            "13/06/1987 9:05 PM",
            "20240102-03:04:05.678",
            "1700000000123",
            "1700000000.5",
            "1.7E9",
            "2 Jan 2024 03:04",
            "Tue, 02 Jan 2024 03:04:05 GMT",
            "2262-04-11T23:47:16.854775807Z",
            "2024-01-02T03:04:05+01:00[Europe/Paris]");
    private static final Schema SCHEMA = Schema.builder().timestamp("ts").build();

    private TimeFuzz() {}

    /** Writes the seeds into a folder. */
    public static void main(String[] arguments) throws IOException {
        for (String seed : SEEDS) {
            Files.writeString(Path.of(arguments[0], "seed" + seed.hashCode()), seed);
        }
    }

    /** Only a refusal is thrown, and a time that the JDK also reads is the same time. */
    public static void fuzzerTestOneInput(byte[] input) throws IOException {
        String cell = new String(input, UTF_8);
        byte[] file = ("ts\n\"" + cell.replace("\"", "\"\"") + "\"\n").getBytes(UTF_8);
        CsvSource source = Csv.sourceBuilder(new ByteArrayInputStream(file), "fuzz")
                .charset(UTF_8)
                .zone(ZoneId.of("Europe/Berlin"))
                .notices(notice -> {})
                .build();
        List<Object> times = new ArrayList<>();
        SourceContext context = collectingInto(times);
        try {
            source.open(context);
            Source.Progress progress;
            do {
                progress = source.poll(context);
            } while (progress != Source.Progress.ENDED);
        } catch (CsvOptionException ambiguous) {
            assertThat(times).isEmpty();
        } finally {
            source.close();
        }
        byTheJdk(cell).ifPresent(time -> assertThat(times).as(cell).isSubsetOf(time));
    }

    private static Optional<Instant> byTheJdk(String cell) {
        try {
            return Optional.of(OffsetDateTime.parse(cell).toInstant());
        } catch (DateTimeParseException e) {
            return Optional.empty();
        }
    }

    /** Stands in for a job, which would take far longer to start than the cell to parse. */
    private static SourceContext collectingInto(List<Object> times) {
        return (SourceContext) Proxy.newProxyInstance(
                SourceContext.class.getClassLoader(),
                new Class<?>[] {SourceContext.class},
                (proxy, method, values) -> switch (method.getName()) {
                    case "input" -> "in";
                    case "schema" -> SCHEMA;
                    case "maxRowBytes" -> 1 << 16;
                    case "newRow" -> SCHEMA.newRow();
                    case "position" -> zeros((Schema) values[0]);
                    case "emit" -> times.add(((Row) values[0]).getObject("ts"));
                    default -> null;
                });
    }

    private static RowBuilder zeros(Schema schema) {
        RowBuilder row = schema.newRow();
        for (Field field : schema.fields()) {
            row.setObject(
                    field,
                    switch (field.type().kind()) {
                        case BOOLEAN -> false;
                        case STRING -> "";
                        case BYTES -> new byte[0];
                        case TIMESTAMP -> Instant.EPOCH;
                        default -> 0;
                    });
        }
        return row;
    }
}
