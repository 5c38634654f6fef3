package dev.tailrace.benchmarks;

/** The aggregate of {@code sliding}, over a pane or a whole window. */
public class Activity extends Windowed {
    public long count;
    public long volume;
    public long maxPrice;

    @Override
    final void add(Trade trade) {
        count++;
        volume += trade.qty;
        maxPrice = Math.max(maxPrice, trade.price);
    }

    final void merge(Activity other) {
        count += other.count;
        volume += other.volume;
        maxPrice = Math.max(maxPrice, other.maxPrice);
    }

    final Activity copy() {
        Activity copy = new Activity();
        copy.merge(this);
        return copy;
    }

    @Override
    final void deliverTo(Results results) {
        results.activity(symbol, windowEnd, count, volume, maxPrice);
    }
}
