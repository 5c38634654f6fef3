package dev.tailrace.sql.internal.calcite;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlFunction;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlOperatorTable;
import org.apache.calcite.sql.SqlSyntax;
import org.apache.calcite.sql.fun.SqlLibraryOperators;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.OperandTypes;
import org.apache.calcite.sql.validate.SqlNameMatcher;
import org.jspecify.annotations.Nullable;

/** The functions of our dialect, which hide Calcite's standard ones of the same name. */
public final class Functions implements SqlOperatorTable {
    /** An interval literal, as its nanoseconds in a string. No user can mean it, so its name need not be an identifier. */
    public static final String INTERVAL = "$interval";

    private final Map<String, SqlOperator> own = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    public Functions() {
        Stream.of("TUMBLE", "HOP", "CUMULATE", "SESSION")
                .map(WindowFunction::new)
                .forEach(this::add);
        add(AsOfJoins.VERSION_AT);
        add(AsOfJoins.MATCH);
        add(SqlLibraryOperators.TRY_CAST);
        add(new SqlFunction(
                INTERVAL,
                SqlKind.OTHER_FUNCTION,
                call -> Types.interval(
                        call.getTypeFactory(),
                        Long.parseLong(requireNonNull(call.getOperandLiteralValue(0, String.class)))),
                null,
                OperandTypes.CHARACTER,
                SqlFunctionCategory.SYSTEM));
    }

    public void add(SqlOperator function) {
        own.put(function.getName(), function);
    }

    @Override
    public void lookupOperatorOverloads(
            SqlIdentifier name,
            @Nullable SqlFunctionCategory category,
            SqlSyntax syntax,
            List<SqlOperator> found,
            SqlNameMatcher matcher) {
        SqlOperator function = name.isSimple() && syntax == SqlSyntax.FUNCTION ? own.get(name.getSimple()) : null;
        if (function != null) {
            found.add(function);
        } else {
            SqlStdOperatorTable.instance().lookupOperatorOverloads(name, category, syntax, found, matcher);
        }
    }

    @Override
    public List<SqlOperator> getOperatorList() {
        return Stream.concat(own.values().stream(), SqlStdOperatorTable.instance().getOperatorList().stream())
                .toList();
    }
}
