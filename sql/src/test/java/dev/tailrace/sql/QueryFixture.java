package dev.tailrace.sql;

import dev.tailrace.core.io.OutputMode;
import dev.tailrace.operators.Pipeline;
import dev.tailrace.operators.RowStream;
import dev.tailrace.operators.test.TestJob;

/** A few tables that tests publish to. Times are a few nanoseconds, and only an explicit watermark moves them on. */
abstract class QueryFixture {
    final Pipeline pipeline = Pipeline.named("query");
    final Sql sql = Sql.on(pipeline);

    QueryFixture() {
        sql.execute("""
            CREATE TABLE trades (ts TIMESTAMP(9), symbol STRING, qty BIGINT, WATERMARK FOR ts AS ts - INTERVAL '1' SECOND);
            CREATE TABLE quotes (ts TIMESTAMP(9), symbol STRING, bid BIGINT, WATERMARK FOR ts AS ts - INTERVAL '1' SECOND);
            CREATE TABLE clicks (page STRING, n INT, proc AS PROCTIME());
            CREATE TABLE limits (id INT, symbol STRING, most BIGINT, PRIMARY KEY (id) NOT ENFORCED);
            CREATE TABLE names (symbol STRING, name STRING, PRIMARY KEY (symbol) NOT ENFORCED);
            """);
    }

    /** Plans a query, in which {@code 10ns} is short for that interval. */
    RowStream plan(String query) {
        return sql.query(query.replaceAll("(\\d+)ns\\b", "INTERVAL '$1' NANOSECOND"));
    }

    TestJob run(String query) {
        plan(query).output("out");
        return TestJob.of(pipeline).restoringAfterEveryStep();
    }

    TestJob runAppendOnly(String query) {
        return run(query).mode("out", OutputMode.APPEND);
    }
}
