package dev.tailrace.sql.internal.translate;

import static dev.tailrace.operators.Expressions.literal;
import static dev.tailrace.sql.internal.translate.Signatures.gives;
import static dev.tailrace.sql.internal.translate.Signatures.givesOrNull;
import static dev.tailrace.sql.internal.translate.Signatures.takes;
import static org.apache.calcite.sql.type.SqlTypeFamily.ANY;
import static org.apache.calcite.sql.type.SqlTypeFamily.CHARACTER;
import static org.apache.calcite.sql.type.SqlTypeFamily.INTEGER;
import static org.apache.calcite.sql.type.SqlTypeFamily.NUMERIC;

import dev.tailrace.core.internal.words.Decimals;
import dev.tailrace.core.row.DataType;
import dev.tailrace.operators.Expression;
import dev.tailrace.operators.Expressions;
import dev.tailrace.operators.internal.expr.Notation;
import dev.tailrace.operators.internal.scalar.Literals;
import dev.tailrace.operators.internal.scalar.Months;
import dev.tailrace.operators.internal.scalar.TimePattern;
import dev.tailrace.sql.internal.calcite.Types;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.temporal.ChronoField;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.sql.SqlCallBinding;
import org.apache.calcite.sql.SqlFunction;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlIntervalQualifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperatorBinding;
import org.apache.calcite.sql.SqlSyntax;
import org.apache.calcite.sql.type.OperandTypes;
import org.apache.calcite.sql.type.ReturnTypes;
import org.apache.calcite.sql.type.SqlReturnTypeInference;
import org.apache.calcite.sql.type.SqlTypeFamily;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeTransforms;
import org.apache.calcite.sql.type.SqlTypeUtil;

/** The scalar functions of timestamps and dates. All of them work in UTC. */
final class TimeFunctions {
    static final String DATE = "yyyy-MM-dd";
    static final String SECONDS = DATE + " HH:mm:ss";

    private static final Map<String, Integer> MONTHS = Map.of("YEAR", 12, "QUARTER", 3, "MONTH", 1);
    private static final Map<String, Duration> LENGTHS = Map.of(
            "WEEK",
            Duration.ofDays(7),
            "DAY",
            Duration.ofDays(1),
            "HOUR",
            Duration.ofHours(1),
            "MINUTE",
            Duration.ofMinutes(1),
            "SECOND",
            Duration.ofSeconds(1),
            "MILLISECOND",
            Duration.ofMillis(1),
            "MICROSECOND",
            Duration.ofNanos(1_000),
            "NANOSECOND",
            Duration.ofNanos(1));

    /** 1970 began on a Thursday, and {@code FLOOR} starts a week on Sunday. */
    private static final Duration SINCE_SUNDAY = Duration.ofDays(4);

    private TimeFunctions() {}

    static void addTo(Library library) {
        SqlReturnTypeInference millis = ReturnTypes.explicit(SqlTypeName.TIMESTAMP, 3);
        library.scalar("NOW", OperandTypes.NILADIC, millis, TimeFunctions::now);
        for (String name : List.of("CURRENT_TIMESTAMP", "LOCALTIMESTAMP")) {
            library.scalar(
                    new SqlFunction(
                            name,
                            SqlKind.OTHER_FUNCTION,
                            millis,
                            null,
                            OperandTypes.NILADIC,
                            SqlFunctionCategory.TIMEDATE) {
                        @Override
                        public SqlSyntax getSyntax() {
                            return SqlSyntax.FUNCTION_ID;
                        }
                    },
                    TimeFunctions::now);
        }
        library.scalar("CURRENT_DATE", in -> date(Expressions.processingTime()));
        library.scalar("EXTRACT", TimeFunctions::extract);
        // These hide Calcite's, which it would expand into arithmetic on milliseconds.
        library.scalar(
                new SqlFunction(
                        "TIMESTAMPADD",
                        SqlKind.TIMESTAMP_ADD,
                        ReturnTypes.cascade(TimeFunctions::addedType, SqlTypeTransforms.TO_NULLABLE),
                        null,
                        takes(3, ANY, INTEGER, SqlTypeFamily.DATETIME),
                        SqlFunctionCategory.TIMEDATE),
                TimeFunctions::add);
        library.scalar(
                new SqlFunction(
                        "TIMESTAMPDIFF",
                        SqlKind.TIMESTAMP_DIFF,
                        gives(SqlTypeName.BIGINT),
                        null,
                        takes(3, ANY, SqlTypeFamily.DATETIME, SqlTypeFamily.DATETIME),
                        SqlFunctionCategory.TIMEDATE),
                TimeFunctions::difference);
        library.scalar(
                "TO_TIMESTAMP_LTZ",
                takes(1, NUMERIC, INTEGER),
                ReturnTypes.cascade(TimeFunctions::epochType, SqlTypeTransforms.TO_NULLABLE),
                in -> Scalars.cast(sinceEpoch(in, in.size() > 1 ? in.constant(1, Integer.class) : 3), in.resultType()));
        library.scalar(
                "TO_TIMESTAMP",
                takes(1, CHARACTER, CHARACTER),
                millis.andThen(SqlTypeTransforms.FORCE_NULLABLE),
                in -> Scalars.cast(parse(in), in.resultType()));
        library.scalar("TO_DATE", takes(1, CHARACTER, CHARACTER), givesOrNull(SqlTypeName.DATE), in -> date(parse(in)));
        library.scalar(
                "UNIX_TIMESTAMP",
                takes(0, CHARACTER, CHARACTER),
                givesOrNull(SqlTypeName.BIGINT),
                in -> epochSecond(in.size() == 0 ? Expressions.processingTime() : parse(in)));
        library.scalar(
                "FROM_UNIXTIME",
                takes(1, NUMERIC, CHARACTER),
                gives(SqlTypeName.VARCHAR),
                in -> format(sinceEpoch(in, 0), in.size() > 1 ? in.constant(1, String.class) : SECONDS));
        library.scalar(
                "DATE_FORMAT",
                takes(2, ANY, CHARACTER),
                gives(SqlTypeName.VARCHAR),
                in -> format(in.time(0), in.constant(1, String.class)));
    }

    static Expression format(Expression time, String pattern) {
        return Arguments.apply(
                Notation.function("date_format", Literals.quote(pattern)), new TimePattern(pattern)::format, time);
    }

    static Expression date(Expression time) {
        return time.floor(Duration.ofDays(1)).cast(DataType.timestamp(0));
    }

    static Expression plusMonths(Expression time, Expression months) {
        return Arguments.apply(Notation.function("plus_months"), Months::plus, time, months);
    }

    /** {@code FLOOR} or {@code CEIL} to a unit. */
    static Expression round(Arguments in, boolean up) {
        String unit = in.keyword(1);
        Integer months = MONTHS.get(unit);
        if (months != null) {
            return Arguments.apply(
                    Notation.function(up ? "ceil" : "floor", unit), call -> Months.round(call, months, up), in.time(0));
        }
        Duration step = length(in, unit);
        Expression time = up ? in.time(0).plus(step.minusNanos(1)) : in.time(0);
        Expression floor =
                unit.equals("WEEK") ? time.plus(SINCE_SUNDAY).floor(step).minus(SINCE_SUNDAY) : time.floor(step);
        return floor.cast(in.resultType());
    }

    private static Expression now(Arguments in) {
        return Scalars.cast(Expressions.processingTime(), in.resultType());
    }

    private static Expression extract(Arguments in) {
        Expression time = in.time(1);
        return switch (in.keyword(0)) {
            case "YEAR" -> time.extract(ChronoField.YEAR);
            case "QUARTER" -> quotient(time.extract(ChronoField.MONTH_OF_YEAR).plus(2), 3);
            case "MONTH" -> time.extract(ChronoField.MONTH_OF_YEAR);
            // Counted from the epoch, weeks start on Thursday, and an ISO week is in the year of its Thursday.
            case "WEEK" ->
                quotient(
                        time.plus(Duration.ofDays(3))
                                .floor(Duration.ofDays(7))
                                .extract(ChronoField.DAY_OF_YEAR)
                                .plus(6),
                        7);
            case "DAY" -> time.extract(ChronoField.DAY_OF_MONTH);
            case "DOY" -> time.extract(ChronoField.DAY_OF_YEAR);
            case "DOW" -> time.extract(ChronoField.DAY_OF_WEEK).mod(7).plus(1);
            case "ISODOW" -> time.extract(ChronoField.DAY_OF_WEEK);
            case "HOUR" -> time.extract(ChronoField.HOUR_OF_DAY);
            case "MINUTE" -> time.extract(ChronoField.MINUTE_OF_HOUR);
            case "SECOND" -> time.extract(ChronoField.SECOND_OF_MINUTE);
            case "MILLISECOND" -> time.extract(ChronoField.MILLI_OF_SECOND);
            case "MICROSECOND" -> time.extract(ChronoField.MICRO_OF_SECOND);
            case "NANOSECOND" -> time.extract(ChronoField.NANO_OF_SECOND);
            case "EPOCH" -> epochSecond(time);
            default -> throw in.refuse("of %s is not supported.".formatted(in.keyword(0)));
        };
    }

    /** What a {@code TIMESTAMPADD} adds, if that is constant. */
    static Optional<Duration> added(RexCall call) {
        return Optional.ofNullable(
                        LENGTHS.get(Arguments.keyword(call.getOperands().get(0))))
                .flatMap(unit -> Constants.times(unit, call.getOperands().get(1)));
    }

    private static Expression add(Arguments in) {
        Integer months = MONTHS.get(in.keyword(0));
        if (months != null) {
            return plusMonths(in.time(2), in.integer(1).times(months.longValue()));
        }
        Expression nanos = in.integer(1).times(length(in, in.keyword(0)).toNanos());
        return in.time(2).cast(DataType.INT64).plus(nanos).cast(in.resultType());
    }

    private static RelDataType addedType(SqlOperatorBinding call) {
        SqlIntervalQualifier unit =
                ((SqlCallBinding) call).operand(0) instanceof SqlIntervalQualifier named ? named : null;
        Duration step = unit == null ? null : LENGTHS.get(unit.timeUnitRange.name());
        return Types.movedBy(call.getTypeFactory(), call.getOperandType(2), step == null ? 0 : step.toNanos());
    }

    private static Expression difference(Arguments in) {
        Integer months = MONTHS.get(in.keyword(0));
        return months != null
                ? quotient(
                        Arguments.apply(Notation.function("months_between"), Months::between, in.time(1), in.time(2)),
                        months.longValue())
                : quotient(
                        in.time(2).minus(in.time(1)), length(in, in.keyword(0)).toNanos());
    }

    private static RelDataType epochType(SqlOperatorBinding call) {
        int digits = call.getOperandCount() > 1 && call.isOperandLiteral(1, false)
                ? Objects.requireNonNullElse(call.getOperandLiteralValue(1, Integer.class), 3)
                : 3;
        return call.getTypeFactory().createSqlType(SqlTypeName.TIMESTAMP, Math.max(3, Math.min(digits, 9)));
    }

    /** The first argument counts units of {@code 10^-digits} seconds. */
    private static Expression sinceEpoch(Arguments in, int digits) {
        if (digits < 0 || digits > 9) {
            throw in.refuse("takes a precision from 0 to 9: 0 for seconds, 3 for milliseconds.");
        }
        Expression units = SqlTypeUtil.isApproximateNumeric(in.node(0).getType())
                ? Scalars.cast(in.get(0), DataType.decimal(28, Math.max(0, 6 - digits)))
                : in.get(0);
        return units.times(Decimals.power(9 - digits))
                .cast(DataType.INT64, RoundingMode.FLOOR)
                .cast(DataType.TIMESTAMP);
    }

    private static Expression parse(Arguments in) {
        Expression text = in.string(0);
        if (in.size() == 1) {
            return Conversions.orNull(text, text.cast(DataType.TIMESTAMP));
        }
        String pattern = in.constant(1, String.class);
        return Arguments.apply(
                Notation.function("to_timestamp", Literals.quote(pattern)), new TimePattern(pattern)::parse, text);
    }

    private static Expression epochSecond(Expression time) {
        return time.cast(DataType.INT64)
                .dividedBy(literal(1_000_000_000), 0, RoundingMode.FLOOR)
                .cast(DataType.INT64);
    }

    private static Expression quotient(Expression integer, long divisor) {
        return integer.dividedBy(literal(divisor), 0, RoundingMode.DOWN).cast(DataType.INT64);
    }

    private static Duration length(Arguments in, String unit) {
        Duration length = LENGTHS.get(unit);
        if (length == null) {
            throw in.refuse("does not take the unit %s. Use one from NANOSECOND to YEAR.".formatted(unit));
        }
        return length;
    }
}
