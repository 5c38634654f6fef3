package dev.tailrace.cli.manual;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.operators.Pipeline;
import dev.tailrace.operators.Sinks;
import dev.tailrace.sql.Sql;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Plans each SQL block straight from its page. Planning opens no connection, so a block may name any host. */
class SqlBlocksTest {
    /** For the blocks that declare none of their own. */
    private static final String TABLES = """
            CREATE TABLE trades (ts TIMESTAMP(3), symbol STRING, price DECIMAL(12, 4), qty BIGINT, WATERMARK FOR ts AS ts);
            CREATE TABLE quotes (ts TIMESTAMP(3), symbol STRING, bid DECIMAL(12, 4), WATERMARK FOR ts AS ts);
            CREATE TABLE payments (ts TIMESTAMP(3), currency STRING, amount BIGINT, WATERMARK FOR ts AS ts);
            CREATE TABLE rates (ts TIMESTAMP(3), currency STRING PRIMARY KEY NOT ENFORCED, rate DOUBLE, WATERMARK FOR ts AS ts);
            CREATE TABLE totals (venue STRING, symbol STRING, volume BIGINT);
            """;

    /** All but the database's own SQL, which {@link ConnectorPagesTest} runs. */
    static List<Page.Block> blocks() throws IOException {
        return Page.allBlocks("sql").stream()
                .filter(block -> !block.page().file().endsWith("jdbc.md"))
                .toList();
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("blocks")
    void aBlockIsPlanned(Page.Block block, @TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("trades.csv"), Desk.TRADES_CSV);
        Pipeline pipeline = Pipeline.named("page");
        Sql sql = Sql.on(pipeline).relativeTo(folder);
        if (!block.code().contains("CREATE TABLE")) {
            sql.execute(TABLES);
        }
        sql.execute(block.code()).forEach(query -> query.to(Sinks.memory()));
        assertThat(pipeline.inputNames()).isNotEmpty();
    }
}
