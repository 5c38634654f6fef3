package dev.tailrace.core.internal.stage;

import dev.tailrace.core.internal.plan.Receiver;
import dev.tailrace.core.internal.words.Words;
import dev.tailrace.core.row.Row;

/** Hands on a copy of each row that stops working after the call, so that code which keeps a row fails at once. */
final class Lender extends Receiver {
    private final Receiver borrower;

    Lender(Receiver borrower) {
        this.borrower = borrower;
    }

    @Override
    public void onRow(Row row) {
        rows.add(1);
        Row loan = row.copy();
        borrower.onRow(loan);
        Words.markStale(loan);
    }

    @Override
    public void onWatermark(long watermark) {
        borrower.onWatermark(watermark);
    }

    @Override
    public void onIdle(boolean idle) {
        borrower.onIdle(idle);
    }
}
