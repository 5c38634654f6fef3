package dev.tailrace.sql.internal.translate;

import static dev.tailrace.operators.Expressions.literal;
import static dev.tailrace.sql.internal.translate.Signatures.gives;
import static dev.tailrace.sql.internal.translate.Signatures.givesOrNull;
import static dev.tailrace.sql.internal.translate.Signatures.takes;
import static org.apache.calcite.sql.type.SqlTypeFamily.CHARACTER;
import static org.apache.calcite.sql.type.SqlTypeFamily.INTEGER;
import static org.apache.calcite.sql.type.SqlTypeName.VARCHAR;

import dev.tailrace.operators.Expression;
import dev.tailrace.operators.internal.expr.Notation;
import dev.tailrace.operators.internal.scalar.SqlStrings;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.sql.type.OperandTypes;
import org.apache.calcite.sql.type.SqlOperandCountRanges;
import org.apache.calcite.sql.type.SqlTypeName;

/** The scalar functions of strings. */
final class StringFunctions {
    private StringFunctions() {}

    static void addTo(Library library) {
        library.scalar("UPPER", in -> in.string(0).upper());
        library.scalar("LOWER", in -> in.string(0).lower());
        library.scalar("CHAR_LENGTH", in -> in.string(0).length());
        library.scalar("CHARACTER_LENGTH", in -> in.string(0).length());
        library.scalar("LIKE", StringFunctions::like);
        library.scalar("||", StringFunctions::concat);
        library.scalar(
                "CONCAT",
                OperandTypes.variadic(SqlOperandCountRanges.from(1)),
                gives(VARCHAR),
                StringFunctions::concat);
        library.scalar(
                "CONCAT_WS",
                OperandTypes.variadic(SqlOperandCountRanges.from(2)),
                givesOrNull(VARCHAR),
                StringFunctions::join);
        for (String name : List.of("SUBSTRING", "SUBSTR")) {
            library.scalar(
                    name,
                    takes(2, CHARACTER, INTEGER, INTEGER),
                    givesOrNull(VARCHAR),
                    in -> in.apply(
                            SqlStrings::substring,
                            in.string(0),
                            in.integer(1),
                            in.size() > 2 ? in.integer(2) : literal(Integer.MAX_VALUE)));
        }
        library.scalar(
                "LEFT",
                takes(2, CHARACTER, INTEGER),
                gives(VARCHAR),
                in -> in.apply(SqlStrings::left, in.string(0), in.integer(1)));
        library.scalar(
                "RIGHT",
                takes(2, CHARACTER, INTEGER),
                gives(VARCHAR),
                in -> in.apply(SqlStrings::right, in.string(0), in.integer(1)));
        library.scalar(
                "TRIM",
                in -> trim(
                        in.string(2),
                        in.string(1),
                        !in.keyword(0).equals("TRAILING"),
                        !in.keyword(0).equals("LEADING")));
        trim(library, "LTRIM", true, false);
        trim(library, "RTRIM", false, true);
        trim(library, "BTRIM", true, true);
        library.scalar("POSITION", StringFunctions::position);
        library.scalar(
                "LOCATE",
                takes(2, CHARACTER, CHARACTER, INTEGER),
                gives(SqlTypeName.INTEGER),
                StringFunctions::position);
        library.scalar(
                "INSTR",
                takes(2, CHARACTER, CHARACTER),
                gives(SqlTypeName.INTEGER),
                in -> in.apply(SqlStrings::position, in.string(1), in.string(0), literal(1)));
        library.scalar(
                "REPLACE",
                takes(3, CHARACTER, CHARACTER, CHARACTER),
                gives(VARCHAR),
                in -> in.apply(SqlStrings::replace, in.string(0), in.string(1), in.string(2)));
        pad(library, "LPAD", true);
        pad(library, "RPAD", false);
        library.scalar(
                "SPLIT_INDEX",
                takes(3, CHARACTER, CHARACTER, INTEGER),
                givesOrNull(VARCHAR),
                in -> in.apply(SqlStrings::splitIndex, in.string(0), in.string(1), in.integer(2)));
    }

    private static void trim(Library library, String name, boolean leading, boolean trailing) {
        library.scalar(
                name,
                takes(1, CHARACTER, CHARACTER),
                gives(VARCHAR),
                in -> trim(in.string(0), in.size() > 1 ? in.string(1) : literal(" "), leading, trailing));
    }

    private static Expression trim(Expression text, Expression dropped, boolean leading, boolean trailing) {
        String name = leading == trailing ? "trim" : leading ? "ltrim" : "rtrim";
        return Arguments.apply(
                Notation.function(name), call -> SqlStrings.trim(call, leading, trailing), text, dropped);
    }

    private static void pad(Library library, String name, boolean before) {
        library.scalar(
                name,
                takes(3, CHARACTER, INTEGER, CHARACTER),
                givesOrNull(VARCHAR),
                in -> in.apply(call -> SqlStrings.pad(call, before), in.string(0), in.integer(1), in.string(2)));
    }

    private static Expression position(Arguments in) {
        return in.apply(SqlStrings::position, in.string(0), in.string(1), in.size() > 2 ? in.integer(2) : literal(1));
    }

    private static Expression concat(Arguments in) {
        return IntStream.range(0, in.size())
                .mapToObj(in::string)
                .reduce(Expression::concat)
                .orElseThrow();
    }

    /** Puts the separator before each value that is not NULL, and drops the first. */
    private static Expression join(Arguments in) {
        Expression separator = in.string(0);
        Expression all = IntStream.range(1, in.size())
                .mapToObj(i -> separator.concat(in.string(i)).orElse(""))
                .reduce(Expression::concat)
                .orElseThrow();
        return Arguments.apply(
                Notation.function("substring"),
                SqlStrings::substring,
                all,
                separator.length().plus(1),
                literal(Integer.MAX_VALUE));
    }

    /** Our own patterns always escape with a backslash. */
    private static Expression like(Arguments in) {
        int[] pattern = in.constant(1, String.class).codePoints().toArray();
        int[] escape = in.size() > 2 ? in.constant(2, String.class).codePoints().toArray() : new int[] {-1};
        if (escape.length != 1) {
            throw in.refuse("needs an ESCAPE of one character.");
        }
        StringBuilder ours = new StringBuilder();
        boolean escaped = false;
        for (int next : pattern) {
            boolean wildcard = next == '%' || next == '_';
            if (!escaped && next == escape[0]) {
                escaped = true;
            } else if (escaped && !wildcard && next != escape[0]) {
                break;
            } else {
                ours.append(next == '\\' || (escaped && wildcard) ? "\\" : "").appendCodePoint(next);
                escaped = false;
            }
        }
        if (escaped) {
            throw in.refuse("has an escape character that is not followed by %, _ or itself. Double it to match one.");
        }
        return in.string(0).like(ours.toString());
    }
}
