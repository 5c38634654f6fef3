package dev.tailrace.parquet;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Properties;
import java.util.StringJoiner;

/** DuckDB, as the other party to an exchange of files. It fetches no extensions. */
final class Duck {
    private Duck() {}

    /** Returns the first row of the result, if there is one, with bars between its values. */
    static String run(String sql) throws SQLException {
        Properties offline = new Properties();
        offline.setProperty("autoinstall_known_extensions", "false");
        offline.setProperty("autoload_known_extensions", "false");
        offline.setProperty("threads", "1");
        try (Connection connection = DriverManager.getConnection("jdbc:duckdb:", offline);
                Statement statement = connection.createStatement()) {
            StringJoiner values = new StringJoiner("|");
            if (statement.execute(sql)) {
                try (ResultSet result = statement.getResultSet()) {
                    result.next();
                    for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
                        values.add(result.getString(i));
                    }
                }
            }
            return values.toString();
        }
    }
}
