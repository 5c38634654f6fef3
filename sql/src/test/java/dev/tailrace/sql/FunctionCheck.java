package dev.tailrace.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.core.row.DataType;
import dev.tailrace.core.row.Field;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.Schema;
import dev.tailrace.operators.Pipeline;
import dev.tailrace.operators.test.TestJob;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Runs SQL expressions over seeded rows, and compares each value with what plain Java gives. */
final class FunctionCheck {
    static final Schema SCHEMA = Schema.builder()
            .column("s", DataType.STRING.nullable())
            .column("p", DataType.STRING.nullable())
            .column("i", DataType.INT32.nullable())
            .column("j", DataType.INT32.nullable())
            .column("d", DataType.decimal(12, 4).nullable())
            .column("f", DataType.FLOAT64.nullable())
            .column("t", DataType.timestamp(3).nullable())
            .column("u", DataType.timestamp(9).nullable())
            .build();

    record In(String s, String p, int i, int j, BigDecimal d, double f, LocalDateTime t, LocalDateTime u) {}

    private final Map<String, Function<In, @Nullable Object>> answers = new LinkedHashMap<>();

    /** A row of NULLs must give NULL. */
    FunctionCheck that(String expression, Function<In, @Nullable Object> answer) {
        answers.put(expression, answer);
        return this;
    }

    void run() {
        List<String> expressions = List.copyOf(answers.keySet());
        try (TestJob job = start("SELECT " + String.join(", ", expressions) + " FROM r")) {
            Random random = new Random(7);
            for (int n = 0; n < 400; n++) {
                In in = new In(
                        text(random, 12),
                        text(random, 3),
                        random.nextInt(25) - 12,
                        random.nextInt(9) - 2,
                        BigDecimal.valueOf(random.nextInt(20_000) - 10_000, random.nextInt(5))
                                .setScale(4),
                        (random.nextInt(200_000) - 100_000) / 1000.0,
                        time(random, 1_000_000),
                        time(random, 1));
                Row row = job.publish("r", in.s, in.p, in.i, in.j, in.d, in.f, plain(in.t), plain(in.u))
                        .take("out")
                        .get(0);
                for (Field field : row.schema().fields()) {
                    String expression = expressions.get(field.index());
                    assertThat(plain(row.getObject(field)))
                            .as("%s of %s", expression, in)
                            .isEqualTo(plain(Objects.requireNonNull(answers.get(expression))
                                    .apply(in)));
                }
            }
            Row nulls = job.publish("r", new Object[SCHEMA.fields().size()])
                    .take("out")
                    .get(0);
            nulls.schema()
                    .fields()
                    .forEach(field -> assertThat(nulls.isNull(field))
                            .as(expressions.get(field.index()))
                            .isTrue());
        }
    }

    static TestJob start(String query) {
        Pipeline pipeline = Pipeline.named("functions");
        Sql.on(pipeline).stream("r", pipeline.input("r", SCHEMA)).query(query).output("out");
        return TestJob.of(pipeline);
    }

    /** The values of a select list for a row that has only these two. */
    static List<@Nullable Object> select(String list, @Nullable String s, @Nullable Integer i) {
        try (TestJob job = start("SELECT " + list + " FROM r")) {
            Row row = job.publish("r", s, null, i, null, null, null, null, null)
                    .take("out")
                    .get(0);
            return row.schema().fields().stream().map(row::getObject).toList();
        }
    }

    private static @Nullable Object plain(@Nullable Object value) {
        if (value instanceof LocalDateTime time) {
            return time.toInstant(ZoneOffset.UTC);
        }
        return value instanceof Integer number ? Long.valueOf(number.longValue()) : value;
    }

    private static String text(Random random, int limit) {
        return random.ints(random.nextInt(limit), 0, 7)
                .mapToObj(List.of("a", "a", "b", " ", "é", "€", "%")::get)
                .collect(Collectors.joining());
    }

    /** Often at midnight, and at the turn of a month. */
    private static LocalDateTime time(Random random, long unit) {
        LocalDateTime month = LocalDateTime.of(1965 + random.nextInt(70), 1 + random.nextInt(12), 1, 0, 0);
        return month.minusDays(random.nextInt(random.nextBoolean() ? 3 : 31))
                .plusNanos(random.nextInt(3) == 0 ? 0 : random.nextLong(86_400_000_000_000L / unit) * unit);
    }
}
