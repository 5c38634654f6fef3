package dev.tailrace.operators;

import static dev.tailrace.operators.Expressions.col;
import static java.util.Objects.requireNonNull;

import dev.tailrace.operators.internal.sketch.ClusterColumns;
import dev.tailrace.operators.internal.sketch.DistinctCounts;
import dev.tailrace.operators.internal.sketch.Quantiles;
import dev.tailrace.operators.internal.sketch.TopColumns;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Aggregates that give up a stated amount of accuracy to keep their state bounded. Like {@link Aggregates}, they pass
 * over NULL, work in every window, and give the same result for the same input every time. Only quantiles take updating
 * input.
 *
 * <p>Any thread may call these, and what they give is immutable.
 */
public final class Approximate {
    private static final double DEFAULT_ERROR = 0.01;
    private static final double DEFAULT_TOP_ERROR = 0.005;
    private static final int MOST_RANKS = 100;
    private static final int MOST_CLUSTERS = 32;
    private static final int MOST_DIMENSIONS = 16;

    private Approximate() {}

    public static Aggregate countDistinct(String column) {
        return countDistinct(col(column));
    }

    /** The number of different values, exact up to 1,024 and with a standard error under 1% beyond. */
    public static Aggregate countDistinct(Expression value) {
        return countDistinct(value, DEFAULT_ERROR);
    }

    /**
     * The number of different values of any type, as an int64.
     *
     * @param standardError as a share of the true count, from 0.0025 to 0.1. Halving it takes four times the memory.
     */
    public static Aggregate countDistinct(Expression value, double standardError) {
        checkShare("The standard error of a distinct count", standardError, 0.0025, 0.1);
        return new Aggregate(DistinctCounts.within(standardError), value);
    }

    public static Aggregate quantile(String column, double fraction) {
        return quantile(col(column), fraction);
    }

    /** A quantile within 1% of the true one; see {@link #quantile(Expression, double, double)}. */
    public static Aggregate quantile(Expression value, double fraction) {
        return quantile(value, fraction, DEFAULT_ERROR);
    }

    /**
     * The least value that {@code fraction} of the values do not exceed, as SQL's {@code PERCENTILE_DISC}, in the
     * argument's own type. It is exact, to 15 digits, while a group has had at most 1,024 different values. Its default
     * name is like {@code p99_9_latency}.
     *
     * @param fraction from 0 to 1, taken to nine places; 0.5 is the median
     * @param relativeError the most by which the result may be off, as a share of the true value, from 0.0001 to 0.1
     */
    public static Aggregate quantile(Expression value, double fraction, double relativeError) {
        checkShare("The fraction of a quantile", fraction, 0, 1);
        checkShare("The relative error of a quantile", relativeError, 0.0001, 0.1);
        return new Aggregate(Quantiles.at(fraction, relativeError), value);
    }

    public static Top top(String column, int n) {
        return top(col(column), n);
    }

    /** The {@code n} most frequent values, with counts that fall short by at most 0.5% of the group's rows. */
    public static Top top(Expression value, int n) {
        return top(value, n, DEFAULT_TOP_ERROR);
    }

    /**
     * The {@code n} most frequent values of any type.
     *
     * @param n from 1 to 100
     * @param error the most by which a count may fall short, as a share of the group's rows, from 0.0001 to 0.1
     */
    public static Top top(Expression value, int n, double error) {
        checkNumber("The number of top values", n, MOST_RANKS);
        checkShare("The error of a top value's count", error, 0.0001, 0.1);
        return new Top(requireNonNull(value), n, new TopColumns(n, error));
    }

    public static Clusters kMeans(int k, String... columns) {
        return kMeans(k, Arrays.stream(columns).map(Expressions::col).toArray(Expression[]::new));
    }

    /**
     * Divides points into {@code k} clusters, by Euclidean distance. A point with a coordinate that is NULL, NaN or
     * infinite is in none.
     *
     * @param k from 1 to 32
     * @param coordinates 1 to 16 numbers, which are taken as float64
     */
    public static Clusters kMeans(int k, Expression... coordinates) {
        checkNumber("The number of clusters", k, MOST_CLUSTERS);
        checkNumber("The number of coordinates", coordinates.length, MOST_DIMENSIONS);
        return new Clusters(k, coordinates.clone());
    }

    /**
     * The columns of {@link #top}. Rank 1 has the greatest count, and of equal counts the lesser value is first.
     *
     * <p>Immutable.
     */
    public static final class Top {
        private final Expression value;
        private final int n;
        private final TopColumns functions;

        private Top(Expression value, int n, TopColumns functions) {
            this.value = value;
            this.n = n;
            this.functions = functions;
        }

        /** The value at a rank, or NULL if there is none. Its default name is like {@code top1_symbol}. */
        public Aggregate value(int rank) {
            checkNumber("The rank", rank, n);
            return new Aggregate(functions.value(rank), value);
        }

        /** Rows that had the value at a rank, never overstated, or 0. Its default name is like {@code top1_count_symbol}. */
        public Aggregate count(int rank) {
            checkNumber("The rank", rank, n);
            return new Aggregate(functions.count(rank), value);
        }

        /** The most rows by which any of this group's counts falls short. At 0, the list is exact. */
        public Aggregate error() {
            return new Aggregate(functions.error(), value);
        }

        /** The value and count of each rank, then the error. */
        public Aggregate[] columns() {
            List<Aggregate> columns = new ArrayList<>();
            for (int rank = 1; rank <= n; rank++) {
                columns.add(value(rank));
                columns.add(count(rank));
            }
            columns.add(error());
            return columns.toArray(Aggregate[]::new);
        }
    }

    /**
     * The columns of {@link #kMeans}. Each result numbers its clusters from 1, in the order of their coordinates.
     *
     * <p>Immutable.
     */
    public static final class Clusters {
        private final int k;
        private final Expression[] coordinates;
        private final ClusterColumns functions;

        private Clusters(int k, Expression[] coordinates) {
            this.k = k;
            this.coordinates = coordinates;
            this.functions = new ClusterColumns(k, coordinates.length);
        }

        /**
         * One coordinate, counted from 1, of the mean of a cluster's points; NULL if there are too few different points
         * to have that cluster. Its default name is like {@code centre1_x}.
         */
        public Aggregate centre(int cluster, int coordinate) {
            checkNumber("The cluster", cluster, k);
            checkNumber("The coordinate", coordinate, coordinates.length);
            // The name of a sole argument is added to every aggregate's label.
            String name = coordinates[coordinate - 1].name();
            String suffix = coordinates.length == 1 ? "" : "_" + (name != null ? name : Integer.toString(coordinate));
            return new Aggregate(functions.centre(cluster, coordinate, "centre" + cluster + suffix), coordinates);
        }

        /** The number of points in a cluster. Its default name is like {@code cluster1_size}. */
        public Aggregate size(int cluster) {
            checkNumber("The cluster", cluster, k);
            return new Aggregate(functions.size(cluster), coordinates);
        }

        /** The sum of the squared distances from each point to its cluster's centre, named {@code clusters_cost}. */
        public Aggregate cost() {
            return new Aggregate(functions.cost(), coordinates);
        }

        /** The centre and size of each cluster, then the cost. */
        public Aggregate[] columns() {
            List<Aggregate> columns = new ArrayList<>();
            for (int cluster = 1; cluster <= k; cluster++) {
                for (int coordinate = 1; coordinate <= coordinates.length; coordinate++) {
                    columns.add(centre(cluster, coordinate));
                }
                columns.add(size(cluster));
            }
            columns.add(cost());
            return columns.toArray(Aggregate[]::new);
        }
    }

    private static void checkShare(String what, double share, double least, double most) {
        if (!(share >= least && share <= most)) {
            throw new IllegalArgumentException("%s cannot be %s. Give one from %s to %s, where 0.01 is 1%%."
                    .formatted(what, share, plain(least), plain(most)));
        }
    }

    private static void checkNumber(String what, int number, int most) {
        if (number < 1 || number > most) {
            throw new IllegalArgumentException("%s cannot be %d. Give one from 1 to %d.".formatted(what, number, most));
        }
    }

    private static String plain(double number) {
        return BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
    }
}
