package dev.tailrace.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.core.job.EventTime;
import dev.tailrace.core.job.JobOptions;
import dev.tailrace.core.row.ChangeKind;
import dev.tailrace.core.row.Row;
import dev.tailrace.feeds.SimulatedMarket;
import dev.tailrace.operators.Bars;
import dev.tailrace.operators.Pipeline;
import dev.tailrace.operators.RowStream;
import dev.tailrace.operators.Sinks;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class RevisedBarsTest {
    @Test
    void theRevisedBarsEndAsThoseOfTheCorrectedTape() {
        SimulatedMarket market =
                SimulatedMarket.builder().duration(Duration.ofSeconds(10)).build();
        List<ChangeKind> kinds = new ArrayList<>();
        Map<String, String> revised = new HashMap<>();
        RevisedBars.pipeline()
                .run(JobOptions.builder()
                        .source("trades", market.trades())
                        .sink("bars", Sinks.changelog((bar, context) -> {
                            kinds.add(bar.kind());
                            note(bar, revised);
                        }))
                        .build());

        Map<String, String> batch = new HashMap<>();
        Pipeline atTheEnd = Pipeline.named("batch");
        RowStream tape = atTheEnd.input(
                        "trades", SimulatedMarket.TRADE, EventTime.of("ts").unordered())
                .upsertBy("id")
                .retainForever();
        Bars.every(Duration.ofSeconds(1))
                .from(tape.groupBy("symbol"))
                .to(Sinks.changelog((bar, context) -> note(bar, batch)));
        atTheEnd.run(JobOptions.builder().source("trades", market.trades()).build());

        assertThat(kinds).contains(ChangeKind.UPDATE_AFTER);
        assertThat(revised).hasSizeGreaterThanOrEqualTo(40).isEqualTo(batch);
    }

    private static void note(Row bar, Map<String, String> bars) {
        String key = bar.getObject("symbol") + " " + bar.getObject("window_start");
        if (bar.kind() == ChangeKind.DELETE || Objects.equals(bar.getObject("trades"), 0L)) {
            bars.remove(key);
        } else {
            bars.put(
                    key,
                    bar.schema().names().stream()
                            .map(name -> String.valueOf(bar.getObject(name)))
                            .collect(Collectors.joining(" ")));
        }
    }
}
