package dev.tailrace.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;

class FileTrialsTest {
    private static final List<String> COMMAND_BARS = List.of(
            "symbol,window_start,window_end,open,high,low,close,volume,trades,vwap",
            "AA,1970-01-01T00:01:00Z,1970-01-01T00:02:00Z,1.5,2,1.5,2,3,2,1.8333333333");

    @Test
    void everyReaderTakesAllOfItsGeneratedFile() {
        assertThat(new ReaderTrial(2_000).run().lines()).hasSize(5).allMatch(line -> line.contains("\"rows\":2000,"));
    }

    @Test
    void barsAreComparedAsNumbersInEveryColumn() {
        String same = "AA,60000,1.50,2.00,1.50,2.00,3,2,5.50";
        assertThat(DuckDbBars.compare(COMMAND_BARS, List.of(same))).isOne();
        for (int column = 0; column < 9; column++) {
            String[] cells = same.split(",", -1);
            cells[column] += "1";
            assertThatThrownBy(() -> DuckDbBars.compare(COMMAND_BARS, List.of(String.join(",", cells))))
                    .hasMessageContaining("where DuckDB gave");
        }
    }
}
