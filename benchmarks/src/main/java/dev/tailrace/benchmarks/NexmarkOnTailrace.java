package dev.tailrace.benchmarks;

import static java.util.Objects.requireNonNull;

import dev.tailrace.benchmarks.NexmarkEvent.Kind;
import dev.tailrace.core.io.Sink;
import dev.tailrace.core.job.Job;
import dev.tailrace.core.row.ChangeKind;
import dev.tailrace.core.row.DecimalField;
import dev.tailrace.core.row.Field;
import dev.tailrace.core.row.Int64Field;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.Schema;
import dev.tailrace.core.row.StringField;
import dev.tailrace.core.row.Symbol;
import dev.tailrace.core.row.TimestampField;
import dev.tailrace.operators.Pipeline;
import dev.tailrace.operators.RowStream;
import dev.tailrace.operators.Sinks;
import dev.tailrace.sql.Sql;
import java.util.EnumMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;

/** Runs a NEXMark trial on this engine. */
final class NexmarkOnTailrace {
    private NexmarkOnTailrace() {}

    static String run(NexmarkTrial trial, Engine engine) {
        return run(trial, engine, result -> summing(result, trial.checksum));
    }

    static String run(NexmarkTrial trial, Engine engine, Function<Schema, Sink> sink) {
        Pipeline pipeline = Pipeline.named(trial.query.label());
        RowStream result = Sql.on(pipeline).query(NexmarkQuery.resource("tables") + trial.query.sql());
        result.to(sink.apply(result.schema()));
        if (Boolean.getBoolean("explain")) {
            System.err.println(pipeline.explain());
        }
        try (Scratch folder = Scratch.create();
                Job job = pipeline.start(engine.options(folder.path()).build())) {
            publish(trial, job);
            job.finish();
            return trial.report(engine.label, Snapshot.take());
        }
    }

    private static void publish(NexmarkTrial trial, Job job) {
        Symbol[] texts = trial.generator.texts.all().stream().map(Symbol::of).toArray(Symbol[]::new);
        Map<Kind, Consumer<NexmarkEvent>> tables = new EnumMap<>(Kind.class);
        for (Kind kind : Kind.values()) {
            if (trial.query.reads(kind)) {
                tables.put(kind, NexmarkTable.writer(kind, job.publisher(kind.table()), texts));
            }
        }
        System.gc(); // Moves the plan and the texts out of the young generation.
        NexmarkEvent event = new NexmarkEvent();
        while (trial.next(event)) {
            requireNonNull(tables.get(event.kind)).accept(event);
        }
    }

    private static Sink summing(Schema schema, NexmarkChecksum checksum) {
        Field[] fields = schema.fields().toArray(Field[]::new);
        return Sinks.changelog((row, context) -> {
            long hash = 0;
            for (Field field : fields) {
                hash = NexmarkChecksum.fold(hash, valueOf(row, field));
            }
            checksum.add(hash, row.kind() == ChangeKind.UPDATE_BEFORE || row.kind() == ChangeKind.DELETE);
        });
    }

    private static long valueOf(Row row, Field field) {
        if (field instanceof Int64Field number) {
            return row.get(number);
        } else if (field instanceof TimestampField time) {
            return row.get(time) / Pipelines.NANOS_PER_MS;
        } else if (field instanceof DecimalField decimal) {
            return row.get(decimal, decimal.type().scale());
        }
        return NexmarkChecksum.hashOf(row.get((StringField) field));
    }
}
