package dev.tailrace.core.job;

import java.time.Duration;

/**
 * A running pipeline.
 *
 * <p>Threading: any thread may call a threaded job, except the job's own. An inline job has no thread: it belongs to the
 * first thread that publishes to it or polls it, until that thread ends or calls {@link #release()}. Other threads use
 * {@link #queuedPublisher}, and their {@code finish}, {@code await} and {@code close} wait for the owner to do the work.
 *
 * <p>Lifetime: it holds its threads, sources, sinks and checkpoint directory until it ends, so always close it. Only
 * Tailrace implements it, and later versions may add methods.
 */
public interface Job extends AutoCloseable {
    /** The name of its pipeline. */
    String name();

    JobState state();

    /** The publisher of an input that has no source. Asking again gives the same one. */
    Publisher publisher(String input);

    /** One of the publishers that {@link JobOptions.Builder#publishers} declared for an input. */
    Publisher publisher(String input, String name);

    /**
     * A publisher for a thread that does not own an inline job. Its rows wait in a ring, which the owner drains first
     * whenever it publishes or polls. In a threaded job every publisher is of this kind.
     */
    Publisher queuedPublisher(String input);

    /** As {@link #queuedPublisher(String)}, for one of the publishers that were declared for the input. */
    Publisher queuedPublisher(String input, String name);

    /**
     * Does one round of an inline job's work: queued rows, sources and the clock. Call it when no rows come, so that
     * time passes, and regularly if the job has sources: publishing does not read them.
     *
     * @return how many rows and other events were processed
     */
    int poll();

    /** Gives up the calling thread's ownership of an inline job, so that another thread can take it over. */
    void release();

    /**
     * Ends the input, fires all that is open, and returns when every result is out. Bounded sources are first read to
     * their end.
     *
     * @throws JobFailedException if the job failed
     */
    void finish();

    /**
     * Waits for the job to end, as it does when all its sources and publishers have.
     *
     * @throws JobFailedException if the job failed
     */
    void await();

    /** As {@link #await()}, but returns false if the job still runs after the timeout. */
    boolean await(Duration timeout);

    /**
     * Takes a checkpoint of all that has been published, and waits until it is on disk.
     *
     * @return its id
     * @throws IllegalStateException if it fails or runs out of time; the job goes on
     */
    long checkpoint();

    /** What the job found when it started. */
    Recovery recovery();

    /** Whether the job has ended, for whatever reason. */
    boolean isDone();

    /** The counters as they stand. Any thread may ask, also after the job has ended. */
    JobMetrics metrics();

    /** The plan as text: stages, rings, operators and the kind of each stream. */
    String explain();

    /** The same as a Mermaid flowchart. */
    String explainAsMermaid();

    /**
     * Says why results are or are not coming: who holds the watermark, what fires next, where rows queue, and what was dropped.
     * Any thread may ask, also after the job has ended. It does not wait for the job, or hold it up.
     */
    Diagnosis diagnose();

    /**
     * Processes what was published, takes a checkpoint if they are on, fires nothing, and stops. Past the {@linkplain JobOptions.Builder#closeTimeout
     * deadline} it cancels the job. Closing again does nothing.
     *
     * @throws JobFailedException if the job failed or had to be cancelled
     */
    @Override
    void close();
}
