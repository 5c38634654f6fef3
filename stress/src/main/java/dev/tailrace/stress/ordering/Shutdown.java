package dev.tailrace.stress.ordering;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import dev.tailrace.core.job.Job;
import dev.tailrace.core.job.JobOptions;
import dev.tailrace.core.job.Publisher;
import dev.tailrace.core.row.Int64Field;
import dev.tailrace.core.row.RowBuilder;
import dev.tailrace.core.row.Schema;
import dev.tailrace.operators.Pipeline;
import dev.tailrace.operators.Sinks;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.II_Result;

/**
 * One thread publishes while another ends the job. The job is inline, so the second thread is also its sequencer, and the
 * ring and the handshake are those of a threaded job. A result is the rows accepted less those processed, and then 0, 1 or 2
 * for none, some or all accepted.
 */
public final class Shutdown {
    private static final int ROWS = 1_000;
    private static final Schema SCHEMA = Schema.builder().int64("n").build();
    private static final Int64Field N = SCHEMA.int64Field("n");
    private static final Pipeline PIPELINE = Pipeline.named("shutdown");

    static {
        PIPELINE.input("in", SCHEMA).output("out");
    }

    private Shutdown() {}

    @JCStressTest
    @State
    @Outcome(id = "0, [012]", expect = ACCEPTABLE, desc = "Each row was refused or processed")
    @Outcome(expect = FORBIDDEN, desc = "An accepted row was lost, or a refused one processed")
    public static class PublishAgainstClose {
        private final Race race = new Race();

        @Actor
        public void publisher() {
            try {
                while (race.accepted < ROWS) {
                    race.publisher.publish(race.nextRow());
                    race.accepted++;
                }
            } catch (IllegalStateException refused) {
                // The job is closed.
            }
        }

        @Actor
        public void closer() {
            race.awaitRowsBriefly();
            race.job.close();
        }

        @Arbiter
        public void count(II_Result result) {
            race.count(result);
        }
    }

    @JCStressTest
    @State
    @Outcome(id = "0, [012]", expect = ACCEPTABLE, desc = "Each row was refused or processed")
    @Outcome(expect = FORBIDDEN, desc = "An accepted row was lost, or a refused one processed")
    public static class OfferAgainstFinish {
        private final Race race = new Race();

        @Actor
        public void publisher() {
            while (race.accepted < ROWS && race.publisher.offer(race.nextRow()) == Publisher.Offer.ACCEPTED) {
                race.accepted++;
            }
        }

        @Actor
        public void finisher() {
            race.awaitRowsBriefly();
            race.job.finish();
        }

        @Arbiter
        public void count(II_Result result) {
            race.count(result);
        }
    }

    private static final class Race {
        int accepted;

        private int processed;

        final Job job = PIPELINE.start(JobOptions.builder()
                .inline()
                .ringSlots(1_024)
                .sink("out", Sinks.forEach(each -> processed++))
                .build());
        final Publisher publisher = job.queuedPublisher("in");

        private final RowBuilder row = publisher.newRow();

        RowBuilder nextRow() {
            return row.set(N, accepted);
        }

        /** Makes the end likely to fall among the rows. */
        void awaitRowsBriefly() {
            for (int polls = 0; polls < 50 && processed == 0; polls++) {
                job.poll();
            }
        }

        void count(II_Result result) {
            result.r1 = accepted - processed;
            result.r2 = accepted == 0 ? 0 : accepted < ROWS ? 1 : 2;
        }
    }
}
