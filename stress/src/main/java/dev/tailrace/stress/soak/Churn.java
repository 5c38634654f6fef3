package dev.tailrace.stress.soak;

import static dev.tailrace.operators.Aggregates.countDistinct;
import static dev.tailrace.operators.Aggregates.max;
import static dev.tailrace.operators.Aggregates.sum;
import static dev.tailrace.operators.Expressions.coalesce;
import static dev.tailrace.operators.Expressions.col;
import static dev.tailrace.operators.Expressions.literal;
import static java.time.Duration.ofSeconds;

import dev.tailrace.core.job.EventTime;
import dev.tailrace.core.row.Int64Field;
import dev.tailrace.core.row.Schema;
import dev.tailrace.core.row.StringField;
import dev.tailrace.operators.Join;
import dev.tailrace.operators.ListState;
import dev.tailrace.operators.Pipeline;
import dev.tailrace.operators.Processor;
import dev.tailrace.operators.RowStream;
import dev.tailrace.operators.Windows;

/** The pipeline, in which time frees every key, and the results that it must give for each order. */
final class Churn {
    static final Schema RESULT =
            Schema.builder().string("step").string("id").int64("value").build();
    static final StringField STEP = RESULT.stringField("step");
    static final StringField ID = RESULT.stringField("id");
    static final Int64Field VALUE = RESULT.int64Field("value");

    private Churn() {}

    static Pipeline pipeline() {
        Pipeline pipeline = Pipeline.named("churn");
        RowStream fills = pipeline.input("fills", Orders.SCHEMA, EventTime.of("ts"));
        RowStream acks = pipeline.input("acks", Orders.SCHEMA, EventTime.of("ts"));

        RowStream tumbling = fills.groupBy("id")
                .window(Windows.tumbling(ofSeconds(5)))
                .aggregate(countDistinct("qty").as("value"))
                .named("tumbling");
        RowStream sliding = fills.groupBy("id")
                .window(Windows.sliding(ofSeconds(6), ofSeconds(2)))
                .aggregate(sum("qty").as("value"))
                .named("sliding");
        RowStream sessions = fills.groupBy("id")
                .window(Windows.sessions(ofSeconds(3)))
                .aggregate(max("qty").as("value"))
                .named("sessions");
        RowStream joined = fills.leftJoin(
                        acks, Join.interval(ofSeconds(-4), ofSeconds(4), "id").prefix("ack_"))
                .named("join")
                .select(col("id"), coalesce(col("ack_qty"), literal(-1L)).as("value"));

        Processor timers = pipeline.processor("timers", RESULT);
        ListState seen = timers.list("seen", Orders.SCHEMA);
        timers.on(fills.groupBy("id"), (fill, ctx) -> {
            if (ctx.size(seen) == 0) {
                ctx.setEventTimer(ctx.eventTime() + ofSeconds(5).toNanos());
            }
            ctx.append(seen, fill);
        });
        timers.onTimer(ctx -> {
            ctx.emit(ctx.newRow()
                    .set(STEP, "timers")
                    .set(ID, ctx.get(seen, 0).get(Orders.ID))
                    .set(VALUE, ctx.size(seen)));
            ctx.forgetKey();
        });

        timers.stream()
                .union(
                        tagged("tumbling", tumbling),
                        tagged("sliding", sliding),
                        tagged("sessions", sessions),
                        tagged("join", joined))
                .output("results");
        return pipeline;
    }

    /** Plain arithmetic, which shares nothing with the engine. */
    static void expect(long n, Tally tally) {
        String id = Orders.id(n);
        long fills = Orders.fills(n);
        tally.add("tumbling", id, fills, 1);
        tally.add("sliding", id, fills * (fills + 1) / 2, 3);
        tally.add("sessions", id, fills, 1);
        tally.add("join", id, Orders.acknowledged(n) ? n : -1, fills);
        tally.add("timers", id, fills, 1);
    }

    private static RowStream tagged(String step, RowStream results) {
        StringField id = results.schema().stringField("id");
        Int64Field value = results.schema().int64Field("value");
        return results.map(
                RESULT, (row, out) -> out.set(STEP, step).set(ID, row.get(id)).set(VALUE, row.get(value)));
    }
}
