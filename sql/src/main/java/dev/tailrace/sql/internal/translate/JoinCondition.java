package dev.tailrace.sql.internal.translate;

import dev.tailrace.sql.internal.calcite.AsOfJoins;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.jspecify.annotations.Nullable;

/** A join's condition, taken apart into equal keys, bounds between the two event times, and the rest. */
final class JoinCondition {
    /** A value of each side, over the join's columns, and whether two NULLs match. */
    record Key(RexNode conjunct, RexNode left, RexNode right, boolean nullsMatch) {}

    /**
     * A comparison of two time attributes, as {@code right - left <kind> nanos}.
     *
     * @param right its column, among those of the right side
     */
    record TimeBound(RexNode conjunct, int left, int right, SqlKind kind, Duration difference) {}

    private record Shifted(int column, Duration shift) {}

    final List<Key> keys = new ArrayList<>();
    final List<TimeBound> bounds = new ArrayList<>();
    /** All that is not a key or a marker, the bounds included. */
    final List<RexNode> rest = new ArrayList<>();

    @Nullable
    RexCall marker;

    private final List<Column> columns;
    private final int leftWidth;

    JoinCondition(RexNode condition, Relation left, Relation right) {
        columns =
                Stream.concat(left.columns().stream(), right.columns().stream()).toList();
        leftWidth = left.columns().size();
        RelOptUtil.conjunctions(condition).forEach(this::add);
    }

    @Nullable
    TimeBound timeBound(RexNode conjunct) {
        if (!(conjunct instanceof RexCall call) || !(call.isA(SqlKind.ORDER_COMPARISON) || call.isA(SqlKind.EQUALS))) {
            return null;
        }
        Shifted first = shifted(call.getOperands().get(0));
        Shifted second = shifted(call.getOperands().get(1));
        if (first == null || second == null || (first.column() < leftWidth) == (second.column() < leftWidth)) {
            return null;
        }
        boolean rightFirst = first.column() >= leftWidth;
        Shifted left = rightFirst ? second : first;
        Shifted right = rightFirst ? first : second;
        return new TimeBound(
                conjunct,
                left.column(),
                right.column() - leftWidth,
                rightFirst ? call.getKind() : call.getKind().reverse(),
                left.shift().minus(right.shift()));
    }

    private void add(RexNode conjunct) {
        if (conjunct instanceof RexCall call
                && (call.getOperator().equals(AsOfJoins.VERSION_AT)
                        || call.getOperator().equals(AsOfJoins.MATCH))) {
            marker = call;
            return;
        }
        TimeBound bound = timeBound(conjunct);
        if (bound != null) {
            bounds.add(bound);
        }
        if (conjunct instanceof RexCall call && (call.isA(SqlKind.EQUALS) || call.isA(SqlKind.IS_NOT_DISTINCT_FROM))) {
            for (int first = 0; first < 2; first++) {
                RexNode left = call.getOperands().get(first);
                RexNode right = call.getOperands().get(1 - first);
                if (RelOptUtil.InputFinder.bits(left).length() <= leftWidth
                        && RelOptUtil.InputFinder.bits(right).asList().stream().allMatch(i -> i >= leftWidth)) {
                    keys.add(new Key(conjunct, left, right, !call.isA(SqlKind.EQUALS)));
                    return;
                }
            }
        }
        rest.add(conjunct);
    }

    private @Nullable Shifted shifted(RexNode node) {
        if (node instanceof RexInputRef column) {
            return columns.get(column.getIndex()).isEventTime() ? new Shifted(column.getIndex(), Duration.ZERO) : null;
        }
        if (!(node instanceof RexCall call)
                || !SqlTypeUtil.isTimestamp(call.getType())
                || call.getOperands().isEmpty()) {
            return null;
        }
        List<RexNode> operands = call.getOperands();
        RexNode first = operands.get(0);
        return switch (call.getKind()) {
            case CAST -> call.getType().getPrecision() >= first.getType().getPrecision() ? shifted(first) : null;
            case PLUS ->
                SqlTypeUtil.isInterval(first.getType())
                        ? shifted(operands.get(1), Constants.interval(first))
                        : shifted(first, Constants.interval(operands.get(1)));
            case MINUS -> shifted(first, Constants.interval(operands.get(1)).map(Duration::negated));
            case TIMESTAMP_ADD -> shifted(operands.get(2), TimeFunctions.added(call));
            default -> null;
        };
    }

    private @Nullable Shifted shifted(RexNode node, Optional<Duration> by) {
        Shifted time = shifted(node);
        return time == null || by.isEmpty()
                ? null
                : new Shifted(time.column(), time.shift().plus(by.get()));
    }
}
