package dev.tailrace.operators.internal.join;

import dev.tailrace.core.internal.plan.KeySelector;
import dev.tailrace.core.internal.plan.Node;
import dev.tailrace.core.internal.plan.Operator;
import dev.tailrace.core.internal.plan.OperatorContext;
import dev.tailrace.core.internal.plan.OperatorSpec;
import dev.tailrace.core.internal.plan.Port;
import dev.tailrace.core.internal.plan.Shape;
import dev.tailrace.operators.internal.steps.FilterSpec;
import dev.tailrace.operators.internal.steps.FunctionSpec;
import dev.tailrace.operators.internal.steps.SelectSpec;
import dev.tailrace.operators.internal.steps.Templates;
import dev.tailrace.operators.internal.steps.UnionSpec;
import java.lang.invoke.MethodHandles;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Looks each row of a stream up in a static table, all of whose rows come first.
 *
 * @param pairing the stream, the table, the keys and the condition
 * @param code its clone of the operator
 */
public record TableJoinSpec(Pairing pairing, Templates code) implements OperatorSpec {
    public static TableJoinSpec of(Pairing pairing) {
        return new TableJoinSpec(pairing, new Templates(MethodHandles.lookup(), TableJoin.class));
    }

    /** Whether the right stream is sure to have given all its rows before the left gives any. */
    public static boolean suits(JoinKind kind, Port left, Port right) {
        return !kind.keepsRight()
                && !left.shape().updating()
                && isStatic(right.node())
                && !mayEmitWhileLoading(left.node(), new HashSet<>());
    }

    /** A table, or steps over tables that answer each row at once. */
    private static boolean isStatic(Node node) {
        if (node instanceof Node.Step step) {
            OperatorSpec spec = step.spec();
            boolean prompt = spec instanceof FilterSpec
                    || spec instanceof SelectSpec
                    || spec instanceof FunctionSpec
                    || spec instanceof UnionSpec;
            return prompt && step.inputs().stream().allMatch(input -> isStatic(input.node()));
        }
        return node instanceof Node.Input input
                && input.isTable()
                && !input.shapes().get(0).updating();
    }

    private static boolean mayEmitWhileLoading(Node node, Set<Node> seen) {
        if (node instanceof Node.Step step) {
            List<Port> causes =
                    step.spec() instanceof TableJoinSpec ? step.inputs().subList(0, 1) : step.inputs();
            return seen.add(node) && causes.stream().anyMatch(input -> mayEmitWhileLoading(input.node(), seen));
        }
        return node instanceof Node.Input input && input.isTable();
    }

    @Override
    public String kind() {
        return pairing.kind().method();
    }

    @Override
    public String describe() {
        return "looks each row up in a static table, " + pairing.describe();
    }

    @Override
    public String stateLayout() {
        return "table join, layout 1, by %s: %s"
                .formatted(pairing.rightKey().columns(), pairing.right().schema());
    }

    @Override
    public List<Shape> outputs() {
        return List.of(pairing.left().withSchema(pairing.schema()));
    }

    @Override
    public List<KeySelector> keys() {
        return pairing.selectors();
    }

    @Override
    public Operator create(OperatorContext context) {
        return code.create(this, context);
    }
}
