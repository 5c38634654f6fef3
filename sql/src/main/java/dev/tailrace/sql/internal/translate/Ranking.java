package dev.tailrace.sql.internal.translate;

import static java.util.Objects.requireNonNull;

import dev.tailrace.operators.Aggregates;
import dev.tailrace.operators.Expressions;
import dev.tailrace.operators.Keep;
import dev.tailrace.operators.Rolling;
import dev.tailrace.operators.RowStream;
import dev.tailrace.operators.TopN;
import dev.tailrace.sql.internal.text.Refusal;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexFieldCollation;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.rex.RexWindow;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/**
 * A filter that bounds a {@code ROW_NUMBER()} just below it: a deduplication, a top-N of each window, or a continuous top-N.
 *
 * @param column the rank's place in the projection
 * @param rest the conjuncts that the limit does not settle
 */
record Ranking(LogicalProject project, int column, int limit, List<RexNode> rest) {
    static @Nullable Ranking find(LogicalFilter filter) {
        if (!(filter.getInput() instanceof LogicalProject project)
                || project.getProjects().stream().filter(RexOver::containsOver).count() != 1) {
            return null;
        }
        List<RexNode> conjuncts = RelOptUtil.conjunctions(filter.getCondition());
        for (RexNode conjunct : conjuncts) {
            if (!(conjunct instanceof RexCall test) || !test.isA(SqlKind.BINARY_COMPARISON)) {
                continue;
            }
            int first = RexUtil.removeCast(test.getOperands().get(0)) instanceof RexLiteral ? 1 : 0;
            SqlKind kind = first == 0 ? test.getKind() : test.getKind().reverse();
            if (test.getOperands().get(first) instanceof RexInputRef rank
                    && project.getProjects().get(rank.getIndex()).isA(SqlKind.ROW_NUMBER)
                    && RexUtil.removeCast(test.getOperands().get(1 - first)) instanceof RexLiteral bound
                    && SqlTypeUtil.isIntType(bound.getType())
                    && !bound.isNull()
                    && (kind == SqlKind.LESS_THAN || kind == SqlKind.LESS_THAN_OR_EQUAL || kind == SqlKind.EQUALS)) {
                long limit = requireNonNull(bound.getValueAs(Long.class)) - (kind == SqlKind.LESS_THAN ? 1 : 0);
                if (limit < 1 || limit > Integer.MAX_VALUE) {
                    throw new Refusal(
                            "ROW_NUMBER",
                            "The limit on ROW_NUMBER() must be from 1 to %d.".formatted(Integer.MAX_VALUE));
                }
                boolean settled = kind != SqlKind.EQUALS || limit == 1;
                return new Ranking(
                        project,
                        rank.getIndex(),
                        (int) limit,
                        conjuncts.stream()
                                .filter(each -> !settled || !each.equals(conjunct))
                                .toList());
            }
        }
        return null;
    }

    /** @param read the columns that the next step reads. Without the rank, a row that only moves gives no update */
    Relation translate(Translator translator, ImmutableBitSet read) {
        RexWindow window = ((RexOver) project.getProjects().get(column)).getWindow();
        Relation input = translator.of(project.getInput()).assigned();
        int width = input.columns().size();
        List<RexNode> by = Stream.concat(
                        window.partitionKeys.stream(), window.orderKeys.stream().map(order -> order.left))
                .toList();
        List<Integer> indexes = Projections.indexesOf(by, width);
        List<Integer> keys = indexes.subList(0, window.partitionKeys.size());
        List<Integer> order = indexes.subList(keys.size(), indexes.size());
        Relation stored = translator.projections().withAll(input, by);
        int end = keys.stream()
                .filter(i -> stored.column(i).isWindowEnd() && !stored.stream().isUpdating())
                .findFirst()
                .orElse(-1);
        Relation rows = end < 0 ? stored : stored.naming(end, "window_end");
        if (order.isEmpty()) {
            throw new Refusal(
                    "ROW_NUMBER", "ROW_NUMBER() needs an ORDER BY. For the order of arrival, use PROCTIME().");
        }
        String rank = Relation.unused(
                Projections.nameOf(project.getRowType().getFieldNames().get(column), "rank"),
                new HashSet<>(rows.stream().schema().names()));
        boolean showsRank =
                limit > 1 && read.union(RelOptUtil.InputFinder.bits(rest, null)).get(column);
        Relation best;
        if (end < 0 && isDeduplication(rows, order)) {
            best = deduplicate(
                    translator,
                    rows,
                    keys,
                    order.get(0),
                    window.orderKeys.get(0).getDirection().isDescending());
        } else {
            TopN top = showsRank ? sorted(rows, order, window).rankAs(rank) : sorted(rows, order, window);
            String arrival = Relation.unused(
                    rank + " arrival", new HashSet<>(rows.stream().schema().names()));
            best = wantsLatest(rows, order, window)
                    ? top(
                            translator,
                            numbered(translator, rows, keys, arrival),
                            keys,
                            end >= 0,
                            top.descending(arrival))
                    : top(translator, rows, keys, end >= 0, top);
        }
        List<Column> columns = new ArrayList<>(best.columns().subList(0, width));
        columns.add(
                showsRank
                        ? Column.stored(rank, Column.Role.PLAIN)
                        : Column.computed(rank, Expressions.literal(1), Column.Role.PLAIN));
        List<RexNode> values = new ArrayList<>(project.getProjects());
        values.set(column, new RexInputRef(width, values.get(column).getType()));
        Relation ranked = translator
                .projections()
                .project(
                        Relation.of(best.stream(), columns),
                        values,
                        project.getRowType().getFieldNames());
        return rest.isEmpty()
                ? ranked
                : translator
                        .projections()
                        .filter(
                                ranked,
                                RexUtil.composeConjunction(translator.library().rex(), rest));
    }

    private static boolean wantsLatest(Relation rows, List<Integer> order, RexWindow window) {
        int last = order.size() - 1;
        return rows.column(order.get(last)).role() == Column.Role.CLOCK
                && window.orderKeys.get(last).getDirection().isDescending()
                && !rows.stream().isUpdating();
    }

    /** Many rows share a tick of the clock, so only a count tells which came last. */
    private static Relation numbered(Translator translator, Relation rows, List<Integer> keys, String column) {
        // A count for each window would never be freed.
        boolean perWindow = keys.stream().anyMatch(key -> rows.column(key).isWindowEnd());
        return rows.with(translator.named(
                "arrival",
                rows.groupBy(perWindow ? List.of() : keys)
                        .rolling(
                                Rolling.allRows().byArrival(),
                                Aggregates.count().as(column))));
    }

    private boolean isDeduplication(Relation rows, List<Integer> order) {
        return limit == 1
                && order.size() == 1
                && !rows.stream().isUpdating()
                && (rows.column(order.get(0)).isEventTime()
                        || rows.column(order.get(0)).role() == Column.Role.CLOCK);
    }

    private static Relation deduplicate(
            Translator translator, Relation rows, List<Integer> keys, int time, boolean last) {
        Keep keep = last ? Keep.last() : Keep.first();
        boolean byClock = rows.column(time).role() == Column.Role.CLOCK;
        Relation timed = byClock ? rows : rows.timedBy(time);
        RowStream kept =
                translator.named("deduplicate", timed.groupBy(keys).deduplicate(byClock ? keep.byArrival() : keep));
        // The latest rows are the versions of a table, and keep their times for an as-of join.
        return timed.with(kept);
    }

    private static Relation top(Translator translator, Relation rows, List<Integer> keys, boolean perWindow, TopN top) {
        if (!perWindow) {
            return Relation.of(
                    translator.named("top", rows.groupBy(keys).top(top)),
                    rows.columns().stream().map(Column::plain).toList());
        }
        return Relation.of(
                translator.named("window top", rows.groupBy(keys).topPerWindow(top)),
                rows.columns().stream()
                        .map(each -> "window_end".equals(each.stored())
                                ? each.with(Column.Role.WINDOW_END)
                                : each.role() == Column.Role.WINDOW_START ? each : each.plain())
                        .toList());
    }

    private TopN sorted(Relation rows, List<Integer> order, RexWindow window) {
        TopN top = TopN.of(limit);
        for (int i = 0; i < order.size(); i++) {
            RexFieldCollation collation = window.orderKeys.get(i);
            if (order.indexOf(order.get(i)) == i) {
                top = collation.getDirection().isDescending()
                        ? top.descending(rows.stored(order.get(i)))
                        : top.ascending(rows.stored(order.get(i)));
                top = collation.getNullDirection() == RelFieldCollation.NullDirection.FIRST ? top.nullsFirst() : top;
            }
        }
        return top;
    }
}
