package dev.tailrace.examples;

import static dev.tailrace.operators.Aggregates.sum;
import static dev.tailrace.operators.Expressions.col;

import dev.tailrace.core.job.Job;
import dev.tailrace.core.job.JobOptions;
import dev.tailrace.core.job.Publisher;
import dev.tailrace.core.row.BooleanField;
import dev.tailrace.core.row.Int64Field;
import dev.tailrace.core.row.RowBuilder;
import dev.tailrace.core.row.Schema;
import dev.tailrace.core.row.StringField;
import dev.tailrace.operators.Pipeline;
import dev.tailrace.operators.RowStream;
import dev.tailrace.operators.Sinks;

/** Keeps each account's position from its fills, and says on the caller's thread whether it is within a limit. */
public final class PositionCheck implements AutoCloseable {
    private static final Schema FILL =
            Schema.builder().string("account").int64("qty").build();
    private static final StringField ACCOUNT = FILL.stringField("account");
    private static final Int64Field QTY = FILL.int64Field("qty");

    private final Job job;
    private final Publisher fills;
    private final RowBuilder fill;
    private final BooleanField withinLimit;

    public PositionCheck(long limit) {
        Pipeline pipeline = Pipeline.named("positions");
        RowStream verdicts = pipeline.input("fills", FILL)
                .groupBy("account")
                .aggregate(sum("qty").as("position"))
                .select(col("account"), col("position").abs().le(limit).as("within_limit"));
        verdicts.to(Sinks.reply());
        withinLimit = verdicts.schema().booleanField("within_limit");

        job = pipeline.start(JobOptions.builder().inline().build());
        fills = job.publisher("fills");
        fill = fills.newRow();
    }

    public static void main(String[] args) {
        try (PositionCheck check = new PositionCheck(1_000)) {
            for (long qty : new long[] {600, 600, -900}) {
                System.out.println(qty + (check.onFill("A1", qty) ? ": within the limit" : ": over the limit"));
            }
        }
    }

    /** Takes a fill, negative for a sale. Allocates nothing. */
    public boolean onFill(String account, long qty) {
        return fills.call(fill.set(ACCOUNT, account).set(QTY, qty)).get(withinLimit);
    }

    @Override
    public void close() {
        job.close();
    }
}
