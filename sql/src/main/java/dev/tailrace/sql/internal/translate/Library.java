package dev.tailrace.sql.internal.translate;

import dev.tailrace.operators.Aggregate;
import dev.tailrace.operators.Expression;
import dev.tailrace.sql.internal.calcite.Functions;
import dev.tailrace.sql.internal.calcite.Planner;
import dev.tailrace.sql.internal.text.Refusal;
import dev.tailrace.sql.internal.text.SqlError;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.SqlFunction;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlBasicAggFunction;
import org.apache.calcite.sql.type.SqlOperandTypeChecker;
import org.apache.calcite.sql.type.SqlReturnTypeInference;
import org.apache.calcite.sql.type.SqlTypeTransforms;

/** The named functions of one session: what each is to Calcite, and what it becomes. */
public final class Library {
    /** Makes a scalar function's expression. */
    interface Scalar {
        Expression of(Arguments arguments);
    }

    /** Makes an aggregate from its arguments. */
    public interface Aggregating {
        Made of(List<RexNode> arguments, RelDataType result, Scalars scalars);
    }

    /** An aggregate, and what brings its result to the SQL type. */
    public record Made(Aggregate aggregate, UnaryOperator<Expression> finish) {
        public Made(Aggregate aggregate) {
            this(aggregate, UnaryOperator.identity());
        }

        /** The result, once the aggregate has this name. */
        Column column(String name) {
            Column stored = Column.stored(name, Column.Role.PLAIN);
            Expression value = finish.apply(stored.value());
            return value.equals(stored.value()) ? stored : Column.computed(name, value, Column.Role.PLAIN);
        }
    }

    private final Functions functions = new Functions();
    private final Planner planner = new Planner(functions);
    private final Map<String, Scalar> scalars = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final Map<String, Aggregating> aggregates = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    public Library() {
        ScalarFunctions.addTo(this);
        AggregateFunctions.addTo(this);
        ApproximateFunctions.addTo(this);
    }

    public Planner planner() {
        return planner;
    }

    /** Gives a meaning to one of Calcite's standard functions. */
    void scalar(String name, Scalar meaning) {
        scalars.put(name, meaning);
    }

    /** Declares a function of our own. */
    void scalar(String name, SqlOperandTypeChecker operands, SqlReturnTypeInference result, Scalar meaning) {
        scalar(
                new SqlFunction(name, SqlKind.OTHER_FUNCTION, result, null, operands, SqlFunctionCategory.SYSTEM),
                meaning);
    }

    void scalar(SqlFunction function, Scalar meaning) {
        declare(function);
        scalar(function.getName(), meaning);
    }

    void declare(SqlFunction function) {
        functions.add(function);
    }

    void requireFree(String name) {
        if (functions.getOperatorList().stream()
                .anyMatch(known -> known.getName().equalsIgnoreCase(name))) {
            throw new IllegalArgumentException("SQL already has a function '%s'. Choose another name.".formatted(name));
        }
    }

    public void aggregate(String name, Aggregating meaning) {
        aggregates.put(name, meaning);
    }

    /** Declares an aggregate of our own. Calcite knows nothing of it, so it cannot expand it into others. */
    public SqlAggFunction aggregate(
            String name, SqlOperandTypeChecker operands, SqlReturnTypeInference result, Aggregating meaning) {
        SqlAggFunction function = SqlBasicAggFunction.create(
                name, SqlKind.OTHER_FUNCTION, result.andThen(SqlTypeTransforms.FORCE_NULLABLE), operands);
        declare(function);
        aggregate(name, meaning);
        return function;
    }

    public Made aggregate(SqlAggFunction function, List<RexNode> arguments, RelDataType result, Scalars operands) {
        return known(aggregates, function.getName()).of(arguments, result, operands);
    }

    Expression scalar(RexCall call, Scalars operands) {
        return known(scalars, call.getOperator().getName()).of(new Arguments(call, operands));
    }

    RexBuilder rex() {
        return planner.rex();
    }

    private static <T> T known(Map<String, T> meanings, String name) {
        T meaning = meanings.get(name);
        if (meaning == null) {
            throw new Refusal(
                    name,
                    "The function %s is not supported.%s".formatted(name, SqlError.suggest(name, meanings.keySet())));
        }
        return meaning;
    }
}
