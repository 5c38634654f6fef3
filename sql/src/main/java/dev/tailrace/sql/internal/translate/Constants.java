package dev.tailrace.sql.internal.translate;

import static java.util.Objects.requireNonNull;

import dev.tailrace.core.row.DataType;
import dev.tailrace.operators.Expression;
import dev.tailrace.operators.Expressions;
import dev.tailrace.sql.internal.calcite.Functions;
import dev.tailrace.sql.internal.calcite.Types;
import dev.tailrace.sql.internal.text.Refusal;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Optional;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.util.DateString;
import org.apache.calcite.util.TimestampString;

/** Literals, and the constant intervals that windows, frames and joins need when they are planned. */
public final class Constants {
    private Constants() {}

    public static Optional<Duration> interval(RexNode node) {
        if (!SqlTypeName.DAY_INTERVAL_TYPES.contains(node.getType().getSqlTypeName())) {
            return Optional.empty();
        }
        if (node instanceof RexLiteral literal) {
            return Optional.ofNullable(literal.getValueAs(Long.class)).map(Duration::ofMillis);
        }
        if (node instanceof RexCall call && call.getOperator().getName().equals(Functions.INTERVAL)) {
            return Optional.of(Duration.ofNanos(
                    Long.parseLong(RexLiteral.stringValue(call.getOperands().get(0)))));
        }
        if (node instanceof RexCall call && (call.isA(SqlKind.MINUS_PREFIX) || call.isA(SqlKind.CAST))) {
            return interval(call.getOperands().get(0))
                    .map(length -> call.isA(SqlKind.CAST) ? length : length.negated());
        }
        if (node instanceof RexCall call && call.isA(SqlKind.TIMES)) {
            RexNode first = call.getOperands().get(0);
            RexNode second = call.getOperands().get(1);
            return interval(first)
                    .flatMap(length -> times(length, second))
                    .or(() -> interval(second).flatMap(length -> times(length, first)));
        }
        return Optional.empty();
    }

    /** A whole number of lengths, if that is a literal and the product fits in nanoseconds. */
    static Optional<Duration> times(Duration length, RexNode count) {
        if (!(count instanceof RexLiteral literal) || literal.isNull() || !SqlTypeUtil.isIntType(count.getType())) {
            return Optional.empty();
        }
        BigInteger nanos =
                BigInteger.valueOf(length.toNanos()).multiply(BigInteger.valueOf(value(literal, Long.class)));
        return nanos.bitLength() < Long.SIZE ? Optional.of(Duration.ofNanos(nanos.longValue())) : Optional.empty();
    }

    static Expression of(RexLiteral literal) {
        DataType type = Types.of(literal.getType());
        if (literal.isNull()) {
            return Expressions.nullOf(type);
        }
        return switch (type.kind()) {
            case BOOLEAN -> Expressions.literal(RexLiteral.booleanValue(literal));
            case INT32, INT64 -> Expressions.literal(value(literal, Long.class));
            case FLOAT64 -> Expressions.literal(value(literal, Double.class));
            case DECIMAL ->
                Expressions.literal(value(literal, BigDecimal.class).setScale(type.scale(), RoundingMode.HALF_UP));
            case STRING -> Expressions.literal(value(literal, String.class));
            case TIMESTAMP ->
                Expressions.literal(time(literal).toInstant(ZoneOffset.UTC)).cast(type, RoundingMode.FLOOR);
            case BYTES -> throw new Refusal("X", "Binary literals are not supported.");
        };
    }

    private static LocalDateTime time(RexLiteral literal) {
        return literal.getTypeName() == SqlTypeName.DATE
                ? LocalDate.parse(value(literal, DateString.class).toString()).atStartOfDay()
                : LocalDateTime.parse(
                        value(literal, TimestampString.class).toString().replace(' ', 'T'));
    }

    private static <T> T value(RexLiteral literal, Class<T> type) {
        return requireNonNull(literal.getValueAs(type));
    }
}
