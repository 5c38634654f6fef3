package dev.tailrace.operators.internal.shared;

import dev.tailrace.core.internal.words.Hashes;
import dev.tailrace.core.internal.words.WordBuffer;
import dev.tailrace.core.internal.words.Words;
import java.lang.invoke.VarHandle;
import java.util.Arrays;
import java.util.concurrent.locks.LockSupport;

/**
 * Rows by key, for one writer and any number of readers. The writer never waits.
 *
 * <p>The writer stages a change in private, and {@link #publish} applies it. Each bucket is a sequence lock whose stamp is the
 * number of a change, and a reader takes a bucket only once that change is all published. So a reader that has seen part of a
 * change will see the rest, and it retries only for writes to its own bucket.
 *
 * <p>A snapshot cannot retry, since a busy writer would starve it. It announces itself, and from the next change on the writer
 * saves each bucket before first touching it. The table grows by linear hashing, a bucket at a time.
 */
public final class SharedTable {
    private static final int ROWS_PER_BUCKET = 2;
    private static final int SPINS_BEFORE_PARKING = 100;
    private static final long NO_SNAPSHOT = 0;
    private static final long PUT = 0;
    private static final long REMOVE = 1;

    /** Written before {@link #bucketCount}, and read after it. */
    private volatile Bucket[] buckets = {new Bucket()};

    private volatile int bucketCount = 1;
    private volatile long begun;
    private volatile long published;
    private volatile long wantedSnapshot;
    private volatile boolean broken;

    /** Guarded by this object's monitor, which only snapshots take. */
    private long snapshots;

    // The writer's. Each staged item is PUT or REMOVE, then a record.
    private long[] staged = new long[64];
    private int stagedEnd;
    private boolean clears;
    private long rowCount;
    private long change;
    private long snapshot;

    /** Drops what was staged, and makes the next change start from an empty table. */
    public void stageClear() {
        stagedEnd = 0;
        clears = true;
    }

    public void stagePut(WordBuffer key, WordBuffer row) {
        int at = stage(PUT, key, Words.length(row));
        Words.copyTo(row, staged, at);
    }

    public void stageRemove(WordBuffer key) {
        stage(REMOVE, key, 0);
    }

    /** Shows all that was staged, at one instant. */
    public void publish() {
        // This write and then read mirror those of a snapshot, so at least one of the two threads sees the other.
        begun = ++change;
        snapshot = wantedSnapshot;
        try {
            applyStaged();
        } catch (Throwable e) {
            broken = true;
            throw e;
        }
        published = change;
    }

    /** Copies the key's row into a buffer that owns its array, if there is one. Any thread may call it. */
    public boolean read(WordBuffer key, WordBuffer row) {
        long hash = hash(key);
        for (int tries = 0; ; tries++) {
            int index = indexOf(hash, bucketCount);
            Bucket bucket = buckets[index];
            long stamp = bucket.stamp;
            if (stamp <= published) {
                boolean stillHome = (hash & bucket.mask) == index;
                boolean found = copyRow(bucket.words, hash, key, row);
                VarHandle.acquireFence();
                if (bucket.stamp == stamp && stillHome) {
                    return found;
                }
            }
            pause(tries);
        }
    }

    /** Points the view at each row of the table as it was at one instant, and runs the action. Any thread may call it. */
    public synchronized void snapshot(WordBuffer view, Runnable action) {
        long id = ++snapshots;
        wantedSnapshot = id;
        try {
            // A change that had begun may not have seen the announcement.
            long inFlight = begun;
            for (int tries = 0; published < inFlight; tries++) {
                pause(tries);
            }
            int count = bucketCount;
            for (int index = 0; index < count; index++) {
                long[] words = wordsFor(id, buckets[index]);
                for (int at = Bucket.FIRST; at < Bucket.end(words); at += Bucket.size(words, at)) {
                    long lengths = words[at + Bucket.LENGTHS];
                    Words.point(view, words, at + Bucket.KEY + Bucket.keyLength(lengths), Bucket.rowLength(lengths));
                    action.run();
                }
            }
        } finally {
            wantedSnapshot = NO_SNAPSHOT;
        }
    }

    private static long[] wordsFor(long snapshot, Bucket bucket) {
        long[] live = bucket.words;
        long[] copy = Arrays.copyOf(live, Bucket.end(live));
        VarHandle.acquireFence();
        return bucket.savedFor == snapshot ? bucket.saved : copy;
    }

    private static boolean copyRow(long[] words, long hash, WordBuffer key, WordBuffer row) {
        int at = Bucket.find(words, hash, Words.array(key), Words.base(key), Words.length(key));
        if (at == Bucket.ABSENT) {
            return false;
        }
        long lengths = words[at + Bucket.LENGTHS];
        if (Bucket.fits(words, at, lengths)) {
            Words.resize(row, Bucket.rowLength(lengths));
            System.arraycopy(
                    words, at + Bucket.KEY + Bucket.keyLength(lengths), Words.array(row), 0, Words.length(row));
        }
        return true;
    }

    private void pause(int tries) {
        if (broken) {
            throw new IllegalStateException("The job failed part of the way through a change to this table.");
        }
        if (tries < SPINS_BEFORE_PARKING) {
            Thread.onSpinWait();
        } else {
            LockSupport.parkNanos(1_000);
        }
    }

    /** Returns where the row goes. */
    private int stage(long action, WordBuffer key, int rowLength) {
        int record = stagedEnd + 1;
        int row = record + Bucket.KEY + Words.length(key);
        if (row + rowLength > staged.length) {
            staged = Arrays.copyOf(staged, Math.multiplyExact(2, row + rowLength));
        }
        staged[stagedEnd] = action;
        staged[record + Bucket.HASH] = hash(key);
        staged[record + Bucket.LENGTHS] = Bucket.lengths(Words.length(key), rowLength);
        Words.copyTo(key, staged, record + Bucket.KEY);
        stagedEnd = row + rowLength;
        return row;
    }

    private void applyStaged() {
        if (clears) {
            for (int index = 0; index < bucketCount; index++) {
                touch(buckets[index]).clear();
            }
            rowCount = 0;
            clears = false;
        }
        for (int at = 0; at < stagedEnd; at += 1 + Bucket.size(staged, at + 1)) {
            apply(staged[at], at + 1);
        }
        stagedEnd = 0;
    }

    private void apply(long action, int record) {
        long hash = staged[record + Bucket.HASH];
        Bucket bucket = touch(buckets[indexOf(hash, bucketCount)]);
        int keyLength = Bucket.keyLength(staged[record + Bucket.LENGTHS]);
        int old = Bucket.find(bucket.words, hash, staged, record + Bucket.KEY, keyLength);
        if (old != Bucket.ABSENT) {
            bucket.remove(old);
            rowCount--;
        }
        if (action == PUT) {
            bucket.add(staged, record);
            if (++rowCount > (long) ROWS_PER_BUCKET * bucketCount) {
                split();
            }
        }
    }

    private void split() {
        int index = bucketCount;
        int bit = Integer.highestOneBit(index);
        Bucket from = touch(buckets[index - bit]);
        Bucket to = touch(new Bucket());
        from.mask = 2 * bit - 1;
        to.mask = from.mask;
        for (int at = Bucket.FIRST; at < Bucket.end(from.words); ) {
            if ((from.words[at + Bucket.HASH] & bit) == 0) {
                at += Bucket.size(from.words, at);
            } else {
                to.add(from.words, at);
                from.remove(at);
            }
        }
        Bucket[] all = index < buckets.length ? buckets : Arrays.copyOf(buckets, 2 * index);
        all[index] = to;
        buckets = all;
        bucketCount = index + 1;
    }

    /** Makes a bucket safe to write in this change. */
    private Bucket touch(Bucket bucket) {
        if (bucket.stamp != change) {
            if (snapshot != NO_SNAPSHOT && bucket.savedFor != snapshot) {
                bucket.saveFor(snapshot);
            }
            bucket.stamp = change;
            // A volatile write does not keep later plain writes behind it.
            VarHandle.storeStoreFence();
        }
        return bucket;
    }

    private static int indexOf(long hash, int count) {
        int bit = Integer.highestOneBit(count);
        int index = (int) hash & (2 * bit - 1);
        return index < count ? index : index - bit;
    }

    private static long hash(WordBuffer key) {
        return Hashes.of(Words.array(key), Words.base(key), Words.length(key));
    }
}
