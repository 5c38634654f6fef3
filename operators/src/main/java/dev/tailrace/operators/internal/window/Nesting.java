package dev.tailrace.operators.internal.window;

import dev.tailrace.core.internal.time.Times;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Refuses a roll-up in which a shorter bar could lie in two longer ones, a trade in two shorter ones, or two keys in one bar. */
public final class Nesting {
    private static final long YEAR_2020 = 1_577_836_800_000_000_000L;
    private static final long DAY = 86_400_000_000_000L;

    private Nesting() {}

    /** The shorter window is null if nothing is known of how its bars were made. */
    public static void check(@Nullable WindowSpec shorter, WindowSpec longer) {
        Windowing outer = longer.windows();
        if (!(outer.division() instanceof Grid) || outer.byClock() || outer.staggered()) {
            throw new IllegalArgumentException(
                    "Bars cannot be rolled up into %s. Make those from the trades.".formatted(outer));
        }
        if (shorter != null && !(shorter.tilesTime() && (outer.isGlobal() || fits(shorter, longer)))) {
            throw new IllegalArgumentException(
                    "Bars in %s do not add up to %s. Start from back-to-back bars that end wherever a longer one starts or ends."
                            .formatted(shorter.windows(), outer));
        }
        if (shorter != null
                && !longer.key()
                        .schema()
                        .names()
                        .containsAll(shorter.key().schema().names())) {
            throw new IllegalArgumentException(
                    "Bars by %s cannot be rolled up by %s: they do not say whose trade came first, so the open and close would be wrong. Keep the key, or make these bars from the trades."
                            .formatted(
                                    shorter.key().schema().names(),
                                    longer.key().schema().names()));
        }
    }

    /** Two windows in a row settle it for even steps, and a year of them meets both changes of the clocks. */
    private static boolean fits(WindowSpec shorter, WindowSpec longer) {
        Grid grid = longer.grid();
        long origin = longer.windows().offset();
        return !shorter.windows().staggered()
                && LongStream.rangeClosed(0, 366)
                        .map(day -> grid.firstWindow(grid.slice(YEAR_2020 + day * DAY, origin)))
                        .flatMap(window -> LongStream.of(window, window + 1))
                        .flatMap(window -> LongStream.of(grid.start(window, origin), grid.end(window, origin)))
                        .allMatch(bound -> bound == Times.END || startsBar(shorter, bound));
    }

    private static boolean startsBar(WindowSpec bars, long time) {
        long origin = bars.windows().offset();
        return bars.grid().start(bars.grid().slice(time, origin), origin) == time;
    }
}
