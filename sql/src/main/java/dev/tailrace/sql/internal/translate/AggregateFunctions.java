package dev.tailrace.sql.internal.translate;

import dev.tailrace.core.row.DataType;
import dev.tailrace.operators.Aggregate;
import dev.tailrace.operators.Aggregates;
import dev.tailrace.operators.Expression;
import dev.tailrace.sql.internal.text.Refusal;
import java.math.RoundingMode;
import java.util.function.Function;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlOperatorBinding;
import org.apache.calcite.sql.type.OperandTypes;
import org.apache.calcite.sql.type.ReturnTypes;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;

/** The built-in aggregate functions, with the result types that Flink gives them. */
final class AggregateFunctions {
    private static final int MAX_DIGITS = 38;

    private AggregateFunctions() {}

    static void addTo(Library library) {
        library.aggregate("COUNT", (arguments, type, in) -> {
            if (arguments.size() > 1) {
                throw new Refusal("COUNT", "COUNT of several columns is not supported. Join them with ||.");
            }
            return new Library.Made(
                    arguments.isEmpty() ? Aggregates.count() : Aggregates.count(in.of(arguments.get(0))));
        });
        library.aggregate("MIN", unary(Aggregates::min));
        library.aggregate("MAX", unary(Aggregates::max));
        library.aggregate("SUM", OperandTypes.NUMERIC, call -> total(call, 0), unary(Aggregates::sum));
        library.aggregate(
                "AVG",
                OperandTypes.NUMERIC,
                call -> total(call, 6),
                (arguments, type, in) -> rounded(Aggregates.avg(in.of(arguments.get(0))), type));
        library.aggregate("FIRST_VALUE", OperandTypes.ANY, ReturnTypes.ARG0, unary(Aggregates::first));
        library.aggregate("LAST_VALUE", OperandTypes.ANY, ReturnTypes.ARG0, unary(Aggregates::last));
        library.aggregate(
                "VWAP",
                OperandTypes.NUMERIC_NUMERIC,
                AggregateFunctions::vwapType,
                (arguments, type, in) -> rounded(
                        SqlTypeUtil.isApproximateNumeric(type)
                                ? Aggregates.vwap(in.as(arguments.get(0), type), in.as(arguments.get(1), type))
                                : Aggregates.vwap(in.of(arguments.get(0)), in.of(arguments.get(1))),
                        type));
        spread(library, Aggregates::stddev, "STDDEV", "STDDEV_SAMP");
        spread(library, Aggregates::stddevPop, "STDDEV_POP");
        spread(library, Aggregates::variance, "VARIANCE", "VAR_SAMP");
        spread(library, Aggregates::variancePop, "VAR_POP");
    }

    private static void spread(Library library, Function<Expression, Aggregate> function, String... names) {
        for (String name : names) {
            library.aggregate(name, OperandTypes.NUMERIC, ReturnTypes.DOUBLE, unary(function));
        }
    }

    private static RelDataType vwapType(SqlOperatorBinding call) {
        return call.collectOperandTypes().stream().anyMatch(SqlTypeUtil::isApproximateNumeric)
                ? call.getTypeFactory().createSqlType(SqlTypeName.DOUBLE)
                : call.getTypeFactory()
                        .createSqlType(
                                SqlTypeName.DECIMAL,
                                MAX_DIGITS,
                                Math.max(6, call.getOperandType(0).getScale()));
    }

    private static Library.Aggregating unary(Function<Expression, Aggregate> function) {
        return (arguments, type, in) -> new Library.Made(function.apply(in.of(arguments.get(0))));
    }

    private static RelDataType total(SqlOperatorBinding call, int leastScale) {
        RelDataType value = call.getOperandType(0);
        if (SqlTypeUtil.isDecimal(value)) {
            return call.getTypeFactory()
                    .createSqlType(SqlTypeName.DECIMAL, MAX_DIGITS, Math.max(leastScale, value.getScale()));
        }
        return call.getTypeFactory()
                .createSqlType(SqlTypeUtil.isApproximateNumeric(value) ? SqlTypeName.DOUBLE : SqlTypeName.BIGINT);
    }

    /** The mean of integers is an integer. */
    private static Library.Made rounded(Aggregate quotient, RelDataType type) {
        if (SqlTypeUtil.isApproximateNumeric(type)) {
            return new Library.Made(quotient);
        }
        return SqlTypeUtil.isDecimal(type)
                ? new Library.Made(quotient.rounded(type.getScale(), RoundingMode.HALF_UP))
                : new Library.Made(quotient.rounded(0, RoundingMode.DOWN), mean -> mean.cast(DataType.INT64));
    }
}
