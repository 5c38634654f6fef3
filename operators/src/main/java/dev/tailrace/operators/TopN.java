package dev.tailrace.operators;

import static java.util.Objects.requireNonNull;

import dev.tailrace.operators.internal.ranking.Ranks;
import dev.tailrace.operators.internal.ranking.SortColumn;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A ranking: how many rows, in what order. Rows that tie in every column go by arrival. NULL ranks last in either direction,
 * unless {@link #nullsFirst} says otherwise.
 *
 * <p>Immutable, and safe to share between pipelines and threads.
 */
public final class TopN {
    private final Ranks ranks;

    private TopN(int count, List<SortColumn> order, @Nullable String column) {
        ranks = new Ranks(count, List.copyOf(order), column);
    }

    /** The best {@code count} rows. Give the order with {@link #descending} and {@link #ascending}. */
    public static TopN of(int count) {
        if (count < 1) {
            throw new IllegalArgumentException("A top %d has no rows. Give 1 or more.".formatted(count));
        }
        return new TopN(count, List.of(), null);
    }

    /** Ranks greater values first, among the rows that tie in the columns given so far. */
    public TopN descending(String column) {
        return with(ranks.order().size(), new SortColumn(requireNonNull(column), true, false));
    }

    /** Ranks lesser values first, among the rows that tie in the columns given so far. */
    public TopN ascending(String column) {
        return with(ranks.order().size(), new SortColumn(requireNonNull(column), false, false));
    }

    /** Ranks NULL before every value, in the column that was given last. */
    public TopN nullsFirst() {
        int last = ranks.order().size() - 1;
        if (last < 0) {
            throw new IllegalArgumentException("nullsFirst has no column yet. Call it after descending or ascending.");
        }
        SortColumn column = ranks.order().get(last);
        return with(last, new SortColumn(column.name(), column.descending(), true));
    }

    /** Appends an int64 column with each row's place, from 1: SQL's {@code ROW_NUMBER}. */
    public TopN rankAs(String column) {
        return new TopN(ranks.limit(), ranks.order(), requireNonNull(column));
    }

    Ranks ranks() {
        return ranks;
    }

    private TopN with(int kept, SortColumn column) {
        List<SortColumn> order = new ArrayList<>(ranks.order().subList(0, kept));
        order.add(column);
        return new TopN(ranks.limit(), order, ranks.column());
    }
}
