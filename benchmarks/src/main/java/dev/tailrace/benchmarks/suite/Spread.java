package dev.tailrace.benchmarks.suite;

import java.util.List;

/** One figure over the repeats of a trial. */
record Spread(double least, double median, double most) {
    static Spread of(List<Result> repeats, String figure) {
        double[] values = repeats.stream()
                .mapToDouble(result -> Double.parseDouble(result.text(figure)))
                .sorted()
                .toArray();
        int count = values.length;
        return new Spread(values[0], (values[(count - 1) / 2] + values[count / 2]) / 2, values[count - 1]);
    }
}
