package dev.tailrace.sql.internal.translate;

import dev.tailrace.core.row.DataType;
import dev.tailrace.operators.AsOfJoin;
import dev.tailrace.operators.Expression;
import dev.tailrace.operators.IntervalJoin;
import dev.tailrace.operators.Join;
import dev.tailrace.operators.RowStream;
import dev.tailrace.sql.internal.calcite.AsOfJoins;
import dev.tailrace.sql.internal.calcite.Types;
import dev.tailrace.sql.internal.text.Refusal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.jspecify.annotations.Nullable;

/** Chooses the join that keeps least: as-of where the query says so, then by window, then by interval, and else by key alone. */
final class Joining {
    private static final String HORIZON = "horizon";

    private final Translator translator;
    private final LogicalJoin node;
    private final JoinCondition condition;
    private final int leftWidth;
    private final boolean filtersVersions;
    /** The columns of the keys, on each side. */
    private final List<int[]> keys = new ArrayList<>();

    private Relation left;
    private Relation right;

    Joining(Translator translator, LogicalJoin node) {
        this.translator = translator;
        this.node = node;
        left = translator.keyed(node.getLeft()).assigned();
        int filters = translator.projections().droppingFilters();
        right = (node.getJoinType().projectsRight()
                        ? translator.keyed(node.getRight())
                        : translator.of(node.getRight()))
                .assigned();
        filtersVersions = translator.projections().droppingFilters() > filters;
        leftWidth = left.columns().size();
        condition = new JoinCondition(node.getCondition(), left, right);
    }

    Relation translate() {
        condition.keys.forEach(this::addKey);
        left = left.selected(List.of(HORIZON));
        right = right.selected(Stream.concat(left.stream().schema().names().stream(), Stream.of(HORIZON))
                .toList());
        // In a static table, rows that the join's key does not tell apart are not versions, so all that match are
        // found.
        boolean hasVersions = hasOneRowToAKey() || !translator.isLoadedFirst(node.getRight());
        if (condition.marker != null && (hasVersions || !isLookup(condition.marker))) {
            return asOf(condition.marker);
        }
        if (!left.stream().isUpdating() && !right.stream().isUpdating()) {
            for (int[] key : keys) {
                if (left.column(key[0]).isWindowEnd() && right.column(key[1]).isWindowEnd()) {
                    return windowed(key);
                }
            }
            JoinCondition.TimeBound lower = bound(SqlKind.GREATER_THAN, SqlKind.GREATER_THAN_OR_EQUAL);
            JoinCondition.TimeBound upper = bound(SqlKind.LESS_THAN, SqlKind.LESS_THAN_OR_EQUAL);
            if (lower != null && upper != null && lower.left() == upper.left() && lower.right() == upper.right()) {
                return interval(lower, upper);
            }
        }
        RowStream joined = join("join", Join.on());
        boolean looksUp =
                joined.hasEventTime() && !joined.isUpdating() && !right.stream().hasEventTime();
        return result(joined, column -> looksUp ? column : column.plain(), Column::plain);
    }

    private Relation windowed(int[] end) {
        UnaryOperator<Column> role = column -> switch (column.role()) {
            case WINDOW_END, ASSIGNED_END ->
                column.equals(left.column(end[0])) || column.equals(right.column(end[1]))
                        ? column.with(Column.Role.WINDOW_END)
                        : column.plain();
            case WINDOW_START -> column;
            case EVENT_TIME ->
                (left.columns().contains(column) ? left.column(end[0]) : right.column(end[1])).role()
                                == Column.Role.WINDOW_END
                        ? column
                        : column.plain();
            default -> column.plain();
        };
        return result(join("window join", Join.windowed(left.stored(end[0]))), role, role);
    }

    /** A pair has the later of its two times, so each of them trails the result's by no more than the interval allows. */
    private Relation interval(JoinCondition.TimeBound lower, JoinCondition.TimeBound upper) {
        left = left.timedBy(lower.left());
        right = right.timedBy(lower.right());
        condition.rest.removeAll(List.of(lower.conjunct(), upper.conjunct()));
        IntervalJoin how = Join.interval(lower.difference(), upper.difference());
        how = lower.kind() == SqlKind.GREATER_THAN ? how.excludingLower() : how;
        how = upper.kind() == SqlKind.LESS_THAN ? how.excludingUpper() : how;
        return result(
                join("interval join", how),
                column -> column.trailing(upper.difference()),
                column -> column.trailing(lower.difference().negated()));
    }

    private Relation asOf(RexCall marker) {
        boolean versioned = marker.getOperator().equals(AsOfJoins.VERSION_AT);
        String word = versioned ? "SYSTEM_TIME" : "MATCH_CONDITION";
        if (node.getJoinType() != JoinRelType.INNER && node.getJoinType() != JoinRelType.LEFT) {
            throw new Refusal(word, "FOR SYSTEM_TIME AS OF is supported in inner and left joins.");
        }
        RexNode operand = marker.getOperands().get(0);
        if (filtersVersions && !isLookup(marker)) {
            throw new Refusal(
                    word,
                    "A filter on the right table would lose the time at which a version ends. Filter after the join, or in the ON of FOR SYSTEM_TIME.");
        }
        if (right.stream().isUpdating() && !hasOneRowToAKey()) {
            throw new Refusal(
                    word,
                    "The right table may have several rows at once for this join's key. Give the ON an equality for each column of its primary key, PARTITION BY or GROUP BY.");
        }
        try {
            return result(
                    join("as-of join", versioned ? versionAt(operand) : matching(operand)),
                    UnaryOperator.identity(),
                    Column::plain);
        } catch (IllegalArgumentException e) {
            throw new Refusal(word, String.valueOf(e.getMessage()));
        }
    }

    private boolean hasOneRowToAKey() {
        List<String> joinedOn = keys.stream().map(key -> right.stored(key[1])).toList();
        return right.stream().isUpdating()
                && right.stream().key().filter(joinedOn::containsAll).isPresent();
    }

    private boolean isLookup(RexCall marker) {
        return marker.getOperator().equals(AsOfJoins.VERSION_AT)
                && !node.getJoinType().generatesNullsOnLeft()
                && isLeftClock(marker.getOperands().get(0));
    }

    private boolean isLeftClock(RexNode time) {
        return (time instanceof RexInputRef column && column.getIndex() < leftWidth)
                ? left.column(column.getIndex()).role() == Column.Role.CLOCK
                : Projections.isClock(time);
    }

    private AsOfJoin versionAt(RexNode time) {
        int index = time instanceof RexInputRef column && column.getIndex() < leftWidth ? column.getIndex() : -1;
        if (isLeftClock(time)) {
            return Join.asOf().immediate();
        }
        if (index < 0
                || !left.column(index).isEventTime()
                || !right.stream().hasEventTime()
                || right.columns().stream().anyMatch(column -> column.role() == Column.Role.TRAILING)) {
            throw new IllegalArgumentException(
                    "AS OF needs a time attribute of the left table, and a right table with a WATERMARK.");
        }
        left = left.timedBy(index);
        return Join.asOf();
    }

    private AsOfJoin matching(RexNode match) {
        JoinCondition.TimeBound bound = condition.timeBound(match);
        if (bound == null || (bound.kind() != SqlKind.LESS_THAN && bound.kind() != SqlKind.LESS_THAN_OR_EQUAL)) {
            throw new IllegalArgumentException(
                    "MATCH_CONDITION must be left >= right or left > right, between the columns of the two tables' watermarks.");
        }
        if (!condition.rest.isEmpty()) {
            throw new IllegalArgumentException(
                    "The ON of an ASOF JOIN takes only equalities between its two sides. Filter in a subquery or in WHERE.");
        }
        left = left.timedBy(bound.left());
        right = right.timedBy(bound.right());
        AsOfJoin how = bound.kind() == SqlKind.LESS_THAN ? Join.asOf().strictlyBefore() : Join.asOf();
        return bound.difference().isZero() ? how : how.horizons(bound.difference());
    }

    private JoinCondition.@Nullable TimeBound bound(SqlKind strict, SqlKind loose) {
        return condition.bounds.stream()
                .filter(bound -> bound.kind() == strict || bound.kind() == loose || bound.kind() == SqlKind.EQUALS)
                .findFirst()
                .orElse(null);
    }

    private RowStream join(String kind, Join plain) {
        Join how = plain.keepBothKeys();
        for (int[] key : keys) {
            how = how.key(left.stored(key[0]), right.stored(key[1]));
        }
        if (!condition.rest.isEmpty()) {
            Scalars both = new Scalars(
                    Stream.concat(left.columns().stream().limit(leftWidth), right.columns().stream())
                            .toList(),
                    translator.library());
            how = how.where(condition.rest.stream()
                    .map(both::of)
                    .reduce(Expression::and)
                    .orElseThrow());
        }
        RowStream rows = left.stream();
        return translator.named(
                kind,
                switch (node.getJoinType()) {
                    case INNER -> rows.join(right.stream(), how);
                    case LEFT -> rows.leftJoin(right.stream(), how);
                    case RIGHT -> rows.rightJoin(right.stream(), how);
                    case FULL -> rows.fullJoin(right.stream(), how);
                    case SEMI -> rows.semiJoin(right.stream(), how);
                    case ANTI -> rows.antiJoin(right.stream(), how);
                    default -> throw new Refusal("JOIN", "%s joins are not supported.".formatted(node.getJoinType()));
                });
    }

    /** A side that can be NULL says nothing about time. */
    private Relation result(RowStream joined, UnaryOperator<Column> leftRole, UnaryOperator<Column> rightRole) {
        JoinRelType type = node.getJoinType();
        Stream<Column> lefts =
                left.columns().stream().limit(leftWidth).map(type.generatesNullsOnLeft() ? Column::plain : leftRole);
        Stream<Column> rights = right.columns().stream()
                .limit(node.getRowType().getFieldCount() - leftWidth)
                .map(column -> type.generatesNullsOnRight() ? column.plain() : rightRole.apply(column));
        List<Column> columns = new ArrayList<>(Stream.concat(lefts, rights).toList());
        if (type == JoinRelType.INNER) {
            preferKey(joined, columns);
        }
        return Relation.of(joined, columns);
    }

    /** Of two equal columns, reads the one in the result's key, so that the key survives whichever the query selects. */
    private void preferKey(RowStream joined, List<Column> columns) {
        List<String> resultKey = joined.key().orElse(List.of());
        for (int[] key : keys) {
            boolean inLeft = resultKey.contains(left.stored(key[0]));
            int other = inLeft ? leftWidth + key[1] : key[0];
            // The two zeros of a float are equal, and not the same.
            if (inLeft != resultKey.contains(right.stored(key[1]))
                    && key[0] < leftWidth
                    && leftWidth + key[1] < columns.size()
                    && !left.storedType(key[0]).equals(Optional.of(DataType.FLOAT64))) {
                columns.set(other, columns.get(other).storedAs(inLeft ? left.stored(key[0]) : right.stored(key[1])));
            }
        }
    }

    /** The operators match keys word for word, so both must be stored, and with one type. */
    private void addKey(JoinCondition.Key key) {
        RexNode theirs = RexUtil.shift(key.right(), -leftWidth);
        if (!key.nullsMatch()
                && key.left() instanceof RexInputRef a
                && theirs instanceof RexInputRef b
                && left.storedType(a.getIndex())
                        .filter(type -> right.storedType(b.getIndex()).equals(Optional.of(type)))
                        .isPresent()
                && keys.stream().noneMatch(known -> known[0] == a.getIndex() || known[1] == b.getIndex())) {
            keys.add(new int[] {a.getIndex(), b.getIndex()});
            return;
        }
        RelDataType common = node.getCluster()
                .getTypeFactory()
                .leastRestrictive(List.of(key.left().getType(), theirs.getType()));
        if (common == null || losesDigits(key.left().getType(), common) || losesDigits(theirs.getType(), common)) {
            condition.rest.add(key.conjunct());
            return;
        }
        DataType type = Types.of(common);
        if (condition.marker != null && !key.nullsMatch() && addNarrowedKey(key.left(), theirs, type)) {
            return;
        }
        Expression ours = Scalars.cast(translator.scalars(left).of(key.left()), type);
        Expression other = Scalars.cast(translator.scalars(right).of(theirs), type);
        if (key.nullsMatch()) {
            Expression zero =
                    Scalars.cast(Constants.of(translator.library().rex().makeZeroLiteral(common)), type);
            addKey(ours.isNull(), other.isNull());
            addKey(ours.orElse(zero), other.orElse(zero));
        } else if (theirs instanceof RexInputRef column
                && Casts.fits(right, column.getIndex(), type)
                && keys.stream().noneMatch(known -> known[1] == column.getIndex())) {
            // A copy of the column would hide that it is the right side's own key.
            keys.add(new int[] {left.columns().size(), column.getIndex()});
            left = left.plus(ours);
        } else {
            addKey(ours, other);
        }
    }

    /** Looks a BIGINT up in an INT key as that, since a widened key would no longer be known to be one. */
    private boolean addNarrowedKey(RexNode ours, RexNode theirs, DataType common) {
        if (!common.equals(DataType.INT64)
                || !(RexUtil.removeCast(theirs) instanceof RexInputRef column)
                || !Casts.fits(right, column.getIndex(), DataType.INT32)
                || keys.stream().anyMatch(known -> known[1] == column.getIndex())) {
            return false;
        }
        Expression value = translator.scalars(left).of(ours);
        keys.add(new int[] {left.columns().size(), column.getIndex()});
        left = left.plus(Conversions.orNull(value, value.cast(DataType.INT32)));
        return true;
    }

    private static boolean losesDigits(RelDataType from, RelDataType to) {
        return SqlTypeUtil.isDecimal(to)
                && SqlTypeUtil.isDecimal(from)
                && (to.getScale() < from.getScale()
                        || to.getPrecision() - to.getScale() < from.getPrecision() - from.getScale());
    }

    private void addKey(Expression ours, Expression theirs) {
        keys.add(new int[] {left.columns().size(), right.columns().size()});
        left = left.plus(ours);
        right = right.plus(theirs);
    }
}
