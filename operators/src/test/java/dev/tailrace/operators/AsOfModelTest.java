package dev.tailrace.operators;

import static dev.tailrace.operators.Expressions.col;
import static dev.tailrace.operators.test.TestRow.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.tailrace.core.job.EventTime;
import dev.tailrace.core.job.Job;
import dev.tailrace.core.job.JobOptions;
import dev.tailrace.core.job.Publisher;
import dev.tailrace.core.row.RowBuilder;
import dev.tailrace.operators.test.TestJob;
import dev.tailrace.operators.test.TestRow;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** Random joins of randomly interleaved streams, against a nested loop. */
class AsOfModelTest {
    private static final long MILLI = 1_000_000;
    private static final String[] SYMBOLS = {"A", "A-LONG-SYMBOL-é", "", "B", "C", "D"};

    private record Event(boolean trade, long time, @Nullable String symbol, String note, long number) {
        String input() {
            return trade ? "trades" : "quotes";
        }

        RowBuilder fill(RowBuilder row) {
            row.setObject("ts", time).setObject("symbol", symbol);
            return trade
                    ? row.setObject("id", number)
                    : row.setObject("note", note).setObject("bid", number);
        }
    }

    private record Case(
            boolean left,
            boolean strict,
            boolean retracting,
            boolean picky,
            long tolerance,
            List<Long> horizons,
            long delay,
            List<Event> events) {
        static Case of(int seed) {
            Random random = new Random(seed);
            long unit = random.nextBoolean() ? 1 : 20 * MILLI;
            int delay = new int[] {0, 5, 150}[random.nextInt(3)];
            int keys = 1 + random.nextInt(random.nextBoolean() ? 2 : SYMBOLS.length);
            int longestNote = random.nextInt(4) == 0 ? 2_000 : 12;
            long[] now = {-100, -100};
            List<Event> events = new ArrayList<>();
            for (int i = 0; i < 500; i++) {
                boolean trade = random.nextInt(4) == 0;
                int side = trade ? 0 : 1;
                now[side] += random.nextInt(100) == 0 ? 80 : random.nextInt(trade ? 7 : 2);
                long time = (now[side] - random.nextInt(delay + 1)) * unit;
                String symbol = random.nextInt(30) == 0 ? null : SYMBOLS[random.nextInt(keys)];
                events.add(new Event(trade, time, symbol, "n".repeat(random.nextInt(longestNote)), i));
            }
            List<Long> horizons = random.longs(1 + random.nextInt(3), -90, 90)
                    .map(each -> each / 30 * 30 * unit)
                    .distinct()
                    .boxed()
                    .toList();
            return new Case(
                    random.nextBoolean(),
                    random.nextBoolean(),
                    random.nextBoolean(),
                    random.nextBoolean(),
                    random.nextBoolean() ? -1 : random.nextInt(70) * unit,
                    horizons,
                    delay * unit,
                    events);
        }

        RowStream join(Pipeline pipeline) {
            EventTime time = EventTime.of("ts").delay(Duration.ofNanos(delay));
            return join(
                    pipeline.input("trades", AsOfJoinTest.TRADE, time),
                    pipeline.input("quotes", AsOfJoinTest.QUOTE, time));
        }

        RowStream join(RowStream trades, RowStream quotes) {
            AsOfJoin how = Join.asOf("symbol")
                    .prefix("q_")
                    .horizons(horizons.stream().map(Duration::ofNanos).toArray(Duration[]::new));
            how = strict ? how.strictlyBefore() : how;
            how = retracting ? how.retracting() : how;
            how = picky ? how.where(col("q_bid").lt(col("id"))) : how;
            how = tolerance < 0 ? how : how.tolerance(Duration.ofNanos(tolerance));
            return (left ? trades.leftJoin(quotes, how) : trades.join(quotes, how))
                    .select("id", "horizon", "q_bid", "q_note");
        }

        List<TestRow> expected() {
            List<TestRow> rows = new ArrayList<>();
            for (Event trade : events.stream().filter(Event::trade).toList()) {
                for (long horizon : horizons) {
                    Event quote = match(trade, trade.time + horizon);
                    if (quote != null) {
                        rows.add(row(trade.number, horizon, quote.number, quote.note));
                    } else if (left) {
                        rows.add(row(trade.number, horizon, null, null));
                    }
                }
            }
            return rows;
        }

        private @Nullable Event match(Event trade, long time) {
            Event best = null;
            for (Event quote : events) {
                boolean inTime = strict ? quote.time < time : quote.time <= time;
                if (!quote.trade
                        && quote.symbol != null
                        && quote.symbol.equals(trade.symbol)
                        && inTime
                        && (best == null || quote.time >= best.time)) {
                    best = quote;
                }
            }
            return best == null
                            || (tolerance >= 0 && time - best.time > tolerance)
                            || (picky && best.number >= trade.number)
                    ? null
                    : best;
        }
    }

    @Test
    void everyJoinEqualsANestedLoopAcrossRestores() {
        for (int seed = 0; seed < 150; seed++) {
            Case example = Case.of(seed);
            Pipeline pipeline = Pipeline.named("seed-" + seed);
            example.join(pipeline).output("out");
            try (TestJob job = TestJob.of(pipeline)) {
                for (Event event : example.events) {
                    job.publish(event.input(), event.fill(job.newRow(event.input())));
                    if ((event.number + seed) % 170 == 0) {
                        job.restore();
                    }
                }
                job.finish().expectNoState();
                Object[] expected = example.expected().toArray();
                assertThatCode(() -> {
                            if (example.retracting) {
                                job.expectTable("out", expected);
                            } else {
                                job.expectInAnyOrder("out", expected);
                            }
                        })
                        .as("seed %d", seed)
                        .doesNotThrowAnyException();
            }
        }
    }

    @Test
    void parallelStagesGiveTheSameRowsInTheSameOrder() {
        for (int seed = 0; seed < 25; seed++) {
            Case example = Case.of(seed);
            assertThat(run(example, JobOptions.builder().parallelism(2 + seed % 3)))
                    .as("seed %d", seed)
                    .isEqualTo(run(example, JobOptions.builder().inline()));
        }
    }

    /** Both sides come through one input, since threads do not keep the order between two publishers. */
    private static List<String> run(Case example, JobOptions.Builder options) {
        Pipeline pipeline = Pipeline.named("threads");
        RowStream all =
                pipeline.input("all", AsOfJoinTest.QUOTE, EventTime.of("ts").delay(Duration.ofNanos(example.delay)));
        RowStream trades = all.where(col("bid").lt(0))
                .select(col("ts"), col("symbol"), col("bid").times(-1).as("id"));
        List<String> rows = new ArrayList<>();
        example.join(trades, all.where(col("bid").gt(0)))
                .to(Sinks.changelog((row, context) -> rows.add(row.kind() + " " + row)));
        try (Job job = pipeline.start(options.build())) {
            Publisher in = job.publisher("all");
            for (Event event : example.events) {
                in.publish(new Event(
                                false, event.time, event.symbol, event.note, event.trade ? -event.number : event.number)
                        .fill(in.newRow()));
            }
            job.finish();
        }
        return rows;
    }

    @Test
    void aKeyWithAHundredThousandLiveQuotesInAnyOrderAnswersEveryTrade() {
        Pipeline pipeline = Pipeline.named("deep");
        EventTime time = EventTime.of("ts").delay(Duration.ofDays(1));
        List<Long> gaps = new ArrayList<>();
        pipeline.input("trades", AsOfJoinTest.TRADE, time)
                .join(
                        pipeline.input("quotes", AsOfJoinTest.QUOTE, time),
                        Join.asOf("symbol").prefix("q_"))
                .select(col("id").minus(col("q_bid")).as("gap"))
                .to(Sinks.forEach(row -> gaps.add((Long) row.getObject("gap"))));
        try (Job job = pipeline.start(JobOptions.builder().inline().build())) {
            for (long i = 0; i < 200_000; i++) {
                long number = i / 2 * 7_919 % 100_000;
                Event event = new Event(i % 2 == 1, 2 * number + i % 2, "A", "", number);
                job.publisher(event.input())
                        .publish(event.fill(job.publisher(event.input()).newRow()));
            }
            job.finish();
        }
        assertThat(gaps).hasSize(100_000).allMatch(gap -> gap == 0);
    }
}
