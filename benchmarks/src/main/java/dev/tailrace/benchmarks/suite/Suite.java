package dev.tailrace.benchmarks.suite;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Runs parts. The engines take turns, so that a slow spell of the machine falls on all of them. */
record Suite(Trials trials, String jvm, String machine) {
    interface Trials {
        Result run(String engine, String workload) throws IOException;
    }

    /** Saves after each part, so an interrupted run keeps those that it finished. */
    void run(List<Part> parts, int repeats, ResultFile file) throws IOException {
        for (Part part : parts) {
            List<Result> results = new ArrayList<>();
            for (int round = 0; round < repeats; round++) {
                for (String engine : part.engines()) {
                    Result result = trials.run(engine, part.workload());
                    results.add(result.with("jvm", jvm).with("machine", machine));
                    checkSameWork(results.get(0), result);
                }
            }
            file.replace(jvm, part.workload(), results);
        }
    }

    private static void checkSameWork(Result first, Result other) {
        if (first.has("checksum") && !other.is("checksum", first.text("checksum"))) {
            throw new IllegalStateException(
                    "These trials gave different results:%n%s%n%s".formatted(first.json(), other.json()));
        }
    }
}
