package dev.tailrace.sql;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Writes a random query over the tables t0 to t2 and the keyed table p, in our dialect and in DuckDB's. Every query has the
 * columns k, v, d and s, so any can feed any other. No result depends on how ties are broken.
 */
final class RandomQuery {
    /** The same query twice. */
    record Text(String ours, String duck) {
        Text(String both) {
            this(both, both);
        }

        static Text of(String format, Text... parts) {
            return new Text(
                    format.formatted(Arrays.stream(parts).map(Text::ours).toArray()),
                    format.formatted(Arrays.stream(parts).map(Text::duck).toArray()));
        }
    }

    private final Random random;

    RandomQuery(Random random) {
        this.random = random;
    }

    Text query(int depth) {
        if (depth == 0) {
            return random.nextInt(3) == 0 ? timed() : new Text("SELECT k, v, d, s FROM " + pick("t0", "t1", "t2", "p"));
        }
        Text in = query(depth - 1);
        return switch (random.nextInt(11)) {
            case 0 -> Text.of("SELECT * FROM (%s) a WHERE " + condition("a"), in);
            case 1 -> Text.of("SELECT " + values("a", "a") + " FROM (%s) a", in);
            case 2 ->
                Text.of(
                        "SELECT k, " + aggregates() + " FROM (%s) a GROUP BY k"
                                + pick("", "", " HAVING COUNT(*) > 1", " HAVING MIN(v) < 2 AND k > 0"),
                        in);
            // With no rows, a stream's aggregate has no row either.
            case 3 ->
                Text.of(
                        random.nextBoolean()
                                ? "SELECT MAX(k) AS k, " + aggregates() + " FROM (%s) a HAVING COUNT(*) > 0"
                                : "SELECT MOD(v, 3) AS k, " + aggregates() + " FROM (%s) a GROUP BY MOD(v, 3)",
                        in);
            case 4 -> Text.of("SELECT DISTINCT " + values("a", "a") + " FROM (%s) a", in);
            case 5 -> Text.of("(%s) " + pick("UNION ALL", "UNION ALL", "UNION") + " (%s)", in, other(depth));
            case 6, 7 ->
                Text.of(
                        "SELECT " + values("a", "b") + " FROM (%s) a " + joinType() + " JOIN (%s) b ON " + match()
                                + pick("", "", " WHERE " + condition(pick("a", "b"))),
                        in,
                        other(depth));
            case 8 ->
                Text.of(
                        "SELECT * FROM (%s) a WHERE " + pick("", "NOT ") + "EXISTS (SELECT 1 FROM (%s) b WHERE "
                                + match() + ")",
                        in,
                        other(depth));
            case 9 ->
                Text.of(
                        "SELECT * FROM (%s) a WHERE " + pick("a.k", "a.v", "a.v + 1") + pick(" IN", " NOT IN")
                                + " (SELECT " + pick("b.k", "b.v") + " FROM (%s) b"
                                + pick("", " WHERE b.v > 99", " WHERE b.s = a.s", " WHERE " + condition("b")) + ")",
                        in,
                        other(depth));
            default ->
                Text.of(
                        "SELECT k, " + pick("v", "rn AS v") + ", d, s FROM (SELECT *, ROW_NUMBER() OVER ("
                                + pick("", "PARTITION BY k ", "PARTITION BY s, k + 1 ") + totalOrder()
                                + ") AS rn FROM (%s) a) r WHERE "
                                + pick(
                                        "rn = 1",
                                        "rn <= 3",
                                        "rn < 3 AND v > 0",
                                        "rn = 2",
                                        "2 >= rn",
                                        "rn BETWEEN 2 AND 4"),
                        in);
        };
    }

    /** Also reads u0 and u1, which have a key and event time, and the view of t1's last rows. One side or both update. */
    Text windowJoinOfUpdates(String type) {
        List<String> tables = Arrays.asList(pick("u0", "u0", "last1"), pick("u0", "u1", "last1", "t0"));
        Collections.shuffle(tables, random);
        // Both sides need the same windows, or few rows would match.
        long seed = random.nextLong();
        return windowJoin(
                values("a", "b"),
                type,
                match(),
                new RandomQuery(new Random(seed)).window(tables.get(0)),
                new RandomQuery(new Random(seed)).window(tables.get(1)));
    }

    /** The forms that read a window's bounds and so need a row for each window, over updating input. */
    Text byWindowOfUpdates() {
        return Text.of(
                random.nextBoolean()
                        ? "SELECT k, " + aggregates()
                                + " FROM %s a WHERE window_end > ts + INTERVAL '1' SECOND GROUP BY k, window_start, window_end"
                        : "SELECT k, rn AS v, d, s FROM (SELECT *, ROW_NUMBER() OVER (PARTITION BY window_start, window_end "
                                + totalOrder() + ") AS rn FROM %s a) r WHERE rn <= 2",
                window(pick("u0", "last1")));
    }

    private static Text windowJoin(String values, String type, String match, Text left, Text right) {
        return Text.of(
                "SELECT " + values + " FROM (SELECT * FROM %s x) a " + type
                        + " JOIN (SELECT * FROM %s y) b ON a.window_start = b.window_start AND a.window_end = b.window_end AND "
                        + match,
                left,
                right);
    }

    private Text other(int depth) {
        return query(random.nextInt(depth));
    }

    /** The forms that need event time. No two rows of a table have one time. */
    private Text timed() {
        String table = pick("t0", "t1", "t2");
        String right = pick("t0", "t1", "t2");
        return switch (random.nextInt(9)) {
            case 0, 1 ->
                Text.of(
                        "SELECT k, " + aggregates() + " FROM %s a"
                                + pick("", " WHERE " + condition("a"), " WHERE window_end > ts + INTERVAL '2' SECOND")
                                + " GROUP BY k, window_start, window_end",
                        window(table));
            case 2 ->
                new Text(("SELECT k, " + pick("COUNT(v)", "SUM(v)", "MAX(v)") + " OVER w AS v, "
                                + pick("SUM(d)", "MIN(d)") + " OVER w AS d, LAG(s, " + pick("1", "2")
                                + ") OVER (ORDER BY ts) AS s FROM %s WINDOW w AS (" + pick("", "PARTITION BY k ")
                                + "ORDER BY ts "
                                + pick(
                                        "",
                                        "ROWS 2 PRECEDING",
                                        "ROWS UNBOUNDED PRECEDING",
                                        "RANGE BETWEEN INTERVAL '7' SECOND PRECEDING AND CURRENT ROW")
                                + ")")
                        .formatted(table));
            case 3 ->
                new Text(
                        "SELECT %s FROM %s a %s JOIN %s b ON %s AND b.ts %s a.ts - INTERVAL '%d' SECOND AND a.ts + INTERVAL '%d' SECOND %s b.ts"
                                .formatted(
                                        values("a", "b"),
                                        table,
                                        joinType(),
                                        right,
                                        match(),
                                        pick(">", ">="),
                                        random.nextInt(6),
                                        1 + random.nextInt(6),
                                        pick(">", ">=")));
            case 4 -> windowJoin(values("a", "b"), joinType(), match(), window(table), window(right));
            case 5 ->
                new Text(
                        "SELECT k, v, d, s FROM (SELECT *, ROW_NUMBER() OVER (PARTITION BY k ORDER BY ts %s) AS rn FROM %s) r WHERE rn = 1"
                                .formatted(pick("ASC", "DESC"), table));
            case 6 ->
                Text.of(
                        "SELECT k, rn AS v, d, s FROM (SELECT *, ROW_NUMBER() OVER (PARTITION BY window_start, window_end "
                                + pick(totalOrder(), "ORDER BY ts DESC") + ") AS rn FROM %s a) r WHERE rn <= "
                                + pick("1", "2"),
                        window(table));
            case 7 ->
                Text.of(
                        "SELECT MIN(k) AS k, " + aggregates() + " FROM (SELECT window_start, window_end, k, "
                                + aggregates()
                                + " FROM %s a GROUP BY k, window_start, window_end) w GROUP BY window_start, window_end",
                        window(table));
            default -> {
                String select = "SELECT %s FROM %s a ".formatted(values("a", "b"), table);
                String left = pick("", "LEFT ");
                String time = pick("a.ts >= b.ts", "a.ts > b.ts", "b.ts <= a.ts");
                String where = pick("", " WHERE " + condition("a") + " AND " + condition("b"));
                yield new Text(
                        select
                                + "%sASOF JOIN %s b MATCH_CONDITION %s ON a.k = b.k".formatted(left, right, time)
                                + where,
                        select + "ASOF %sJOIN %s b ON a.k = b.k AND %s".formatted(left, right, time) + where);
            }
        };
    }

    /** DuckDB gets the definition: each row with every window that holds it. */
    private Text window(String table) {
        int step = pick(2, 5);
        int size = step * pick(1, 2, 3);
        int offset = pick(0, 0, 1);
        String function = pick("TUMBLE", "HOP", "CUMULATE");
        String lengths = (function.equals("TUMBLE") ? Stream.of(size, offset) : Stream.of(step, size, offset))
                .map("INTERVAL '%d' SECOND"::formatted)
                .collect(Collectors.joining(", "));
        String bounds =
                "SELECT make_timestamp((i * %d + %d) * 1000000) AS window_start, window_start + to_seconds(j) AS window_end FROM range(-20, 60) x(i), range(%d, %d, %d) y(j)"
                        .formatted(
                                function.equals("HOP") ? step : size,
                                offset,
                                function.equals("CUMULATE") ? step : size,
                                size + 1,
                                step);
        return new Text(
                "TABLE(%s(TABLE %s, DESCRIPTOR(ts), %s))".formatted(function, table, lengths),
                "(SELECT * FROM %s, (%s) WHERE ts >= window_start AND ts < window_end)".formatted(table, bounds));
    }

    private String values(String a, String b) {
        return "%s AS k, %s AS v, %s AS d, %s AS s"
                .formatted(
                        pick(a + ".k", b + ".k", "COALESCE(%s.k, %s.v)".formatted(a, b)),
                        pick(
                                b + ".v",
                                "%s.v - %s.k".formatted(a, b),
                                "CASE WHEN %s THEN %s.v ELSE 1 END".formatted(condition(a), b),
                                "NULLIF(%s.v, 2)".formatted(a)),
                        pick(a + ".d", b + ".d", "%s.d + %s.d".formatted(a, b), "-%s.d".formatted(b)),
                        pick(a + ".s", b + ".s", "%s.s || %s.s".formatted(a, b), "'c'"));
    }

    private String aggregates() {
        return "%s AS v, %s AS d, %s AS s"
                .formatted(
                        pick(
                                "COUNT(*)",
                                "COUNT(v)",
                                "SUM(v)",
                                "MAX(v)",
                                "COUNT(DISTINCT s)",
                                "SUM(DISTINCT v)",
                                "COUNT(*) FILTER (WHERE v > 1)",
                                "MIN(v) + COUNT(d)"),
                        pick("SUM(d)", "MIN(d)", "MAX(d) FILTER (WHERE s <> 'a')"),
                        pick("MIN(s)", "MAX(s)"));
    }

    private String condition(String table) {
        String simple = pick(
                        "#.v > 1",
                        "#.k <> 2",
                        "#.s IS NULL",
                        "#.d IS NOT NULL",
                        "#.k IN (0, 2)",
                        "#.v NOT IN (1, 3)",
                        "#.d BETWEEN -1 AND 2.5",
                        "#.s < 'b'",
                        "#.k = #.v",
                        "#.k IS DISTINCT FROM 1",
                        "(#.v < 3) IS NOT TRUE",
                        "1 = 1")
                .replace("#", table);
        return switch (random.nextInt(7)) {
            case 0 -> "(%s OR %s)".formatted(simple, condition(table));
            case 1 -> "(%s AND %s)".formatted(simple, condition(table));
            case 2 -> "NOT (%s)".formatted(simple);
            default -> simple;
        };
    }

    private String match() {
        return pick(
                        "a.k = b.k",
                        "a.k = b.k",
                        "b.v = a.k",
                        "a.s = b.s AND a.k = b.k",
                        "a.k IS NOT DISTINCT FROM b.k",
                        "a.k + 1 = b.v",
                        "a.d = b.v",
                        "a.k = b.k AND a.k = b.v",
                        "a.v > b.v + 2")
                + pick("", "", "", " AND a.v <= b.v", " AND " + condition("a"), " AND " + condition("b"));
    }

    private String totalOrder() {
        return Stream.of("v", "d", "s", "k")
                .map(column -> column + pick("", " DESC") + pick("", " NULLS FIRST", " NULLS LAST"))
                .collect(Collectors.joining(", ", "ORDER BY ", ""));
    }

    private String joinType() {
        return pick("INNER", "LEFT", "RIGHT", "FULL");
    }

    private String pick(String... choices) {
        return choices[random.nextInt(choices.length)];
    }

    private int pick(int... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
