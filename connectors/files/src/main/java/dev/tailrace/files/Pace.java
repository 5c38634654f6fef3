package dev.tailrace.files;

/** Holds reading to a rate. Time in which nothing was read earns only a short burst, so a stall is not made up for. */
final class Pace {
    private static final double MOST_SECONDS_OWED = 0.1;
    /** Records go in runs, so that the job's threads can sleep in between. A steady trickle keeps them all spinning. */
    private static final double SECONDS_PER_RUN = 0.01;

    private final double perSecond;
    private boolean started;
    private boolean running = true;
    private long countedAt;
    private double owed = 1;

    Pace(long perSecond) {
        this.perSecond = (double) perSecond;
    }

    /** How many records may be read now. */
    long due() {
        long now = System.nanoTime();
        if (started) {
            owed = Math.min(owed + (now - countedAt) * perSecond / 1e9, 1 + perSecond * MOST_SECONDS_OWED);
        }
        started = true;
        countedAt = now;
        running = owed >= (running ? 1 : Math.max(1, perSecond * SECONDS_PER_RUN));
        return running ? (long) owed : 0;
    }

    void took(int records) {
        owed -= records;
        running = owed >= 1;
    }
}
