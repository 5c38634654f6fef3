package dev.tailrace.sql.internal.calcite;

import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql.validate.SqlValidatorScope;
import org.apache.calcite.sql.validate.implicit.TypeCoercionImpl;
import org.jspecify.annotations.Nullable;

/** Calcite's implicit casts, without those from text to a number, which would drop a fraction or fail on some later row. */
final class Coercions extends TypeCoercionImpl {
    private final QueryText text;

    Coercions(RelDataTypeFactory types, SqlValidator validator, QueryText text) {
        super(types, validator);
        this.text = text;
    }

    @Override
    protected boolean coerceOperandType(
            @Nullable SqlValidatorScope scope, SqlCall call, int index, RelDataType target) {
        check(scope, call.getOperandList().get(index), target);
        return super.coerceOperandType(scope, call, index, target);
    }

    /** For the values of an {@code IN}. */
    @Override
    protected boolean coerceColumnType(
            @Nullable SqlValidatorScope scope, SqlNodeList values, int index, RelDataType target) {
        if (index < values.size() && !(values.get(index) instanceof SqlIdentifier name && name.isStar())) {
            check(scope, values.get(index), target);
        }
        return super.coerceColumnType(scope, values, index, target);
    }

    private void check(@Nullable SqlValidatorScope scope, SqlNode value, RelDataType target) {
        if (scope != null
                && SqlTypeUtil.isNumeric(target)
                && SqlTypeUtil.isCharacter(validator.deriveType(scope, value))
                && !isWholeNumber(value)) {
            throw text.at(value.getParserPosition())
                    .error("This is text, where a number is needed. Use CAST, or write a number without quotes.");
        }
    }

    private static boolean isWholeNumber(SqlNode node) {
        return node instanceof SqlLiteral literal
                && String.valueOf(literal.toValue()).matches("-?[0-9]{1,9}");
    }
}
