package dev.tailrace.benchmarks;

import com.lmax.disruptor.BusySpinWaitStrategy;
import com.lmax.disruptor.EventHandler;
import com.lmax.disruptor.RingBuffer;
import com.lmax.disruptor.dsl.Disruptor;
import com.lmax.disruptor.dsl.ProducerType;
import com.lmax.disruptor.util.DaemonThreadFactory;

/** The kernel behind one single-producer Disruptor ring, with a busy-spinning consumer. */
final class RingFloor implements Peer {
    private static final int RING_SIZE = Integer.getInteger("ring.size", 16_384);
    /** Slots claimed and published at a time in the throughput workloads; a paced row always goes alone. */
    private static final int BATCH = Integer.getInteger("ring.batch", 256);

    @Override
    public void run(PeerTrial trial) {
        Kernel kernel = Kernel.of(trial);
        Disruptor<Trade> disruptor = new Disruptor<>(
                Trade::new, RING_SIZE, DaemonThreadFactory.INSTANCE, ProducerType.SINGLE, new BusySpinWaitStrategy());
        EventHandler<Trade> handler = (trade, sequence, endOfBatch) -> kernel.accept(trade);
        disruptor.handleEventsWith(handler);
        RingBuffer<Trade> ring = disruptor.start();

        Feed feed = trial.feed;
        boolean paced = trial.workload.paced();
        int batch = paced ? 1 : BATCH;
        for (long row = 0; row < feed.rows; ) {
            while (paced && !feed.due(row)) {
                // Poll the clock without pausing, as the peers' sources do.
            }
            long last = ring.next((int) Math.min(batch, feed.rows - row));
            for (; row <= last; row++) { // A row's number is also its ring sequence.
                feed.fill(row, ring.get(row));
            }
            ring.publish(last);
        }
        while (disruptor.getSequenceValueFor(handler) < feed.rows - 1) {
            Thread.onSpinWait();
        }
        kernel.flush();
        trial.finish();
        disruptor.halt();
    }
}
