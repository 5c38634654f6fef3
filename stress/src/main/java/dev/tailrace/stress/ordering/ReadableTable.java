package dev.tailrace.stress.ordering;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import dev.tailrace.core.io.SinkContext;
import dev.tailrace.core.row.Int64Field;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.RowBuilder;
import dev.tailrace.core.row.Schema;
import dev.tailrace.operators.Sinks;
import dev.tailrace.operators.TableSink;
import java.lang.reflect.Proxy;
import java.util.List;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.JJ_Result;

/** A job changes a {@link TableSink} while another thread reads it. A reading is a version, or negative if it is none. */
public final class ReadableTable {
    private static final long MISSING = -1;
    private static final long MIXED = -2;

    private static final Schema SCHEMA =
            Schema.builder().int64("key").int64("version").int64("again").build();
    private static final Int64Field KEY = SCHEMA.int64Field("key");
    private static final Int64Field VERSION = SCHEMA.int64Field("version");
    private static final Int64Field AGAIN = SCHEMA.int64Field("again");

    /** All that a table asks of its job, which would take longer to start than the race takes to run. */
    private static final SinkContext CONTEXT = (SinkContext) Proxy.newProxyInstance(
            SinkContext.class.getClassLoader(),
            new Class<?>[] {SinkContext.class},
            (proxy, method, arguments) -> switch (method.getName()) {
                case "schema" -> SCHEMA;
                case "updating" -> false;
                default -> throw new UnsupportedOperationException(method.getName());
            });

    private ReadableTable() {}

    @JCStressTest
    @State
    @Outcome(
            id = {"1, [123]", "2, [23]", "3, 3"},
            expect = ACCEPTABLE,
            desc = "Whole changes, in order")
    @Outcome(expect = FORBIDDEN, desc = "A row is torn or missing, or half a change shows")
    public static class Get {
        private final Versions table = new Versions();

        @Actor
        public void job() {
            table.change(2);
            table.change(3);
        }

        @Actor
        public void reader(JJ_Result result) {
            result.r1 = table.get(table.firstKey);
            result.r2 = table.get(table.secondKey);
        }
    }

    @JCStressTest
    @State
    @Outcome(
            id = {"1, 2", "2, 4", "3, 6"},
            expect = ACCEPTABLE,
            desc = "The table after one change")
    @Outcome(expect = FORBIDDEN, desc = "A table that never was")
    public static class Snapshot {
        private final Versions table = new Versions();

        @Actor
        public void job() {
            table.change(2);
            table.change(3);
        }

        @Actor
        public void reader(JJ_Result result) {
            List<Row> rows = table.sink.snapshot();
            result.r1 = rows.stream()
                    .map(ReadableTable::versionOf)
                    .reduce((a, b) -> a.equals(b) ? a : MIXED)
                    .orElse(MISSING);
            result.r2 = rows.size();
        }
    }

    private static long versionOf(Row row) {
        return row.get(VERSION) == row.get(AGAIN) ? row.get(VERSION) : MIXED;
    }

    /** Version n has 2n keys, so each change rewrites every row and splits a bucket. */
    private static final class Versions {
        final TableSink sink = Sinks.table("key");
        final RowBuilder firstKey;
        final RowBuilder secondKey;

        private final RowBuilder written = SCHEMA.newRow();
        private final TableSink.Reader reader;

        Versions() {
            try {
                sink.open(CONTEXT);
            } catch (Exception e) {
                throw new IllegalStateException(e);
            }
            change(1);
            reader = sink.newReader();
            firstKey = reader.newKey().setObject("key", 0L);
            secondKey = reader.newKey().setObject("key", 1L);
        }

        void change(long version) {
            try {
                for (long key = 0; key < 2 * version; key++) {
                    sink.write(written.set(KEY, key).set(VERSION, version).set(AGAIN, version), CONTEXT);
                }
                sink.endOfChange(CONTEXT);
            } catch (Exception e) {
                throw new IllegalStateException(e);
            }
        }

        long get(RowBuilder key) {
            Row row = reader.get(key);
            return row == null ? MISSING : versionOf(row);
        }
    }
}
