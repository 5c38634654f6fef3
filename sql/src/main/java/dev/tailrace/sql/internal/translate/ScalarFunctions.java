package dev.tailrace.sql.internal.translate;

import dev.tailrace.operators.Expressions;
import dev.tailrace.operators.internal.scalar.SqlMath;
import java.util.stream.IntStream;
import org.apache.calcite.sql.type.OperandTypes;
import org.apache.calcite.sql.type.ReturnTypes;
import org.apache.calcite.sql.type.SqlOperandCountRanges;
import org.apache.calcite.sql.type.SqlTypeFamily;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeTransforms;

/** The built-in scalar functions. Those that choose among values are here. */
final class ScalarFunctions {
    static final String PROCTIME = "PROCTIME";

    private ScalarFunctions() {}

    static void addTo(Library library) {
        MathFunctions.addTo(library);
        StringFunctions.addTo(library);
        TimeFunctions.addTo(library);
        library.scalar(
                PROCTIME,
                OperandTypes.NILADIC,
                ReturnTypes.explicit(SqlTypeName.TIMESTAMP, 9),
                in -> Expressions.processingTime());
        library.scalar(
                "IF",
                Signatures.takes(3, SqlTypeFamily.BOOLEAN, SqlTypeFamily.ANY, SqlTypeFamily.ANY),
                call -> Signatures.common(call, 1),
                in -> Expressions.when(in.get(0)).then(in.asResult(1)).otherwise(in.asResult(2)));
        library.scalar(
                "IFNULL",
                OperandTypes.ANY_ANY,
                ReturnTypes.cascade(call -> Signatures.common(call, 0), SqlTypeTransforms.TO_NULLABLE_ALL),
                in -> in.asResult(0).orElse(in.asResult(1)));
        extreme(library, "GREATEST", true);
        extreme(library, "LEAST", false);
    }

    private static void extreme(Library library, String name, boolean greatest) {
        library.scalar(
                name,
                OperandTypes.variadic(SqlOperandCountRanges.from(1)),
                call -> Signatures.common(call, 0),
                in -> IntStream.range(0, in.size())
                        .mapToObj(in::asResult)
                        .reduce((a, b) -> in.apply(call -> SqlMath.extreme(call, greatest), a, b))
                        .orElseThrow());
    }
}
