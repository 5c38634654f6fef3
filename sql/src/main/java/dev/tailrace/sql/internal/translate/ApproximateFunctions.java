package dev.tailrace.sql.internal.translate;

import dev.tailrace.operators.Aggregate;
import dev.tailrace.operators.Approximate;
import dev.tailrace.operators.Expression;
import dev.tailrace.sql.internal.text.Refusal;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNumericLiteral;
import org.apache.calcite.sql.type.OperandTypes;
import org.apache.calcite.sql.type.ReturnTypes;
import org.apache.calcite.sql.type.SqlOperandCountRanges;
import org.apache.calcite.sql.type.SqlReturnTypeInference;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.util.Optionality;

/** The approximate aggregates. Their settings are literals among their arguments. */
final class ApproximateFunctions {
    private ApproximateFunctions() {}

    private interface Maker {
        Aggregate of(Expression[] values, List<BigDecimal> settings);
    }

    static void addTo(Library library) {
        SqlReturnTypeInference count = ReturnTypes.BIGINT;
        ofValue(
                library,
                "APPROX_COUNT_DISTINCT(value [, error])",
                0,
                count,
                (x, set) -> set.isEmpty()
                        ? Approximate.countDistinct(x[0])
                        : Approximate.countDistinct(x[0], set.get(0).doubleValue()));
        ofValue(
                library,
                "APPROX_PERCENTILE(value, fraction [, error])",
                1,
                ReturnTypes.ARG0,
                (x, set) -> set.size() == 1
                        ? Approximate.quantile(x[0], set.get(0).doubleValue())
                        : Approximate.quantile(
                                x[0], set.get(0).doubleValue(), set.get(1).doubleValue()));
        ofValue(
                library,
                "APPROX_TOP_VALUE(value, rank [, error])",
                1,
                ReturnTypes.ARG0,
                (x, set) -> top(x[0], set).value(whole(set, 0)));
        ofValue(
                library,
                "APPROX_TOP_COUNT(value, rank [, error])",
                1,
                count,
                (x, set) -> top(x[0], set).count(whole(set, 0)));
        ofValue(
                library,
                "APPROX_TOP_ERROR(value [, error])",
                0,
                count,
                (x, set) -> (set.isEmpty()
                                ? Approximate.top(x[0], 1)
                                : Approximate.top(x[0], 1, set.get(0).doubleValue()))
                        .error());
        ofPoint(
                library,
                "APPROX_KMEANS_CENTRE(k, cluster, coordinate, x, ...)",
                3,
                ReturnTypes.DOUBLE,
                (x, set) -> Approximate.kMeans(whole(set, 0), x).centre(whole(set, 1), whole(set, 2)));
        ofPoint(
                library,
                "APPROX_KMEANS_SIZE(k, cluster, x, ...)",
                2,
                count,
                (x, set) -> Approximate.kMeans(whole(set, 0), x).size(whole(set, 1)));
        ofPoint(
                library,
                "APPROX_KMEANS_COST(k, x, ...)",
                1,
                ReturnTypes.DOUBLE,
                (x, set) -> Approximate.kMeans(whole(set, 0), x).cost());
    }

    /** One value, then the settings, then perhaps an error. */
    private static void ofValue(
            Library library, String usage, int settings, SqlReturnTypeInference result, Maker maker) {
        library.declare(new WithSettings(library, usage, result, maker, 1, settings, settings + 1));
    }

    /** The settings, then any number of values. */
    private static void ofPoint(
            Library library, String usage, int settings, SqlReturnTypeInference result, Maker maker) {
        library.declare(new WithSettings(library, usage, result, maker, 0, settings, settings));
    }

    private static Approximate.Top top(Expression value, List<BigDecimal> settings) {
        return settings.size() == 1
                ? Approximate.top(value, whole(settings, 0))
                : Approximate.top(value, whole(settings, 0), settings.get(1).doubleValue());
    }

    private static int whole(List<BigDecimal> settings, int index) {
        try {
            return settings.get(index).intValueExact();
        } catch (ArithmeticException e) {
            throw new IllegalArgumentException(
                    "A rank, a cluster or a coordinate cannot be %s. Give a small whole number."
                            .formatted(settings.get(index)),
                    e);
        }
    }

    /**
     * In the algebra an aggregate's arguments are only columns. So before a call is validated, it becomes one of an
     * aggregate that has the settings in its name, and takes just the values.
     */
    private static final class WithSettings extends SqlAggFunction {
        private final Library library;
        private final String usage;
        private final SqlReturnTypeInference result;
        private final Maker maker;
        private final int first;
        private final int least;
        private final int most;

        /** There are from {@code least} to {@code most} settings, which start at argument {@code first}. */
        WithSettings(
                Library library,
                String usage,
                SqlReturnTypeInference result,
                Maker maker,
                int first,
                int least,
                int most) {
            super(
                    usage.substring(0, usage.indexOf('(')),
                    null,
                    SqlKind.OTHER_FUNCTION,
                    result,
                    null,
                    OperandTypes.VARIADIC,
                    SqlFunctionCategory.SYSTEM,
                    false,
                    false,
                    Optionality.FORBIDDEN);
            this.library = library;
            this.usage = usage;
            this.result = result;
            this.maker = maker;
            this.first = first;
            this.least = least;
            this.most = most;
        }

        @Override
        public SqlNode rewriteCall(SqlValidator validator, SqlCall call) {
            List<SqlNode> values = new ArrayList<>(call.getOperandList());
            List<BigDecimal> settings = new ArrayList<>();
            while (settings.size() < most
                    && values.size() > first
                    && values.get(first) instanceof SqlNumericLiteral number) {
                settings.add(number.getValueAs(BigDecimal.class));
                values.remove(first);
            }
            if (settings.size() < least || values.isEmpty() || (first > 0 && values.size() > first)) {
                throw new Refusal(getName(), "Write %s, with literal numbers as its settings.".formatted(usage));
            }
            return library.aggregate(
                            getName() + settings,
                            OperandTypes.variadic(SqlOperandCountRanges.from(1)),
                            result,
                            (arguments, type, in) -> new Library.Made(
                                    maker.of(arguments.stream().map(in::of).toArray(Expression[]::new), settings)))
                    .createCall(call.getFunctionQuantifier(), call.getParserPosition(), values);
        }
    }
}
