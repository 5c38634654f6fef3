package dev.tailrace.operators;

import static dev.tailrace.operators.Expressions.col;
import static dev.tailrace.operators.Trades.QTY;
import static dev.tailrace.operators.Trades.SCHEMA;
import static dev.tailrace.operators.Trades.SECOND;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.core.job.EventTime;
import dev.tailrace.core.job.Job;
import dev.tailrace.core.job.JobOptions;
import dev.tailrace.core.row.Int64Field;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.Schema;
import dev.tailrace.core.row.StringField;
import dev.tailrace.operators.Trades.Trade;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Random;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Random rows drive every kind of state and timer, in the engine and in plain collections. */
class ProcessorModelTest extends Restarts {
    private static final long DELAY = 3 * SECOND;
    private static final long TIME_TO_LIVE = 7 * SECOND;
    private static final Schema NOTE =
            Schema.builder().string("text").int64("n").build();
    private static final StringField TEXT = NOTE.stringField("text");
    private static final Int64Field N = NOTE.int64Field("n");
    private static final Schema NAME = Schema.builder().string("name").build();
    private static final StringField NAME_TEXT = NAME.stringField("name");
    private static final Schema LINE = Schema.builder().string("line").build();

    static IntStream seeds() {
        return IntStream.range(0, 24);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void resultsAreTheModelsWhateverTheThreadsAndRestores(int seed) {
        Random random = new Random(seed * 7919L);
        boolean ordered = seed % 2 == 0;
        boolean expires = seed % 4 < 2;
        List<Trade> trades = Trades.random(random, 1200);
        Pipeline pipeline = pipeline(ordered, expires, false);
        Model model = new Model(ordered, expires);
        model.run(trades);

        MemorySink inline = Sinks.memory();
        try (Job job =
                pipeline.start(JobOptions.builder().inline().sink("out", inline).build())) {
            trades.forEach(job.publisher("in")::publish);
            job.finish();
            assertThat(job.metrics().operator("script").lateRows()).isEqualTo(model.late);
            if (expires) {
                assertThat(job.metrics().operator("script").stateEntries()).isZero();
            }
        }
        List<String> lines = Trades.show(inline, "line");
        assertThat(byKey(lines)).isEqualTo(byKey(model.lines));
        if (ordered) {
            // Only the rows: the script also sets timers in the past, which fire straight after the row that set them.
            assertThat(lines.stream()
                            .filter(line -> line.contains("|row "))
                            .map(line -> Long.valueOf(line.split("\\|", -1)[1]))
                            .toList())
                    .isSorted();
        }

        for (int part = 0; part < 4; part++) {
            int stages = random.nextInt(4);
            JobOptions.Builder options = options(settings -> {});
            try (Job job = pipeline.start((stages == 0 ? options.inline() : options.parallelism(stages)).build())) {
                trades.subList(300 * part, 300 * part + 300).forEach(job.publisher("in")::publish);
                if (part == 3) {
                    job.finish();
                }
            }
        }
        assertThat(out()).isEqualTo(lines);
    }

    /** In a backtest event time drives the clock, so processing timers can be compared too. */
    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3})
    void processingTimersFireInOneOrderAtAnyParallelism(int seed) {
        List<Trade> trades = Trades.random(new Random(seed * 104_729L + 5), 600);
        Pipeline pipeline = pipeline(seed % 2 == 0, seed < 2, true);
        List<List<String>> runs = Stream.of(
                        JobOptions.builder().inline(), JobOptions.builder().parallelism(3))
                .map(options -> {
                    MemorySink sink = Sinks.memory();
                    pipeline.run(options.source("in", Trades.source(trades, false))
                            .sink("out", sink)
                            .build());
                    return Trades.show(sink, "line");
                })
                .toList();
        assertThat(runs.get(0)).anyMatch(line -> line.contains("|clock|")).isEqualTo(runs.get(1));
    }

    private static Map<String, List<String>> byKey(List<String> lines) {
        return lines.stream().collect(Collectors.groupingBy(line -> line.substring(0, line.indexOf('|'))));
    }

    private static String text(long n) {
        return "é".repeat((int) (n % 7) * 2) + n % 7;
    }

    private static long timerFor(long time, long n) {
        return (Math.floorDiv(time, SECOND) + n % 9) * SECOND;
    }

    private static Pipeline pipeline(boolean ordered, boolean expires, boolean clock) {
        Pipeline pipeline = Pipeline.named("model");
        RowStream in = pipeline.input("in", SCHEMA, EventTime.of("ts").delay(Duration.ofNanos(DELAY)));
        RowStream large = in.where(col("qty").gt(49))
                .select(col("qty").as("n"), col("symbol").as("owner"));
        Int64Field n = large.schema().int64Field("n");
        Processor processor = pipeline.processor("script", LINE);
        if (ordered) {
            processor.inEventTimeOrder();
        }
        if (expires) {
            processor.timeToLive(Duration.ofNanos(TIME_TO_LIVE));
        }
        Script script = new Script(
                processor.value("value", NOTE), processor.list("list", NOTE), processor.map("map", NAME, NOTE));
        processor.on(in.where(col("qty").lt(50)).groupBy("symbol"), (row, ctx) -> script.onRow(row.get(QTY), ctx));
        processor.on(large.groupBy("owner"), (row, ctx) -> {
            script.onRow(row.get(n), ctx);
            if (clock) {
                ctx.setProcessingTimer(timerFor(ctx.processingTime(), row.get(n)));
            }
        });
        processor.onTimer(script::onTimer);
        if (clock) {
            processor.onProcessingTimer(ctx -> {
                script.report("clock", ctx);
                ctx.setProcessingTimer(ctx.timerTime() + ofSeconds(20).toNanos());
            });
        }
        processor.output("out");
        return pipeline;
    }

    private record Script(ValueState value, ListState list, MapState map) {
        void onRow(long n, ProcessorContext ctx) {
            Row name = ctx.newKey(map).set(NAME_TEXT, text(n));
            switch ((int) (n % 20)) {
                case 0, 1 -> ctx.edit(value).add(N, n).set(TEXT, text(n));
                case 2 -> ctx.put(value, ctx.get(map, name));
                case 3 -> ctx.clear(value);
                case 4, 5, 6 ->
                    ctx.append(list, ctx.newRow(list).set(TEXT, text(n)).set(N, n));
                case 7 -> {
                    if (ctx.size(list) > 0) {
                        ctx.put(value, ctx.removeFirst(list));
                    }
                }
                case 8, 9, 10 ->
                    ctx.edit(map, name)
                            .add(N, n)
                            .set(TEXT, text(ctx.get(map, name).get(N)));
                case 11 -> ctx.put(map, name, ctx.get(value));
                case 12 -> ctx.remove(map, name);
                case 13 -> {
                    for (Row key = ctx.firstKey(map); key != null; key = ctx.nextKey(map)) {
                        if (ctx.edit(map, key).add(N, 1).get(N) % 2 == 0) {
                            ctx.remove(map, key);
                        }
                    }
                }
                case 14, 15, 16 -> ctx.setEventTimer(timerFor(ctx.eventTime(), n));
                case 17, 18 -> ctx.cancelEventTimer(timerFor(ctx.eventTime(), n));
                default -> {
                    if (n == 19) {
                        ctx.forgetKey();
                    } else if (n == 39) {
                        ctx.clear(list);
                    } else if (n == 59) {
                        ctx.clear(map);
                    } else if (n == 79) {
                        ctx.forgetKey();
                        ctx.edit(value).add(N, n);
                    }
                }
            }
            report("row " + n, ctx);
        }

        void onTimer(ProcessorContext ctx) {
            if (ctx.edit(value).add(N, 1).get(N) % 3 != 0) {
                ctx.setEventTimer(ctx.timerTime() + SECOND);
            }
            report("timer", ctx);
        }

        void report(String cause, ProcessorContext ctx) {
            List<Note> notes = IntStream.range(0, ctx.size(list))
                    .mapToObj(i -> Note.of(ctx.get(list, i)))
                    .toList();
            Map<String, Note> named = new LinkedHashMap<>();
            for (Row key = ctx.firstKey(map); key != null; key = ctx.nextKey(map)) {
                named.put(key.getString(NAME_TEXT), Note.of(ctx.get(map, key)));
            }
            assertThat(ctx.size(map)).isEqualTo(named.size());
            Note held = ctx.has(value) ? Note.of(ctx.get(value)) : null;
            ctx.emit(ctx.newRow()
                    .setObject(
                            "line", line(ctx.key().getObject("symbol"), ctx.eventTime(), cause, held, notes, named)));
        }
    }

    private static String line(@Nullable Object... parts) {
        return Arrays.stream(parts).map(String::valueOf).collect(Collectors.joining("|"));
    }

    private record Note(String text, long n) {
        static final Note ZERO = new Note("", 0);

        static Note of(Row row) {
            return new Note(row.getString(TEXT), row.get(N));
        }

        Note plus(long amount) {
            return new Note(text, n + amount);
        }
    }

    /** Keys do not affect one another, so each is run through to the watermark by itself. */
    private static final class Model {
        final List<String> lines = new ArrayList<>();
        long late;
        private final boolean ordered;
        private final boolean expires;
        private final Map<String, Key> keys = new HashMap<>();

        Model(boolean ordered, boolean expires) {
            this.ordered = ordered;
            this.expires = expires;
        }

        void run(List<Trade> trades) {
            long watermark = Long.MIN_VALUE;
            for (Trade trade : trades) {
                Key key = keys.computeIfAbsent(trade.symbol(), Key::new);
                if (!ordered) {
                    key.onRow(trade.ts(), trade.qty());
                } else if (trade.ts() < watermark) {
                    late++;
                } else {
                    key.waiting.add(trade);
                    key.waiting.sort(Comparator.comparingLong(Trade::ts));
                }
                if (trade.ts() - DELAY > watermark) {
                    watermark = trade.ts() - DELAY;
                    keys.values().forEach(each -> each.advance(trade.ts() - DELAY));
                }
            }
            keys.values().forEach(each -> each.advance(Long.MAX_VALUE));
        }

        private final class Key {
            final String symbol;
            final List<Trade> waiting = new ArrayList<>();
            final List<Note> list = new ArrayList<>();
            final Map<String, Note> map = new LinkedHashMap<>();
            final NavigableSet<Long> timers = new TreeSet<>();

            @Nullable
            Note value;

            long deadline = Long.MAX_VALUE;

            Key(String symbol) {
                this.symbol = symbol;
            }

            void advance(long watermark) {
                while (true) {
                    long row =
                            waiting.isEmpty() ? Long.MAX_VALUE : waiting.get(0).ts();
                    long timer = timers.isEmpty() ? Long.MAX_VALUE : timers.first();
                    long next = Math.min(row, Math.min(timer, deadline));
                    if (next >= watermark) {
                        return;
                    } else if (next == row) {
                        onRow(row, waiting.remove(0).qty());
                    } else if (next == timer) {
                        onTimer(timer, watermark == Long.MAX_VALUE);
                    } else {
                        forget();
                    }
                }
            }

            void onRow(long time, long n) {
                String name = text(n);
                switch ((int) (n % 20)) {
                    case 0, 1 -> value = new Note(text(n), held().n() + n);
                    case 2 -> value = map.getOrDefault(name, Note.ZERO);
                    case 3 -> value = null;
                    case 4, 5, 6 -> list.add(new Note(text(n), n));
                    case 7 -> value = list.isEmpty() ? value : list.remove(0);
                    case 8, 9, 10 -> {
                        long sum = map.getOrDefault(name, Note.ZERO).n() + n;
                        map.put(name, new Note(text(sum), sum));
                    }
                    case 11 -> map.put(name, held());
                    case 12 -> map.remove(name);
                    case 13 -> {
                        map.replaceAll((key, note) -> note.plus(1));
                        map.values().removeIf(note -> note.n() % 2 == 0);
                    }
                    case 14, 15, 16 -> timers.add(timerFor(time, n));
                    case 17, 18 -> timers.remove(timerFor(time, n));
                    default -> {
                        if (n == 19) {
                            forget();
                        } else if (n == 39) {
                            list.clear();
                        } else if (n == 59) {
                            map.clear();
                        } else if (n == 79) {
                            forget();
                            value = Note.ZERO.plus(n);
                        }
                    }
                }
                if (expires && n != 19) {
                    deadline =
                            deadline == Long.MAX_VALUE ? time + TIME_TO_LIVE : Math.max(deadline, time + TIME_TO_LIVE);
                }
                lines.add(line(symbol, time, "row " + n, value, list, map));
            }

            void onTimer(long time, boolean atEnd) {
                timers.remove(time);
                value = held().plus(1);
                if (held().n() % 3 != 0 && (!atEnd || waiting.stream().anyMatch(row -> row.ts() >= time + SECOND))) {
                    timers.add(time + SECOND);
                }
                lines.add(line(symbol, time, "timer", value, list, map));
            }

            Note held() {
                return value == null ? Note.ZERO : value;
            }

            void forget() {
                value = null;
                list.clear();
                map.clear();
                timers.clear();
                deadline = Long.MAX_VALUE;
            }
        }
    }
}
