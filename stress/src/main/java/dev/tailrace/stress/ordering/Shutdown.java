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
 * ring and the handshake are those of a threaded job. A result is the rows accepted less those processed, and then 1 if
 * the publisher had filled a ring.
 */
public final class Shutdown {
    private static final int SLOTS = 1_024;
    private static final Schema SCHEMA = Schema.builder().int64("n").build();
    private static final Int64Field N = SCHEMA.int64Field("n");
    private static final Pipeline PIPELINE = Pipeline.named("shutdown");

    static {
        PIPELINE.input("in", SCHEMA).output("out");
    }

    private Shutdown() {}

    @JCStressTest
    @State
    @Outcome(id = "0, [01]", expect = ACCEPTABLE, desc = "Each row was refused or processed")
    @Outcome(expect = FORBIDDEN, desc = "An accepted row was lost, or a refused one processed")
    public static class PublishAgainstClose {
        private final Race race = new Race();

        @Actor
        public void publisher() {
            try {
                while (true) {
                    race.publisher.publish(race.nextRow());
                    race.accepted++;
                }
            } catch (IllegalStateException refused) {
                // The job is closed.
            }
        }

        @Actor
        public void closer() {
            race.awaitRows();
            race.job.close();
        }

        @Arbiter
        public void count(II_Result result) {
            race.count(result);
        }
    }

    @JCStressTest
    @State
    @Outcome(id = "0, [01]", expect = ACCEPTABLE, desc = "Each row was refused or processed")
    @Outcome(expect = FORBIDDEN, desc = "An accepted row was lost, or a refused one processed")
    public static class OfferAgainstFinish {
        private final Race race = new Race();

        @Actor
        public void publisher() {
            Publisher.Offer offer;
            do {
                offer = race.publisher.offer(race.nextRow());
                race.accepted += offer == Publisher.Offer.ACCEPTED ? 1 : 0;
            } while (offer == Publisher.Offer.ACCEPTED || offer == Publisher.Offer.FULL);
        }

        @Actor
        public void finisher() {
            race.awaitRows();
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
                .ringSlots(SLOTS)
                .sink("out", Sinks.forEach(each -> processed++))
                .build());
        final Publisher publisher = job.queuedPublisher("in");

        private final RowBuilder row = publisher.newRow();

        RowBuilder nextRow() {
            return row.set(N, accepted);
        }

        /** The publisher goes on until it is refused, so the end always falls among its rows. */
        void awaitRows() {
            while (processed == 0) {
                job.poll();
            }
        }

        void count(II_Result result) {
            result.r1 = accepted - processed;
            result.r2 = accepted < SLOTS ? 0 : 1;
        }
    }
}
