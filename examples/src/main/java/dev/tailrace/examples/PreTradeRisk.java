package dev.tailrace.examples;

import dev.tailrace.core.job.JobOptions;
import dev.tailrace.examples.RiskCheck.Verdict;
import dev.tailrace.feeds.SimulatedMarket;
import dev.tailrace.operators.Pipeline;
import dev.tailrace.operators.Sinks;
import java.nio.file.Path;
import java.time.Duration;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** Puts simulated orders through a {@link RiskCheck}. Given a directory, it goes on from the positions of its last run. */
public final class PreTradeRisk {
    private static final String[] SYMBOLS = {"MILL", "WEIR"};

    private PreTradeRisk() {}

    public static void main(String[] args) {
        try (RiskCheck risk = args.length > 0 ? new RiskCheck(Path.of(args[0])) : new RiskCheck(JobOptions.builder())) {
            for (long limit : new long[] {20_000, 2_000}) {
                CompletableFuture.runAsync(() -> setLimits(risk, limit)).join();
                System.out.println("limit " + limit + ": " + trade(risk, limit));
            }
        }
    }

    /** The risk manager's thread, which has forgotten account A4. */
    private static void setLimits(RiskCheck risk, long limit) {
        for (String account : List.of("A1", "A2", "A3")) {
            for (String symbol : SYMBOLS) {
                risk.setLimit(account, symbol, limit);
            }
        }
    }

    /** The trader's thread. Its venue fills every other order at once, and cancels the rest. */
    private static Map<Verdict, Integer> trade(RiskCheck risk, long seed) {
        record Order(long order_id, String account, String symbol, int side, long qty) {}

        Map<Verdict, Integer> verdicts = new EnumMap<>(Verdict.class);
        Pipeline trader = Pipeline.named("trader");
        trader.input("orders", SimulatedMarket.ORDER)
                .select("order_id", "account", "symbol", "side", "qty")
                .to(Sinks.forEach(Order.class, order -> {
                    long qty = order.side() * order.qty();
                    Verdict verdict = risk.check(order.account(), order.symbol(), order.order_id(), qty);
                    verdicts.merge(verdict, 1, Integer::sum);
                    if (verdict == Verdict.ACCEPTED && order.order_id() % 2 == 0) {
                        risk.filled(order.account(), order.symbol(), order.order_id(), qty);
                    } else if (verdict == Verdict.ACCEPTED) {
                        risk.cancelled(order.account(), order.symbol(), order.order_id());
                    }
                }));
        SimulatedMarket market = SimulatedMarket.builder()
                .seed(seed)
                .symbols(SYMBOLS)
                .duration(Duration.ofMinutes(1))
                .build();
        trader.run(
                JobOptions.builder().inline().source("orders", market.orders()).build());
        return verdicts;
    }
}
