package dev.tailrace.operators.internal.join;

import dev.tailrace.core.internal.row.Rows;
import dev.tailrace.core.internal.words.Cell;
import dev.tailrace.core.internal.words.Words;
import dev.tailrace.core.row.DataType;
import dev.tailrace.core.row.Field;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.Schema;
import dev.tailrace.operators.internal.expr.Copies;
import dev.tailrace.operators.internal.expr.Projection;
import dev.tailrace.operators.internal.expr.Registers;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Writes the rows of a join into a blank row of its schema. It sets neither event time nor change kind, and leaves any extra
 * columns to the caller. Reached from a template's constant, it compiles to straight copies.
 *
 * @param schema the joined columns
 * @param leftNames the joined column that shows each left column
 * @param rightNames the joined column that shows each right column
 * @param left copies the left columns
 * @param right copies the right columns, but for keys that are given once
 * @param noLeft given the right row: NULL for the left columns, and its values for keys that are given once
 * @param noRight NULL for the right columns
 */
public record JoinedRows(
        Schema schema,
        Map<String, String> leftNames,
        Map<String, String> rightNames,
        Projection left,
        Projection right,
        Projection noLeft,
        Projection noRight) {

    /** One joined column, and the columns that it can come from. */
    private record Column(
            String name,
            DataType type,
            @Nullable String left,
            @Nullable String right) {}

    /** Lays out the keys, the left columns, the right ones, and then {@code extra}. With {@code bothKeys}, keys stay where they are. */
    public static JoinedRows of(
            JoinKind kind,
            Schema left,
            JoinKey leftKey,
            Schema right,
            JoinKey rightKey,
            String prefix,
            boolean bothKeys,
            Schema extra) {
        List<String> leftKeys = bothKeys ? List.of() : leftKey.columns();
        List<String> rightKeys = bothKeys ? List.of() : rightKey.columns();
        List<Column> columns = new ArrayList<>();
        // A left column that meets several right ones can stand for only the first where the left row is missing.
        Set<String> shown = new HashSet<>(kind.keepsRight() ? List.of() : rightKeys);
        for (String name : new LinkedHashSet<>(leftKeys)) {
            String other = rightKeys.get(leftKeys.indexOf(name));
            shown.add(other);
            DataType type = left.field(name).type();
            columns.add(new Column(
                    name,
                    nullableIf(kind.keepsRight() && right.field(other).type().isNullable(), type),
                    name,
                    other));
        }
        for (Field field : left.fields()) {
            if (!leftKeys.contains(field.name())) {
                columns.add(new Column(field.name(), nullableIf(kind.keepsRight(), field.type()), field.name(), null));
            }
        }
        for (Field field : right.fields()) {
            if (!shown.contains(field.name())) {
                columns.add(new Column(
                        prefix + field.name(), nullableIf(kind.keepsLeft(), field.type()), null, field.name()));
            }
        }
        return over(columns, schemaOf(columns, extra), left, right);
    }

    public void write(Row leftRow, Row rightRow, Registers registers, Row result) {
        Words.dropTail(result);
        left.write(leftRow, registers, result);
        right.write(rightRow, registers, result);
    }

    /** Only for a kind that {@linkplain JoinKind#keepsLeft keeps left rows}. */
    public void writeLeft(Row leftRow, Registers registers, Row result) {
        Words.dropTail(result);
        left.write(leftRow, registers, result);
        noRight.write(leftRow, registers, result);
    }

    /** Only for a kind that {@linkplain JoinKind#keepsRight keeps right rows}. */
    public void writeRight(Row rightRow, Registers registers, Row result) {
        Words.dropTail(result);
        noLeft.write(rightRow, registers, result);
        right.write(rightRow, registers, result);
    }

    private static Schema schemaOf(List<Column> columns, Schema extra) {
        Set<String> seen = new HashSet<>();
        List<String> clashes = Stream.concat(columns.stream().map(Column::name), extra.names().stream())
                .filter(name -> !seen.add(name))
                .toList();
        if (!clashes.isEmpty()) {
            throw new IllegalArgumentException(
                    "The join would have two columns called each of %s. Give the right side's a prefix, as in prefix(\"right_\"), or rename some with select."
                            .formatted(clashes));
        }
        Schema.Builder schema = Schema.builder();
        columns.forEach(column -> schema.column(column.name(), column.type()));
        extra.fields().forEach(field -> schema.column(field.name(), field.type()));
        return schema.build();
    }

    private static JoinedRows over(List<Column> columns, Schema schema, Schema left, Schema right) {
        Map<String, String> leftNames = new HashMap<>();
        Map<String, String> rightNames = new HashMap<>();
        List<Copies.Copy> ofLeft = new ArrayList<>();
        List<Copies.Copy> ofRight = new ArrayList<>();
        List<Copies.Copy> noLeft = new ArrayList<>();
        List<Copies.Copy> noRight = new ArrayList<>();
        for (Column column : columns) {
            Cell to = Rows.cell(schema, column.name());
            Cell fromRight = null;
            if (column.right() != null) {
                fromRight = Rows.cell(right, column.right());
                rightNames.put(column.right(), column.name());
            }
            if (column.left() != null) {
                leftNames.put(column.left(), column.name());
                ofLeft.add(new Copies.Copy(Rows.cell(left, column.left()), to));
                noLeft.add(new Copies.Copy(fromRight, to));
            } else {
                ofRight.add(new Copies.Copy(fromRight, to));
                noRight.add(new Copies.Copy(null, to));
            }
        }
        return new JoinedRows(
                schema,
                Map.copyOf(leftNames),
                Map.copyOf(rightNames),
                Copies.of(ofLeft),
                Copies.of(ofRight),
                Copies.of(noLeft),
                Copies.of(noRight));
    }

    private static DataType nullableIf(boolean nullable, DataType type) {
        return nullable ? type.nullable() : type;
    }
}
