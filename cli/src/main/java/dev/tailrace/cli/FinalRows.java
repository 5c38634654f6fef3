package dev.tailrace.cli;

import dev.tailrace.core.row.ChangeKind;
import dev.tailrace.core.row.Int64Field;
import dev.tailrace.core.row.Schema;
import dev.tailrace.operators.Pipeline;
import dev.tailrace.operators.Processor;
import dev.tailrace.operators.RowStream;
import dev.tailrace.operators.ValueState;

/** Keeps a query's table in the job's state, where checkpoints hold it, and gives its rows when the input ends. */
final class FinalRows {
    /** In the year 2255. Timers that are still set fire at the end of the input. */
    private static final long NEVER = 9_000_000_000_000_000_000L;

    private static final Schema COUNT = Schema.builder().int64("copies").build();
    private static final Int64Field COPIES = COUNT.int64Field("copies");

    private FinalRows() {}

    static RowStream of(Pipeline pipeline, RowStream query) {
        Schema schema = query.schema();
        Processor table = pipeline.processor("the final table", schema);
        ValueState count = table.value("copies", COUNT);
        return table
                .on(query.groupBy(schema.names().toArray(String[]::new)), (row, context) -> {
                    boolean adds = row.kind() == ChangeKind.INSERT || row.kind() == ChangeKind.UPDATE_AFTER;
                    if (context.edit(count).add(COPIES, adds ? 1 : -1).get(COPIES) == 0) {
                        context.forgetKey();
                    } else {
                        context.setProcessingTimer(NEVER);
                    }
                })
                .onProcessingTimer(context -> {
                    for (long left = context.get(count).get(COPIES); left > 0; left--) {
                        context.emit(context.key());
                    }
                })
                .stream();
    }
}
