package dev.tailrace.jdbc;

class H2Test extends DatabaseContract {
    @Override
    String url() {
        return "jdbc:h2:" + folder.resolve("database") + ";WRITE_DELAY=0";
    }
}
