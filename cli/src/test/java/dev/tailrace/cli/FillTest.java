package dev.tailrace.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class FillTest {
    @Test
    void gapsAreFilledInOrderUpToTheLimit() {
        String trades =
                "time,symbol,price,qty\n2026-01-05T00:00:10Z,B,5,1\n2026-01-05T00:01:10Z,A,6,1\n2026-01-05T00:04:10Z,B,7,1\n";
        Run run = Run.piping(trades, false, "bars - --window 1m --delay 1h --fill --fill-limit 2m");
        assertThat(run.bars().stream()
                        .map(bar -> bar.replaceAll(",[-0-9]+T00:(..)[^,]*,[^,]*", " $1"))
                        .toList())
                .as(run.err())
                .containsExactly(
                        "B 00,5,5,5,5,1,5.0000000000,1",
                        "A 01,6,6,6,6,1,6.0000000000,1",
                        "B 01,5,5,5,5,0,,0",
                        "B 02,5,5,5,5,0,,0",
                        "B 04,7,7,7,7,1,7.0000000000,1");
        assertThat(Run.piping(trades, false, "bars - --window 1m --fill-limit 2m")
                        .err())
                .contains("Give --fill too");
    }
}
