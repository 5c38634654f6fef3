package dev.tailrace.sql.internal.translate;

import dev.tailrace.core.row.DataType;
import dev.tailrace.operators.Expression;
import dev.tailrace.operators.Expressions;
import dev.tailrace.operators.internal.expr.Notation;
import dev.tailrace.operators.internal.scalar.Attempt;
import dev.tailrace.operators.internal.scalar.SqlMath;
import dev.tailrace.sql.internal.calcite.Types;
import dev.tailrace.sql.internal.text.Refusal;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;

/** Casts between SQL's types, with Flink's results. One that changes nothing adds nothing to the plan. */
final class Conversions {
    private Conversions() {}

    static Expression convert(Expression value, RelDataType source, RelDataType target) {
        if (!isPossible(source, target)) {
            throw new Refusal(
                    "CAST",
                    "A cast from %s to %s is not supported. For times, see TO_TIMESTAMP_LTZ, EXTRACT and TIMESTAMPDIFF."
                            .formatted(source, target));
        }
        DataType from = Types.of(source);
        DataType to = Types.of(target);
        if (to.kind() == DataType.Kind.STRING) {
            return cut(text(value, source), source, target);
        }
        Expression given =
                from.kind() == DataType.Kind.STRING && to.kind() != DataType.Kind.BYTES ? value.trim() : value;
        if (isDate(target) && !isDate(source)) {
            return TimeFunctions.date(given.cast(DataType.TIMESTAMP));
        }
        boolean holds = from.kind() == to.kind() && from.scale() == to.scale() && from.precision() <= to.precision();
        if (holds || (from.equals(DataType.INT32) && to.equals(DataType.INT64))) {
            return value;
        }
        if (to.kind() == DataType.Kind.BOOLEAN) {
            return from.kind() == DataType.Kind.STRING ? truth(given) : value.ne(0);
        }
        boolean asWritten = from.kind() == DataType.Kind.FLOAT64 && to.kind() == DataType.Kind.DECIMAL;
        return asWritten ? asWritten(value, to) : Scalars.cast(given, to);
    }

    /** A float as the decimal that its shortest text stands for. */
    static Expression asWritten(Expression value, DataType to) {
        return Arguments.apply(Notation.function("cast", to), call -> SqlMath.decimalAsWritten(call, to), value);
    }

    /** The conversion of a value, or NULL where that fails. */
    static Expression orNull(Expression value, Expression conversion) {
        return Arguments.apply(
                new Notation(texts -> "try(" + texts.get(1) + ")", false), Attempt::bind, value, conversion);
    }

    /** Times and intervals are held as nanoseconds, which no cast may show. */
    private static boolean isPossible(RelDataType source, RelDataType target) {
        return SqlTypeUtil.isInterval(source) == SqlTypeUtil.isInterval(target)
                && !(SqlTypeUtil.isDatetime(source) && SqlTypeUtil.isNumeric(target))
                && !(SqlTypeUtil.isNumeric(source) && SqlTypeUtil.isDatetime(target));
    }

    private static boolean isDate(RelDataType type) {
        return type.getSqlTypeName() == SqlTypeName.DATE;
    }

    private static Expression text(Expression value, RelDataType source) {
        DataType from = Types.of(source);
        return switch (from.kind()) {
            case STRING -> value;
            case BOOLEAN -> value.cast(DataType.STRING).upper();
            case TIMESTAMP ->
                TimeFunctions.format(
                        value,
                        isDate(source)
                                ? TimeFunctions.DATE
                                : TimeFunctions.SECONDS
                                        + (from.precision() == 0 ? "" : "." + "S".repeat(from.precision())));
            default -> value.cast(DataType.STRING);
        };
    }

    private static Expression cut(Expression text, RelDataType source, RelDataType target) {
        int most = target.getPrecision();
        boolean fits = SqlTypeUtil.isCharacter(source) && source.getPrecision() >= 0 && source.getPrecision() <= most;
        return most < 0 || fits ? text : text.substring(1, most);
    }

    private static Expression truth(Expression text) {
        return Expressions.when(text.lower().in("t", "y", "yes", "1"))
                .then(Expressions.literal(true))
                .when(text.lower().in("f", "n", "no", "0"))
                .then(Expressions.literal(false))
                .otherwise(text.cast(DataType.BOOLEAN));
    }
}
