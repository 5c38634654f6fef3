package dev.tailrace.sql.internal.translate;

import static java.util.Objects.requireNonNull;

import dev.tailrace.operators.Aggregate;
import dev.tailrace.operators.Aggregates;
import dev.tailrace.operators.Expression;
import dev.tailrace.operators.Rolling;
import dev.tailrace.operators.RowStream;
import dev.tailrace.sql.internal.text.Refusal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.rex.RexFieldCollation;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexVisitorImpl;
import org.apache.calcite.rex.RexWindow;
import org.apache.calcite.rex.RexWindowBound;
import org.apache.calcite.rex.RexWindowExclusion;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.jspecify.annotations.Nullable;

/** Turns the {@code OVER} aggregates of one projection into rolling aggregates, a step for each distinct window. */
final class Overs {
    private final Translator translator;
    private final Map<RexOver, Integer> computed = new HashMap<>();
    private Relation rows;

    Overs(Translator translator, Relation input) {
        this.translator = translator;
        this.rows = input;
    }

    /** The input, with a column added for each aggregate that {@link #replace} has met. */
    Relation rows() {
        return rows;
    }

    /** The same values, reading those columns in place of their {@code OVER}s. */
    List<RexNode> replace(List<RexNode> values) {
        Map<RexWindow, Set<RexOver>> byWindow = new LinkedHashMap<>();
        new RexVisitorImpl<@Nullable Void>(true) {
            @Override
            public @Nullable Void visitOver(RexOver over) {
                byWindow.computeIfAbsent(over.getWindow(), window -> new LinkedHashSet<>())
                        .add(over);
                return null;
            }
        }.visitEach(values);
        byWindow.forEach(this::roll);
        return new RexShuttle() {
            @Override
            public RexNode visitOver(RexOver over) {
                return new RexInputRef(requireNonNull(computed.get(over)), over.getType());
            }
        }.apply(values);
    }

    private void roll(RexWindow window, Set<RexOver> overs) {
        rows = rows.assigned();
        RexFieldCollation order = window.orderKeys.size() == 1 ? window.orderKeys.get(0) : null;
        int time = order != null && !order.getDirection().isDescending() && order.left instanceof RexInputRef column
                ? column.getIndex()
                : -1;
        boolean byClock = time >= 0
                ? rows.column(time).role() == Column.Role.CLOCK
                : order != null
                        && Projections.isClock(order.left)
                        && !order.getDirection().isDescending();
        if (!byClock && (time < 0 || !rows.column(time).isEventTime())) {
            throw new Refusal(
                    "OVER",
                    "OVER must be ordered by one time attribute, ascending. Any other order is supported for ROW_NUMBER() under a filter such as rn <= 3.");
        }
        if (byClock
                && !window.isRows()
                && !window.getLowerBound().isUnbounded()
                && rows.stream().hasEventTime()) {
            throw new Refusal(
                    "RANGE",
                    "A RANGE of PROCTIME() is not supported on a table with a watermark. Order by its event time.");
        }
        int width = rows.columns().size();
        Relation keyed = translator.projections().withAll(byClock ? rows : rows.timedBy(time), window.partitionKeys);
        Set<String> used = new HashSet<>(keyed.stream().schema().names());
        List<Aggregate> aggregates = new ArrayList<>();
        List<Column> columns = new ArrayList<>(keyed.columns().subList(0, width));
        for (RexOver over : overs) {
            Library.Made made = aggregate(over, translator.scalars(keyed));
            String name = Relation.unused(made.aggregate().toString(), used);
            aggregates.add(made.aggregate().as(name));
            computed.put(over, columns.size());
            columns.add(made.column(name));
        }
        Rolling frame = frame(window);
        RowStream rolled = keyed.groupBy(Projections.indexesOf(window.partitionKeys, width))
                .rolling(byClock ? frame.byArrival() : frame, aggregates.toArray(Aggregate[]::new));
        rows = Relation.of(translator.named("over", rolled), columns);
    }

    private Library.Made aggregate(RexOver over, Scalars scalars) {
        List<RexNode> operands = over.getOperands();
        if (over.ignoreNulls() && over.isA(SqlKind.LAG)) {
            throw new Refusal("IGNORE", "IGNORE NULLS is not supported in LAG.");
        }
        if (over.isA(SqlKind.ROW_NUMBER)) {
            return new Library.Made(Aggregates.count());
        }
        if (over.isA(SqlKind.LAG)) {
            int back = operands.size() > 1 ? count(operands.get(1), "LAG") : 1;
            Expression value = scalars.as(operands.get(0), over.getType());
            return new Library.Made(
                    operands.size() > 2
                            ? Rolling.lag(value, back, scalars.as(operands.get(2), over.getType()))
                            : Rolling.lag(value, back));
        }
        Library.Made made = translator.library().aggregate(over.getAggOperator(), operands, over.getType(), scalars);
        return over.isDistinct() ? new Library.Made(made.aggregate().distinct(), made.finish()) : made;
    }

    private static int count(RexNode rows, String word) {
        Long count = rows instanceof RexLiteral literal && SqlTypeUtil.isIntType(rows.getType())
                ? literal.getValueAs(Long.class)
                : null;
        if (count == null || count < 0 || count >= Integer.MAX_VALUE) {
            throw new Refusal(word, "%s needs a literal number of rows, under 2,147,483,647.".formatted(word));
        }
        return count.intValue();
    }

    private static Rolling frame(RexWindow window) {
        RexWindowBound from = window.getLowerBound();
        if (!window.getUpperBound().isCurrentRow()
                || from.isFollowing()
                || window.getExclude() != RexWindowExclusion.EXCLUDE_NO_OTHER) {
            throw new Refusal("OVER", "A frame must end at CURRENT ROW, and exclude nothing.");
        }
        if (from.isUnbounded()) {
            return window.isRows() ? Rolling.allRows() : Rolling.allTime();
        }
        RexNode offset = from.getOffset();
        if (window.isRows()) {
            return Rolling.lastRows(offset == null ? 1 : count(offset, "ROWS") + 1);
        }
        return Rolling.range(
                offset == null
                        ? Duration.ZERO
                        : Constants.interval(offset)
                                .orElseThrow(() ->
                                        new Refusal("RANGE", "A RANGE must be a constant interval of days or less.")));
    }
}
