package dev.tailrace.sql.internal.translate;

import static java.util.Objects.requireNonNull;

import dev.tailrace.operators.Expressions;
import dev.tailrace.operators.Windows;
import dev.tailrace.sql.internal.calcite.WindowFunction;
import dev.tailrace.sql.internal.text.Refusal;
import java.math.BigInteger;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.calcite.rel.core.TableFunctionScan;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.jspecify.annotations.Nullable;

/**
 * A window function that has been read and not yet applied.
 *
 * @param function its name
 * @param partition the columns that a session goes by, or null for any other window
 * @param timeUnit one step of the time column
 */
public record PendingWindow(
        String function,
        Windows windows,
        boolean byClock,
        @Nullable Set<String> partition,
        Duration timeUnit) {
    static Relation read(TableFunctionScan scan, Relation rows) {
        RexCall call = (RexCall) scan.getCall();
        String function = call.getOperator().getName();
        List<String> names = scan.getRowType().getFieldNames();
        List<Integer> named = new ArrayList<>();
        List<Duration> lengths = new ArrayList<>();
        for (RexNode operand : call.getOperands().subList(1, call.getOperands().size())) {
            if (operand instanceof RexLiteral && SqlTypeUtil.isCharacter(operand.getType())) {
                named.add(names.indexOf(RexLiteral.stringValue(operand)));
            } else {
                lengths.add(Constants.interval(operand)
                        .orElseThrow(() -> new Refusal(
                                function, "The lengths of a window must be constant intervals of days or less.")));
            }
        }
        Column.Role time = rows.column(named.get(0)).role();
        if (!rows.column(named.get(0)).isEventTime() && time != Column.Role.CLOCK) {
            throw new Refusal(
                    "DESCRIPTOR",
                    "'%s' is not a time attribute. Use the column of a WATERMARK FOR, a window_time or a PROCTIME()."
                            .formatted(names.get(named.get(0))));
        }
        List<Integer> keys = named.subList(1, named.size());
        if (!keys.isEmpty() && !function.equals("SESSION")) {
            throw new Refusal("PARTITION", "Only SESSION takes PARTITION BY. Group by those columns instead.");
        }
        Relation input = rows.assigned().timedBy(named.get(0)).storing(keys, WindowFunction.COLUMNS);
        boolean byClock = time == Column.Role.CLOCK;
        Windows windows = windows(function, lengths);
        int precision = byClock
                ? 9
                : scan.getRowType().getFieldList().get(named.get(0)).getType().getPrecision();
        List<Column> columns = new ArrayList<>(input.columns());
        columns.add(Column.stored("window_start", Column.Role.PENDING_START));
        columns.add(Column.stored("window_end", Column.Role.PENDING_END));
        columns.add(Column.stored("window_time", Column.Role.PENDING_TIME));
        return new Relation(
                input.stream(),
                columns,
                new PendingWindow(
                        function,
                        byClock ? windows.inProcessingTime() : windows,
                        byClock,
                        function.equals("SESSION")
                                ? keys.stream().map(input::stored).collect(Collectors.toSet())
                                : null,
                        timeUnit(precision)));
    }

    /** One step of a timestamp with this many digits after the second. */
    static Duration timeUnit(int precision) {
        return Duration.ofNanos(BigInteger.TEN.pow(9 - precision).longValueExact());
    }

    private static Windows windows(String function, List<Duration> lengths) {
        int required = function.equals("TUMBLE") || function.equals("SESSION") ? 1 : 2;
        int most = function.equals("SESSION") ? 1 : required + 1;
        if (lengths.size() < required || lengths.size() > most) {
            throw new Refusal(
                    function,
                    "%s takes %d interval(s)%s."
                            .formatted(function, required, most > required ? " and an optional offset" : ""));
        }
        try {
            Windows windows = switch (function) {
                case "TUMBLE" -> Windows.tumbling(lengths.get(0));
                case "HOP" -> Windows.sliding(lengths.get(1), lengths.get(0));
                case "CUMULATE" -> Windows.cumulating(lengths.get(1), lengths.get(0));
                default -> Windows.sessions(lengths.get(0));
            };
            return lengths.size() > required ? windows.offset(lengths.get(required)) : windows;
        } catch (IllegalArgumentException e) {
            throw new Refusal(function, String.valueOf(e.getMessage()));
        }
    }

    /** What a pending column is in a stream that has {@code window_start} and {@code window_end}. */
    Column resolve(Column pending, boolean aggregated) {
        boolean timed = aggregated && !byClock;
        return switch (pending.role()) {
            case PENDING_START -> Column.stored("window_start", byClock ? Column.Role.PLAIN : Column.Role.WINDOW_START);
            case PENDING_END ->
                Column.stored(
                        "window_end",
                        timed ? Column.Role.WINDOW_END : byClock ? Column.Role.PLAIN : Column.Role.ASSIGNED_END);
            default ->
                Column.computed(
                        "window_time",
                        Expressions.col("window_end").minus(timeUnit),
                        timed ? Column.Role.EVENT_TIME : byClock ? Column.Role.PLAIN : Column.Role.TRAILING);
        };
    }

    Relation assign(Relation pending) {
        if (partition != null || byClock) {
            throw new Refusal(
                    function,
                    "%s%s is supported only under an aggregate that groups by window_start and window_end, with no function of those before it.%s"
                            .formatted(
                                    function,
                                    byClock ? " on PROCTIME()" : "",
                                    partition == null ? "" : " Put a WHERE inside the window's input, or use HAVING."));
        }
        Relation rows = pending.stream().schema().names().stream().anyMatch(WindowFunction.COLUMNS::contains)
                ? pending.storeAll(List.of())
                : pending;
        return Relation.of(
                rows.stream().assignWindows(windows),
                rows.columns().stream()
                        .map(column -> column.isPending() ? resolve(column, false) : column)
                        .toList());
    }

    /** The same window once its relation's columns have been stored under other names. */
    PendingWindow renamed(List<Column> before, List<Column> after) {
        if (partition == null) {
            return this;
        }
        Set<String> names = new HashSet<>();
        for (String key : partition) {
            int index = before.stream().map(Column::stored).toList().indexOf(key);
            names.add(index < 0 ? "" : requireNonNull(after.get(index).stored()));
        }
        return new PendingWindow(function, windows, byClock, names, timeUnit);
    }
}
