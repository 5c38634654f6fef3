package dev.tailrace.operators.internal.asof;

import dev.tailrace.core.internal.plan.KeySelector;
import dev.tailrace.core.internal.plan.Operator;
import dev.tailrace.core.internal.plan.OperatorContext;
import dev.tailrace.core.internal.plan.OperatorSpec;
import dev.tailrace.core.internal.plan.Shape;
import dev.tailrace.core.internal.row.Rows;
import dev.tailrace.core.internal.words.Cell;
import dev.tailrace.core.internal.words.Words;
import dev.tailrace.core.row.Row;
import dev.tailrace.operators.internal.expr.Registers;
import dev.tailrace.operators.internal.join.Pairing;
import dev.tailrace.operators.internal.steps.Templates;
import java.lang.invoke.MethodHandles;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Joins each left row with one version of its key. Its ports are the result and, unless it is immediate, the late rows of each side.
 *
 * @param pairing the two streams, their keys and their joined rows
 * @param lookups what each left row asks for
 * @param form when results leave
 * @param horizon the cell of the result that shows the horizon, if there is one
 * @param code its clone of the operator
 */
public record AsOfSpec(
        Pairing pairing,
        Lookups lookups,
        Form form,
        @Nullable Cell horizon,
        Templates code) implements OperatorSpec {
    static final int LEFT = 0;
    private static final int FIRST_LATE_PORT = 1;

    /** When results leave. */
    public enum Form {
        /** Once the watermark has made them final. */
        EXACT,
        /** At once, with corrections to follow. */
        RETRACTING,
        /** At once, and for good. */
        IMMEDIATE
    }

    public static AsOfSpec of(Pairing pairing, Lookups lookups, Form form) {
        Class<? extends Operator> template = switch (form) {
            case EXACT -> ExactAsOf.class;
            case RETRACTING -> RetractingAsOf.class;
            case IMMEDIATE -> ImmediateAsOf.class;
        };
        Cell horizon = lookups.horizons().isEmpty() ? null : Rows.cell(pairing.schema(), Lookups.HORIZON_COLUMN);
        return new AsOfSpec(pairing, lookups, form, horizon, new Templates(MethodHandles.lookup(), template));
    }

    @Override
    public String kind() {
        return "asof";
    }

    @Override
    public String describe() {
        String bound = form != Form.IMMEDIATE && lookups.tolerance() != Lookups.ANY_AGE
                ? "the watermark frees its state"
                : "the last right row of a key is never freed, except by a delete";
        return "%s %s, %s, %s; %s"
                .formatted(
                        pairing.kind().method(),
                        pairing.describe(),
                        formName(),
                        form == Form.IMMEDIATE && lookups.tolerance() == Lookups.ANY_AGE
                                ? "with the latest row seen"
                                : lookups.describe(),
                        bound);
    }

    @Override
    public boolean hasUnboundedState() {
        return form == Form.IMMEDIATE || lookups.tolerance() == Lookups.ANY_AGE;
    }

    @Override
    public String skips() {
        return "right rows with a NULL key, and withdrawals of rows that it does not hold";
    }

    @Override
    public String stateLayout() {
        return "as-of, layout 1, %s, %s: %s".formatted(formName(), lookups.describe(), pairing.layout());
    }

    @Override
    public List<Shape> outputs() {
        Shape left = pairing.left();
        Shape right = pairing.right();
        if (form == Form.IMMEDIATE) {
            return List.of(left.withSchema(pairing.schema()));
        }
        return List.of(
                new Shape(
                        pairing.schema(),
                        left.timeUnit(),
                        form == Form.RETRACTING,
                        null,
                        0,
                        left.expires() || right.expires()),
                left,
                right.withChanges(false, null));
    }

    @Override
    public List<KeySelector> keys() {
        return pairing.selectors();
    }

    /** That of the left side; the right side's follows it. */
    @Override
    public int latePort() {
        return form == Form.IMMEDIATE ? -1 : FIRST_LATE_PORT;
    }

    /** An update may move a row to another key. */
    @Override
    public boolean needsUpdateBefore(boolean outputNeeds) {
        return true;
    }

    @Override
    public Operator create(OperatorContext context) {
        return code.create(this, context);
    }

    /** Diverts a row that is behind the watermark, and says whether it did. A delete is never late: it acts from the watermark on. */
    static boolean divertIfLate(OperatorContext context, int input, Row row) {
        if (Words.eventTime(row) >= context.watermark() || Rows.withdraws(row)) {
            return false;
        }
        context.countLateRows(1);
        context.output(FIRST_LATE_PORT + input).onRow(row);
        return true;
    }

    /** Writes what a left row gives at one horizon, where this version holds. Returns false if it gives nothing. */
    boolean write(Row left, int index, @Nullable Row version, Registers registers, Row result) {
        Words.setEventTime(result, Words.eventTime(left));
        if (horizon != null) {
            Words.put(result, horizon.offset(), lookups.horizon(index));
        }
        if (version != null && lookups.tolerates(lookups.target(left, index), version)) {
            pairing.joined().write(left, version, registers, result);
            if (pairing.accepts(result, registers)) {
                return true;
            }
        }
        if (!pairing.kind().keepsLeft()) {
            return false;
        }
        pairing.joined().writeLeft(left, registers, result);
        return true;
    }

    private String formName() {
        return form.name().toLowerCase(Locale.ROOT);
    }
}
