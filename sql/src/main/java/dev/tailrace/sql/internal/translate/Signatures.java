package dev.tailrace.sql.internal.translate;

import dev.tailrace.sql.internal.text.Refusal;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlOperatorBinding;
import org.apache.calcite.sql.type.OperandTypes;
import org.apache.calcite.sql.type.ReturnTypes;
import org.apache.calcite.sql.type.SqlOperandTypeChecker;
import org.apache.calcite.sql.type.SqlReturnTypeInference;
import org.apache.calcite.sql.type.SqlTypeFamily;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeTransforms;

/** Says briefly what a function takes and gives. */
final class Signatures {
    private Signatures() {}

    /** The first {@code required} arguments must be given. */
    static SqlOperandTypeChecker takes(int required, SqlTypeFamily... families) {
        return OperandTypes.family(List.of(families), index -> index >= required);
    }

    /** NULL only if an argument is. */
    static SqlReturnTypeInference gives(SqlTypeName type) {
        return ReturnTypes.explicit(type).andThen(SqlTypeTransforms.TO_NULLABLE);
    }

    static SqlReturnTypeInference givesOrNull(SqlTypeName type) {
        return ReturnTypes.explicit(type).andThen(SqlTypeTransforms.FORCE_NULLABLE);
    }

    /** The narrowest type that holds all the arguments from one on. */
    static RelDataType common(SqlOperatorBinding call, int first) {
        List<RelDataType> types = call.collectOperandTypes().subList(first, call.getOperandCount());
        RelDataType common = call.getTypeFactory().leastRestrictive(types);
        if (common == null) {
            String name = call.getOperator().getName();
            throw new Refusal(name, "%s cannot choose among %s. Cast them to one type.".formatted(name, types));
        }
        return common;
    }
}
