package dev.tailrace.checkpoint;

import static java.time.Duration.ofHours;
import static java.time.Duration.ofMillis;

import dev.tailrace.core.io.Source;
import dev.tailrace.core.io.SourceContext;
import dev.tailrace.core.job.Job;
import dev.tailrace.core.job.JobOptions;
import dev.tailrace.core.job.Publisher;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.RowBuilder;
import dev.tailrace.files.Csv;
import dev.tailrace.operators.Pipeline;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/**
 * The program that {@link KillTest} kills. Its arguments are the folder, {@code file} or {@code live}, the parallelism,
 * the number of trades, the trade at which to say {@link #REACHED}, and the trade at which its input stalls for good.
 */
final class CrashingJob {
    static final String RESTORING = "restoring";
    static final String REACHED = "reached";
    static final List<String> PUBLISHERS = List.of("even", "odd");

    private CrashingJob() {}

    public static void main(String[] arguments) throws Exception {
        Path folder = Path.of(arguments[0]);
        boolean live = arguments[1].equals("live");
        long trades = Long.parseLong(arguments[3]);
        long mark = Long.parseLong(arguments[4]);
        long limit = Long.parseLong(arguments[5]);

        Checkpoints checkpoints = Checkpoints.in(folder.resolve("state"))
                .every(ofMillis(20))
                .fullEvery(3)
                .segmentBytes(256 << 10);
        JobOptions.Builder options = JobOptions.builder()
                .parallelism(Integer.parseInt(arguments[2]))
                .checkpoints(live ? checkpoints.keepJournal(ofHours(24)) : checkpoints)
                .sink("out", new QueueSink(folder.resolve("out"), Thread::new, 128 << 10));
        if (live) {
            options.publishers("trades", PUBLISHERS.toArray(String[]::new));
        } else {
            options.source("trades", new PacedFile(Csv.source(folder.resolve("trades.csv")), mark, limit));
        }
        Pipeline pipeline = Trades.bars();
        System.out.println(RESTORING);
        try (Job job = pipeline.start(options.build())) {
            for (int i = 0; live && i < PUBLISHERS.size(); i++) {
                Publisher publisher = job.publisher("trades", PUBLISHERS.get(i));
                int first = i;
                new Thread(() -> publish(publisher, first, trades, mark, limit)).start();
            }
            job.await();
        }
    }

    private static void publish(Publisher publisher, int first, long trades, long mark, long limit) {
        RowBuilder row = publisher.newRow();
        boolean said = false;
        for (long i = first + 2 * publisher.sequenced(); i < trades || limit < trades; i += 2) {
            if (i >= mark && !said) {
                said = true;
                System.out.println(REACHED);
            }
            if (i >= limit) {
                return;
            }
            publisher.publish(Trades.trade(row, i));
            if (i % 64 < 2) {
                LockSupport.parkNanos(1_000_000); // A feed's pace, so that checkpoints fall among the rows.
            }
        }
        publisher.end();
    }

    /** A file that is read at a feed's pace, and says how far it has got. */
    private static final class PacedFile implements Source {
        private final Source file;
        private final long mark;
        private final long limit;
        private SourceContext watched;
        private long reached = -1;
        private boolean said;

        PacedFile(Source file, long mark, long limit) {
            this.file = file;
            this.mark = mark;
            this.limit = limit;
        }

        @Override
        public boolean bounded() {
            return true;
        }

        @Override
        public void open(SourceContext context) throws Exception {
            watched = (SourceContext) java.lang.reflect.Proxy.newProxyInstance(
                    SourceContext.class.getClassLoader(),
                    new Class<?>[] {SourceContext.class},
                    (proxy, method, values) -> {
                        if (method.getName().equals("emit")) {
                            reached = ((Row) values[0]).get(Trades.QTY);
                        }
                        return method.invoke(context, values);
                    });
            file.open(watched);
        }

        @Override
        public Progress poll(SourceContext context) throws Exception {
            LockSupport.parkNanos(3_000_000);
            if (reached >= mark && !said) {
                said = true;
                System.out.println(REACHED);
            }
            return reached >= limit ? Progress.NOTHING : file.poll(watched);
        }

        @Override
        public void close() throws Exception {
            file.close();
        }
    }
}
