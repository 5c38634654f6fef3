package dev.tailrace.operators.simulation;

import static java.time.Duration.ofNanos;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.core.job.EventTime;
import dev.tailrace.operators.Pipeline;
import dev.tailrace.operators.RowStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Predicate;

/** A seeded script, and a seeded graph of {@link Steps} over it in which every stream has a batch answer. */
final class Scenario {
    /** Joins multiply rows. No step reads a stream of more than this. */
    private static final int MOST_ROWS = 150;

    /** A second output of the first step, for a sink that is not exactly-once. */
    static final String TWIN = "twin";

    final Pipeline pipeline = Pipeline.named("scenario");
    final Script script;
    final boolean hasTwin;
    final List<Modelled> inputs = new ArrayList<>();
    final Map<String, Modelled> results = new LinkedHashMap<>();
    final List<String> lateOutputs = new ArrayList<>();

    private final Random random;
    private final List<Modelled> streams = new ArrayList<>();
    private int names;

    Scenario(Random random) {
        this.random = random;
        script = new Script(random);
        for (int i = 0; i < script.inputs; i++) {
            EventTime time = EventTime.of("ts").delay(ofNanos(Script.DELAY));
            if (!script.orderly && random.nextBoolean()) {
                time = time.idleAfter(ofNanos(Fact.SECOND));
            }
            List<Fact> facts = script.facts(i);
            inputs.add(new Modelled(pipeline.input(Script.inputName(i), Fact.SCHEMA, time), late -> facts));
        }
        streams.addAll(inputs);
        Steps steps = new Steps(this, random);
        for (int left = 1 + random.nextInt(6); left > 0; left--) {
            Modelled step = steps.next();
            if (step.facts(Modelled.Late.NONE).size() <= MOST_ROWS) {
                streams.add(step);
            }
            results.put("out" + results.size(), step);
        }
        for (int i = 0; i < inputs.size(); i++) {
            results.put("copy" + i, inputs.get(i));
        }
        results.forEach((name, result) -> result.stream().output(name));
        hasTwin = random.nextInt(3) == 0;
        if (hasTwin) {
            results.get("out0").stream().output(TWIN);
        }
    }

    List<String> outputs() {
        List<String> all = new ArrayList<>(results.keySet());
        all.addAll(lateOutputs);
        return all;
    }

    String nextName() {
        return "step" + names++;
    }

    RowStream named(RowStream step) {
        return step.named(nextName());
    }

    /** From one second to this many, in nanoseconds. */
    long seconds(int most) {
        return (1 + random.nextInt(most)) * Fact.SECOND;
    }

    /** Often the newest, so that graphs grow deep as well as wide. */
    Modelled pick(Predicate<Modelled> suits) {
        List<Modelled> choices = streams.stream().filter(suits).toList();
        return choices.get(random.nextBoolean() ? choices.size() - 1 : random.nextInt(choices.size()));
    }

    /** A step's input, less the rows that it gives as late. */
    Modelled onTime(Modelled input, RowStream lateRows) {
        String output = "late" + lateOutputs.size();
        lateOutputs.add(output);
        lateRows.select("ts", "symbol", "price", "qty").output(output);
        return new Modelled(input.stream(), late -> {
            List<Fact> facts = new ArrayList<>(input.facts(late));
            for (Fact fact : late.at(output)) {
                assertThat(facts.remove(fact))
                        .as("%s in %s was an input", fact, output)
                        .isTrue();
            }
            return facts;
        });
    }
}
