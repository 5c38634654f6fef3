package dev.tailrace.operators;

import dev.tailrace.core.row.DataType;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.RowBuilder;
import dev.tailrace.core.row.Schema;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.BiPredicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The batch answer to each kind of join, and the rows that the tests of joins share. */
enum NestedLoops {
    INNER,
    LEFT,
    RIGHT,
    FULL,
    SEMI,
    ANTI;

    static final Schema SCHEMA = Schema.builder()
            .timestamp("ts")
            .column("k", DataType.STRING.nullable())
            .int64("id")
            .int64("v")
            .int32("side")
            .build();

    /** Side 0 is the left. */
    record Item(long ts, @Nullable String k, long id, long v, int side) {
        static Item random(Random random, long ts, long id, int side) {
            String[] keys = {"", "a", "a key of several words", null};
            return new Item(ts, keys[random.nextInt(keys.length)], id, random.nextInt(3), side);
        }

        RowBuilder row() {
            RowBuilder row = SCHEMA.newRow().set(SCHEMA.timestampField("ts"), ts);
            return row.setObject("k", k).setObject("id", id).setObject("v", v).setObject("side", side);
        }

        boolean sameKey(Item other) {
            return k != null && k.equals(other.k);
        }
    }

    RowStream join(RowStream left, RowStream right, Join how) {
        return switch (this) {
            case INNER -> left.join(right, how);
            case LEFT -> left.leftJoin(right, how);
            case RIGHT -> left.rightJoin(right, how);
            case FULL -> left.fullJoin(right, how);
            case SEMI -> left.semiJoin(right, how);
            case ANTI -> left.antiJoin(right, how);
        };
    }

    /** The results, as {@link #show} gives those of a join with the prefix r_. */
    List<String> answer(List<Item> items, BiPredicate<Item, Item> matches) {
        List<Item> lefts = items.stream().filter(item -> item.side == 0).toList();
        List<Item> rights = items.stream().filter(item -> item.side == 1).toList();
        List<String> results = new ArrayList<>();
        for (Item left : lefts) {
            List<Item> found =
                    rights.stream().filter(right -> matches.test(left, right)).toList();
            if (this != SEMI && this != ANTI) {
                found.forEach(right -> results.add(text(left.k, left.id, left.v, right.id, right.v)));
            }
            if (found.isEmpty() ? this == LEFT || this == FULL || this == ANTI : this == SEMI) {
                results.add(text(left.k, left.id, left.v, null, null));
            }
        }
        for (Item right : rights) {
            if ((this == RIGHT || this == FULL) && lefts.stream().noneMatch(left -> matches.test(left, right))) {
                results.add(text(right.k, null, null, right.id, right.v));
            }
        }
        return results.stream().sorted().toList();
    }

    static List<String> show(List<Row> rows) {
        return rows.stream()
                .map(row -> text(Stream.of("k", "id", "v", "r_id", "r_v")
                        .map(name -> row.schema().names().contains(name) ? row.getObject(name) : null)
                        .toArray()))
                .sorted()
                .toList();
    }

    private static String text(@Nullable Object... values) {
        return Arrays.toString(values);
    }
}
