package dev.tailrace.sql.internal.translate;

import dev.tailrace.core.row.Schema;
import dev.tailrace.operators.Expression;
import dev.tailrace.operators.Expressions;
import dev.tailrace.operators.UserAggregate;
import dev.tailrace.operators.UserScalar;
import dev.tailrace.sql.internal.calcite.Types;
import java.util.List;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.type.OperandTypes;
import org.apache.calcite.sql.type.ReturnTypes;
import org.apache.calcite.sql.type.SqlOperandTypeChecker;
import org.apache.calcite.sql.type.SqlReturnTypeInference;
import org.apache.calcite.sql.type.SqlTypeFamily;
import org.apache.calcite.sql.type.SqlTypeTransforms;

/** Makes a user's functions known to SQL. An argument is converted to its declared type exactly, or fails the job. */
public final class UserFunctions {
    private UserFunctions() {}

    public static void add(Library library, UserScalar function) {
        library.requireFree(function.name());
        library.scalar(
                function.name(),
                takes(function.arguments()),
                gives(function.result()),
                in -> function.of(converted(in.call().getOperands(), function.arguments(), in.scalars())));
    }

    public static void add(Library library, UserAggregate function) {
        library.requireFree(function.name());
        library.aggregate(
                function.name(),
                takes(function.arguments()),
                gives(function.result()),
                (arguments, type, in) -> new Library.Made(function.of(converted(arguments, function.arguments(), in))));
    }

    private static Expression[] converted(List<RexNode> arguments, Schema declared, Scalars scalars) {
        return declared.fields().stream()
                .map(field -> RexUtil.isNullLiteral(arguments.get(field.index()), true)
                        ? Expressions.nullOf(field.type())
                        : scalars.of(arguments.get(field.index()))
                                .cast(field.type().notNull()))
                .toArray(Expression[]::new);
    }

    private static SqlOperandTypeChecker takes(Schema arguments) {
        return OperandTypes.family(arguments.fields().stream()
                .map(field -> switch (field.type().kind()) {
                    case BOOLEAN -> SqlTypeFamily.BOOLEAN;
                    case INT32, INT64 -> SqlTypeFamily.INTEGER;
                    case DECIMAL -> SqlTypeFamily.EXACT_NUMERIC;
                    case FLOAT64 -> SqlTypeFamily.NUMERIC;
                    case TIMESTAMP -> SqlTypeFamily.DATETIME;
                    case STRING -> SqlTypeFamily.CHARACTER;
                    case BYTES -> SqlTypeFamily.BINARY;
                })
                .toList());
    }

    private static SqlReturnTypeInference gives(Schema result) {
        return ReturnTypes.cascade(
                call -> Types.of(call.getTypeFactory(), result.fields().get(0).type()), SqlTypeTransforms.TO_NULLABLE);
    }
}
