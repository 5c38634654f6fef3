package dev.tailrace.jdbc;

import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

@EnabledIfSystemProperty(
        named = "tailrace.postgres",
        matches = ".+",
        disabledReason = "-Dtailrace.postgres gives no JDBC URL of a throw-away database")
class PostgresTest extends DatabaseContract {
    @Override
    String url() {
        return System.getProperty("tailrace.postgres");
    }
}
