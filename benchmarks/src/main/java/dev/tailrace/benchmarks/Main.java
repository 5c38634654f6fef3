package dev.tailrace.benchmarks;

import java.util.Arrays;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Supplier;

/** Runs one trial and prints one line of JSON. */
public final class Main {
    private static final int CHECKPOINTS = 20;

    private Main() {}

    public static void main(String[] args) {
        Supplier<String> trial;
        try {
            trial = parse(args);
        } catch (IllegalArgumentException e) {
            System.err.printf(
                    """
            %s
            usage: run ENGINE WORKLOAD [ROWS] | run all [PART...] [--repeats N] | run charts | run nexmark [ROWS]
                   run barrier KEYS | run spill KEYS | run csv [MB] | run readers [ROWS] | run jmh [REGEX]
              ENGINE    %s
                        or a peer: floor-inline, floor-ring, flink-inline, flink, jet-inline, jet
              WORKLOAD  %s, risk, nexmark-qN
                        %s, tail-burst
                        %s
            """,
                    e.getMessage(),
                    Arrays.stream(Engine.values()).map(each -> each.label).toList(),
                    Arrays.stream(Workload.values()).map(each -> each.label).toList(),
                    Arrays.stream(TailWorkload.values()).map(each -> each.label).toList(),
                    Arrays.stream(ScaleTrial.Size.values())
                            .map(each -> each.label)
                            .toList());
            System.exit(2);
            return;
        }
        System.out.println(trial.get());
    }

    private static Supplier<String> parse(String[] args) {
        if (args.length > 0 && args.length < 3 && args[0].equals("csv")) {
            return new CsvBarsTrial(args.length > 1 ? Integer.parseInt(args[1]) : 1000)::run;
        }
        if (args.length > 0 && args.length < 3 && args[0].equals("readers")) {
            return new ReaderTrial(args.length > 1 ? Long.parseLong(args[1]) : ReaderTrial.DEFAULT_ROWS)::run;
        }
        if (args.length > 0 && args.length < 3 && args[0].equals("nexmark")) {
            return NexmarkComparison.inFreshJvms(
                    args.length > 1 ? OptionalLong.of(Long.parseLong(args[1])) : OptionalLong.empty())::run;
        }
        if (args.length < 2 || args.length > 3) {
            throw new IllegalArgumentException("Give an engine and a workload.");
        }
        if (args[0].equals("barrier")) {
            return new BarrierTrial(Integer.parseInt(args[1]), CHECKPOINTS)::run;
        }
        if (args[0].equals("spill")) {
            return new SpillTrial(Integer.parseInt(args[1]))::run;
        }
        Engine engine = Engine.named(args[0]);
        if (args[1].equals(RiskTrial.LABEL)) {
            RiskTrial risk = new RiskTrial(engine, args.length > 2 ? Long.parseLong(args[2]) : RiskTrial.DEFAULT_CALLS);
            return () -> {
                OtherPipelines.run(engine);
                return risk.run();
            };
        }
        if (args[1].startsWith(NexmarkQuery.PREFIX)) {
            NexmarkTrial nexmark = NexmarkTrial.of(args);
            return () -> {
                OtherPipelines.run(engine);
                return NexmarkOnTailrace.run(nexmark, engine);
            };
        }
        Optional<TailWorkload> tail = TailWorkload.named(args[1]);
        if (tail.isPresent()) {
            return tail(TailTrial.of(tail.get(), args), engine.requireInline(args[1]));
        }
        if (args[1].equals(BurstTrial.LABEL)) {
            return new BurstTrial(engine, args.length > 2 ? Integer.parseInt(args[2]) : BurstTrial.DEFAULT_WINDOWS)
                    ::run;
        }
        Optional<ScaleTrial.Size> size = ScaleTrial.Size.named(args[1]);
        if (size.isPresent()) {
            ScaleTrial scale = new ScaleTrial(
                    size.get(), engine, args.length > 2 ? Long.parseLong(args[2]) : size.get().defaultRows);
            return () -> {
                OtherPipelines.run(engine);
                return scale.run();
            };
        }
        Workload workload = Workload.named(args[1]);
        Trial trial = new Trial(workload, args.length > 2 ? Long.parseLong(args[2]) : workload.defaultRows);
        return () -> {
            OtherPipelines.run(engine);
            System.gc(); // Moves the symbols out of the young generation.
            return trial.run(engine);
        };
    }

    private static Supplier<String> tail(TailTrial trial, Engine engine) {
        return () -> {
            // The trials of a start need a JVM that has run nothing yet.
            if (trial.workload != TailWorkload.COLD_START && trial.workload != TailWorkload.WARM_START) {
                OtherPipelines.run(engine);
            }
            return InlineTailrace.run(trial, engine);
        };
    }
}
