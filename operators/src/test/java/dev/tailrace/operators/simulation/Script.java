package dev.tailrace.operators.simulation;

import static dev.tailrace.operators.simulation.Fact.SECOND;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;

/**
 * What the feeds of a scenario say, in order. Each input has two lanes, which are publishers or splits, and a symbol keeps to one.
 *
 * <p>In an orderly script no row can be late, however the lanes interleave: disorder is within the delay, and each input's first
 * lane never goes idle. An unruly one has stragglers, and whole inputs go idle.
 */
final class Script {
    static final long DELAY = 2 * SECOND;
    static final int LANES = 2;

    private static final long STEP = SECOND / 4;

    enum Kind {
        ROW,
        HEARTBEAT,
        IDLE
    }

    /** One that {@code wakes} is the first row of its lane after an {@code IDLE}. A heartbeat has only its fact's time. */
    record Event(int input, int lane, Kind kind, Fact fact, boolean wakes) {}

    final int inputs;
    final boolean orderly;
    final List<Event> events = new ArrayList<>();

    Script(Random random) {
        inputs = 1 + random.nextInt(3);
        orderly = random.nextInt(3) > 0;
        int symbols = 1 + random.nextInt(12);
        int width = random.nextInt(6) == 0 ? 40 : 2;
        int[][] quietUntil = new int[inputs][LANES];
        // No input has two rows of one symbol and time, so that "the latest" needs no order of arrival.
        Set<List<Long>> taken = new HashSet<>();
        long now = -10 * SECOND;
        for (int i = 1, length = random.nextInt(120); i <= length; i++) {
            now += random.nextInt(40) == 0 ? 9 * SECOND : random.nextInt(3) * STEP;
            int input = random.nextInt(inputs);
            int symbol = random.nextInt(symbols);
            int lane = symbol % LANES;
            long disorder = !orderly && random.nextInt(10) == 0 ? 4 * DELAY : DELAY;
            long time = now - random.nextLong(disorder / STEP + 1) * STEP;
            Fact fact = new Fact(time, symbol(symbol, width), random.nextInt(-20, 200), random.nextInt(50));
            boolean idle = quietUntil[input][lane] > 0;
            int choice = random.nextInt(16);
            if (quietUntil[input][lane] > i) {
                continue;
            }
            if (!idle && choice == 0 && (lane > 0 || !orderly)) {
                quietUntil[input][lane] = i + 1 + random.nextInt(30);
                events.add(new Event(input, lane, Kind.IDLE, fact, false));
            } else if (!idle && choice == 1) {
                events.add(new Event(input, lane, Kind.HEARTBEAT, fact.at(now), false));
            } else if (taken.add(List.of((long) input, (long) symbol, time))) {
                quietUntil[input][lane] = 0;
                events.add(new Event(input, lane, Kind.ROW, fact, idle));
            }
        }
    }

    static String inputName(int input) {
        return "in" + input;
    }

    static String laneName(int lane) {
        return "lane" + lane;
    }

    List<Event> of(int input) {
        return events.stream().filter(event -> event.input() == input).toList();
    }

    long rows() {
        return events.stream().filter(event -> event.kind() == Kind.ROW).count();
    }

    List<Fact> facts(int input) {
        return of(input).stream()
                .filter(event -> event.kind() == Kind.ROW)
                .map(Event::fact)
                .toList();
    }

    /** Some fit a word, and some take several ring slots or much of a page. */
    private static String symbol(int number, int width) {
        return number % 3 == 2 ? "Zürich-".repeat(number * width) : "S" + number;
    }
}
