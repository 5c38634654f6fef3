package dev.tailrace.operators.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.core.io.SinkContext;
import dev.tailrace.core.row.ChangeKind;
import dev.tailrace.core.row.Row;
import dev.tailrace.operators.MemoryDisk;
import java.util.ArrayList;
import java.util.List;

/** What a sink stores of each row, and how it is read back. */
final class Results {
    private Results() {}

    static String describe(Row row, SinkContext context) {
        Fact fact = Fact.READER.apply(row);
        return row.kind() + " " + fact.ts() + " " + fact.symbol() + " " + fact.price() + " " + fact.qty() + " "
                + context.eventTime() + " " + context.watermark();
    }

    /** The table that an output's changes come to. They must be numbered from 1 with no gap, and withdraw only what they gave. */
    static List<Fact> table(MemoryDisk disk, String output) {
        List<Fact> table = new ArrayList<>();
        long sequence = 0;
        for (MemoryDisk.Result result : disk.results(output)) {
            assertThat(result.sequence()).as("a number in %s", output).isEqualTo(++sequence);
            String[] words = result.text().split(" ", -1);
            ChangeKind kind = ChangeKind.valueOf(words[0]);
            Fact fact =
                    new Fact(Long.parseLong(words[1]), words[2], Long.parseLong(words[3]), Long.parseLong(words[4]));
            if (kind == ChangeKind.INSERT || kind == ChangeKind.UPDATE_AFTER) {
                table.add(fact);
            } else {
                assertThat(table.remove(fact))
                        .as("%s in %s withdraws a row", result, output)
                        .isTrue();
            }
        }
        return table;
    }
}
