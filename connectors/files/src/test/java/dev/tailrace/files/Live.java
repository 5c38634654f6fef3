package dev.tailrace.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.core.io.BadRecord;
import dev.tailrace.core.io.Format;
import dev.tailrace.core.io.MalformedException;
import dev.tailrace.core.io.Source;
import dev.tailrace.core.io.SourceContext;
import dev.tailrace.core.job.Job;
import dev.tailrace.core.job.JobOptions;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.RowBuilder;
import dev.tailrace.core.row.Schema;
import dev.tailrace.operators.Pipeline;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** An inline job on one live source, which keeps what comes out as text. */
final class Live implements AutoCloseable {
    static final Schema PRICES =
            Schema.builder().string("symbol").decimal("price", 2).build();

    /** A symbol and a price, with a comma between them. */
    static final Format PAIRS = new Format() {
        @Override
        public Decoder decoder(Schema schema) {
            RowBuilder row = schema.newRow();
            return (message, offset, length, rows) -> {
                String[] cells = new String(message, offset, length, UTF_8).split(",", -1);
                if (cells.length != 2 || !cells[1].matches("[0-9.]+")) {
                    throw new MalformedException("it is not a pair.");
                }
                rows.emit(row.setObject("symbol", cells[0]).setObject("price", new BigDecimal(cells[1])));
            };
        }

        @Override
        public Encoder encoder(Schema schema) {
            return row -> UTF_8.encode(text(row));
        }
    };

    final List<String> rows = new ArrayList<>();
    final List<BadRecord> bad = new ArrayList<>();
    final Job job;
    /** The source's position after its last poll, and whether it has said that it is caught up. */
    RowBuilder position;

    boolean caughtUp;
    private int idlePolls;

    Live(Source source) {
        this(source, null);
    }

    /** Goes on from where another stopped. */
    Live(Source source, Live earlier) {
        Pipeline pipeline = Pipeline.named("live");
        pipeline.input("in", PRICES).to((row, context) -> rows.add(text(row)));
        job = pipeline.start(JobOptions.builder()
                .inline()
                .maxRowBytes(200_000)
                .divertBadRecords(bad::add)
                .source("in", new Watched(source, earlier))
                .build());
    }

    static String text(Row row) {
        return row.getObject("symbol") + "," + CellText.of(row, row.schema().field("price"));
    }

    Live until(BooleanSupplier condition) {
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(30);
        while (!condition.getAsBoolean()) {
            assertThat(System.nanoTime() - deadline)
                    .as("still waiting, with %s and %s", rows.size(), bad)
                    .isNegative();
            if (job.poll() == 0) {
                LockSupport.parkNanos(50_000);
            }
        }
        return this;
    }

    Live untilRows(int count) {
        return until(() -> rows.size() >= count);
    }

    /** Until the source has found nothing more. */
    Live drain() {
        idlePolls = 0;
        return until(() -> idlePolls > 2);
    }

    @Override
    public void close() {
        job.close();
    }

    private final class Watched implements Source {
        private final Source source;
        private final Live earlier;
        private SourceContext inner;

        Watched(Source source, Live earlier) {
            this.source = source;
            this.earlier = earlier;
        }

        @Override
        public void open(SourceContext context) throws Exception {
            inner = new InnerContext(context, context) {
                @Override
                public RowBuilder position(Schema schema) {
                    position = context.position(schema);
                    if (earlier != null) {
                        schema.fields().forEach(field -> position.set(field, earlier.position, field));
                    }
                    return position;
                }

                @Override
                public void caughtUp(boolean now) {
                    caughtUp = now;
                }
            };
            source.open(inner);
        }

        @Override
        public Progress poll(SourceContext context) throws Exception {
            Progress progress = source.poll(inner);
            idlePolls = progress == Progress.NOTHING ? idlePolls + 1 : 0;
            return progress;
        }

        @Override
        public void close() throws Exception {
            source.close();
        }
    }
}
