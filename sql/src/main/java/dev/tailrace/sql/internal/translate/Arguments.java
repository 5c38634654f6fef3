package dev.tailrace.sql.internal.translate;

import static java.util.Objects.requireNonNull;

import dev.tailrace.core.row.DataType;
import dev.tailrace.operators.Expression;
import dev.tailrace.operators.internal.expr.Bound;
import dev.tailrace.operators.internal.expr.Call;
import dev.tailrace.operators.internal.expr.Notation;
import dev.tailrace.operators.internal.expr.Terms;
import dev.tailrace.sql.internal.calcite.Types;
import dev.tailrace.sql.internal.text.Refusal;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;

/** The arguments of one call of a scalar function. */
record Arguments(RexCall call, Scalars scalars) {
    /** An operation that the Java API does not offer. */
    static Expression apply(Notation notation, Function<Call, Bound> binder, Expression... operands) {
        return (Expression) Terms.apply(notation, binder, List.of(operands));
    }

    /** Such an operation, under the name of this function. */
    Expression apply(Function<Call, Bound> binder, Expression... operands) {
        return apply(Notation.function(name().toLowerCase(Locale.ROOT)), binder, operands);
    }

    String name() {
        return call.getOperator().getName();
    }

    int size() {
        return call.getOperands().size();
    }

    RexNode node(int index) {
        return call.getOperands().get(index);
    }

    DataType resultType() {
        return Types.of(call.getType());
    }

    Expression get(int index) {
        return scalars.of(node(index));
    }

    /** Converted to the type of the result. */
    Expression asResult(int index) {
        return scalars.as(node(index), call.getType());
    }

    Expression string(int index) {
        if (SqlTypeUtil.isBinary(node(index).getType())) {
            throw refuse("of bytes is not supported.");
        }
        return as(index, SqlTypeName.VARCHAR);
    }

    Expression integer(int index) {
        return as(index, SqlTypeName.BIGINT);
    }

    Expression float64(int index) {
        return as(index, SqlTypeName.DOUBLE);
    }

    /** A string is read as one. */
    Expression time(int index) {
        RelDataType type = node(index).getType();
        if (SqlTypeUtil.isDatetime(type)) {
            return get(index);
        }
        if (Types.of(type).kind() != DataType.Kind.STRING) {
            throw refuse("takes a timestamp or a date, and not %s.".formatted(type));
        }
        return get(index).cast(DataType.TIMESTAMP);
    }

    <T> T constant(int index, Class<T> type) {
        if (!(node(index) instanceof RexLiteral literal) || literal.isNull()) {
            throw refuse("needs a literal as argument %d.".formatted(index + 1));
        }
        return requireNonNull(literal.getValueAs(type));
    }

    /** A keyword such as {@code BOTH} or {@code HOUR}. */
    String keyword(int index) {
        return keyword(node(index));
    }

    static String keyword(RexNode literal) {
        return String.valueOf(((RexLiteral) literal).getValue2()).toUpperCase(Locale.ROOT);
    }

    Refusal refuse(String problem) {
        return new Refusal(name(), name() + " " + problem);
    }

    private Expression as(int index, SqlTypeName type) {
        return scalars.as(node(index), scalars.types().createSqlType(type));
    }
}
