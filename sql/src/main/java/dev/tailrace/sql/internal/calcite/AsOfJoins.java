package dev.tailrace.sql.internal.calcite;

import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.JoinConditionType;
import org.apache.calcite.sql.JoinType;
import org.apache.calcite.sql.SqlAsofJoin;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlFunction;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlSnapshot;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.type.OperandTypes;
import org.apache.calcite.sql.type.ReturnTypes;
import org.apache.calcite.sql.util.SqlShuttle;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites {@code FOR SYSTEM_TIME AS OF} and {@code ASOF JOIN} as plain joins whose condition has a marker. Calcite would take
 * the first only on its own kind of table, and the two then need no rules of their own.
 */
public final class AsOfJoins extends SqlShuttle {
    /** Holds the time that a version is asked for. */
    public static final SqlFunction VERSION_AT = marker("$as_of");
    /** Holds a {@code MATCH_CONDITION}. */
    public static final SqlFunction MATCH = marker("$match");

    AsOfJoins() {}

    public static boolean asksForVersion(Join join) {
        return RexUtil.findOperatorCall(VERSION_AT, join.getCondition()) != null;
    }

    /** A filter must not pass such a join: an earlier version would take the place of one that it drops. */
    static boolean isMarked(LogicalJoin join) {
        return asksForVersion(join) || RexUtil.findOperatorCall(MATCH, join.getCondition()) != null;
    }

    @Override
    public @Nullable SqlNode visit(SqlCall call) {
        SqlNode node = super.visit(call);
        if (node instanceof SqlAsofJoin join) {
            return marked(
                    join,
                    join.getJoinType() == JoinType.ASOF ? JoinType.INNER : JoinType.LEFT,
                    join.getRight(),
                    MATCH,
                    join.getMatchCondition());
        }
        if (!(node instanceof SqlJoin join) || join.getConditionType() != JoinConditionType.ON) {
            return node;
        }
        SqlCall alias = join.getRight().getKind() == SqlKind.AS ? (SqlCall) join.getRight() : null;
        if (!((alias == null ? join.getRight() : alias.<SqlNode>operand(0)) instanceof SqlSnapshot versions)) {
            return node;
        }
        if (alias != null) {
            alias.setOperand(0, versions.getTableRef());
        }
        return marked(
                join,
                join.getJoinType(),
                alias == null ? versions.getTableRef() : alias,
                VERSION_AT,
                versions.getPeriod());
    }

    private static SqlJoin marked(SqlJoin join, JoinType type, SqlNode right, SqlFunction marker, SqlNode operand) {
        SqlParserPos at = join.getParserPosition();
        return new SqlJoin(
                at,
                join.getLeft(),
                join.isNaturalNode(),
                type.symbol(at),
                right,
                join.getConditionTypeNode(),
                SqlStdOperatorTable.AND.createCall(at, marker.createCall(at, operand), join.getCondition()));
    }

    private static SqlFunction marker(String name) {
        return new SqlFunction(
                name,
                SqlKind.OTHER_FUNCTION,
                ReturnTypes.BOOLEAN_NOT_NULL,
                null,
                OperandTypes.ANY,
                SqlFunctionCategory.SYSTEM);
    }
}
