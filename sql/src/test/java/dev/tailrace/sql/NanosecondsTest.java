package dev.tailrace.sql;

import static dev.tailrace.operators.test.TestRow.row;

import dev.tailrace.operators.test.TestJob;
import java.time.Instant;
import org.junit.jupiter.api.Test;

class NanosecondsTest extends QueryFixture {
    private static final Instant OPEN = Instant.parse("2026-03-09T13:30:00.000000001Z");

    @Test
    void quotesAFewNanosecondsApartKeepTheirOrderAndTiesGoByArrival() {
        quotes(run("SELECT FIRST_VALUE(bid), LAST_VALUE(bid), MIN(ts), MAX(ts) FROM quotes"))
                .expectTable("out", row(2, 4, OPEN, OPEN.plusNanos(400)));
    }

    @Test
    void eachQuoteFollowsTheOneBeforeIt() {
        quotes(runAppendOnly("SELECT bid, LAG(bid) OVER (ORDER BY ts) FROM quotes"))
                .expect("out", row(2, null), row(3, 2), row(5, 3), row(1, 5), row(4, 1));
    }

    @Test
    void aLiteralKeepsAllNineDigits() {
        quotes(runAppendOnly("SELECT bid, ts FROM quotes WHERE ts = TIMESTAMP '2026-03-09 13:30:00.000000201'"))
                .expect("out", row(5, OPEN.plusNanos(200)));
    }

    private static TestJob quotes(TestJob job) {
        long bid = 1;
        for (int nanos : new int[] {400, 0, 0, 400, 200}) {
            job.publish("quotes", OPEN.plusNanos(nanos), "A", bid++);
        }
        return job.finish();
    }
}
