package dev.tailrace.sql.internal.calcite;

import static java.util.Objects.requireNonNull;

import dev.tailrace.sql.internal.text.Refusal;
import dev.tailrace.sql.internal.text.SqlError;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.sql.SqlCallBinding;
import org.apache.calcite.sql.SqlFunction;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlTableFunction;
import org.apache.calcite.sql.SqlUtil;
import org.apache.calcite.sql.type.OperandTypes;
import org.apache.calcite.sql.type.ReturnTypes;
import org.apache.calcite.sql.type.SqlReturnTypeInference;
import org.apache.calcite.sql.type.SqlTypeUtil;

/**
 * {@code TUMBLE}, {@code HOP}, {@code CUMULATE} or {@code SESSION}, as {@link Dialect} rewrites it. Its operands are a cursor, the
 * name of the time column, the intervals, and the names of a session's partition columns.
 */
public final class WindowFunction extends SqlFunction implements SqlTableFunction {
    public static final List<String> COLUMNS = List.of("window_start", "window_end", "window_time");

    WindowFunction(String name) {
        super(
                name,
                SqlKind.OTHER_FUNCTION,
                ReturnTypes.CURSOR,
                null,
                OperandTypes.VARIADIC,
                SqlFunctionCategory.SYSTEM);
    }

    @Override
    public boolean argumentMustBeScalar(int ordinal) {
        return ordinal != 0;
    }

    @Override
    public SqlReturnTypeInference getRowTypeInference() {
        return binding -> rowType((SqlCallBinding) binding);
    }

    private static RelDataType rowType(SqlCallBinding call) {
        RelDataType input = requireNonNull(call.getCursorOperand(0));
        for (String name : COLUMNS) {
            if (input.getFieldNames().contains(name)) {
                throw new Refusal(
                        call.getOperator().getName(),
                        "The window's input already has a column '%s'. Rename it or leave it out.".formatted(name));
            }
        }
        for (int i = 1; i < call.getOperandCount(); i++) {
            if (SqlUtil.isLiteral(call.operand(i)) && SqlTypeUtil.isCharacter(call.getOperandType(i))) {
                field(input, call, i);
            }
        }
        RelDataType time = call.getTypeFactory()
                .createTypeWithNullability(field(input, call, 1).getType(), false);
        RelDataTypeFactory.Builder row = call.getTypeFactory().builder().addAll(input.getFieldList());
        COLUMNS.forEach(name -> row.add(name, time));
        return row.build();
    }

    private static RelDataTypeField field(RelDataType input, SqlCallBinding call, int operand) {
        String name = requireNonNull(call.getOperandLiteralValue(operand, String.class));
        RelDataTypeField field = input.getField(name, true, false);
        if (field == null) {
            throw new Refusal(
                    name,
                    "The window's input has no column '%s'.%s"
                            .formatted(name, SqlError.suggest(name, input.getFieldNames())));
        }
        return field;
    }
}
