package dev.tailrace.operators.internal.sketch;

import dev.tailrace.core.row.DataType;
import dev.tailrace.operators.internal.aggregate.AggregateFunction;
import dev.tailrace.operators.internal.expr.Bound;
import dev.tailrace.operators.internal.expr.Call;
import dev.tailrace.operators.internal.scalar.Numbers;
import java.util.List;

/** Binds the columns of a k-means clustering. Clusters and dimensions start at one. */
public final class ClusterColumns {
    private static final int SMALL_CLUSTERS_EACH = 8;
    private static final int FEWEST_SMALL_CLUSTERS = 32;

    private final Centres centres;

    public ClusterColumns(int k, int dimensions) {
        int most = Math.max(FEWEST_SMALL_CLUSTERS, SMALL_CLUSTERS_EACH * k);
        centres = new Centres(k, new MicroClusters(most, dimensions));
    }

    public AggregateFunction centre(int cluster, int dimension, String label) {
        int word = start(cluster) + MicroClusters.MEAN + dimension - 1;
        return column(
                label,
                DataType.FLOAT64.nullable(),
                (block, registers) -> word < block.length() ? centres.solve(block)[word] : Reading.none(registers));
    }

    public AggregateFunction size(int cluster) {
        return orZero("cluster" + cluster + "_size", DataType.INT64, start(cluster) + MicroClusters.SIZE);
    }

    public AggregateFunction cost() {
        return orZero("clusters_cost", DataType.FLOAT64, MicroClusters.SPREAD);
    }

    /** A block too short to have the word holds too few different points to have the cluster. */
    private AggregateFunction orZero(String label, DataType type, int word) {
        return column(label, type, (block, registers) -> word < block.length() ? centres.solve(block)[word] : 0);
    }

    private int start(int cluster) {
        return MicroClusters.HEADER + (cluster - 1) * centres.clusters().stride();
    }

    private AggregateFunction column(String label, DataType type, Reading reading) {
        return new SketchFunction(label, List.of(centres.k() + " means"), binding -> {
            binding.requireNoRetraction("Cluster the rows before they are updated, or the final results of windows.");
            Call call = binding.call();
            Numbers.require(call);
            List<Bound> point = call.operands().stream()
                    .map(operand -> Numbers.toFloat(call, operand))
                    .toList();
            return new SketchFunction.Column(point, centres.clusters(), type, reading);
        });
    }
}
