package dev.tailrace.benchmarks;

import java.util.Arrays;

/** {@code Main ENGINE WORKLOAD [ROWS]}: one trial, one line of JSON. */
public final class Main {
    private Main() {}

    public static void main(String[] args) {
        Engine engine;
        Trial trial;
        try {
            if (args.length < 2 || args.length > 3) {
                throw new IllegalArgumentException("Give an engine and a workload.");
            }
            engine = Engine.named(args[0]);
            Workload workload = Workload.named(args[1]);
            trial = new Trial(workload, args.length > 2 ? Long.parseLong(args[2]) : workload.defaultRows);
        } catch (IllegalArgumentException e) {
            System.err.printf(
                    "%s%nusage: run ENGINE WORKLOAD [ROWS] | run jmh [REGEX]%n  ENGINE    %s%n  WORKLOAD  %s%n",
                    e.getMessage(),
                    Arrays.stream(Engine.values()).map(each -> each.label).toList(),
                    Arrays.stream(Workload.values()).map(each -> each.label).toList());
            System.exit(2);
            return;
        }
        OtherPipelines.run(engine);
        System.gc(); // Moves the symbols out of the young generation.
        System.out.println(trial.run(engine));
    }
}
