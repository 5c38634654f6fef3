package dev.tailrace.core.internal.input;

import dev.tailrace.core.internal.ring.Frames;
import dev.tailrace.core.internal.row.Rows;
import dev.tailrace.core.internal.time.Durations;
import dev.tailrace.core.internal.time.Times;
import dev.tailrace.core.internal.words.WordBuffer;
import dev.tailrace.core.internal.words.Words;
import dev.tailrace.core.row.Row;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Holds the rows of one lane that leap too far ahead in event time, until it is known whether time really has moved.
 *
 * <p>Each later row of the lane is a vote on a held one: against it if it lies more than the limit earlier, otherwise for it.
 * The first side to reach the stated count wins. Nothing here but the input log decides, so a replay decides the same.
 */
final class JumpGuard {
    /** Deletes do not vote, so only this bounds how many wait behind a held row. */
    static final int MAX_HELD = 1024;

    private static final int SAVED_PER_ROW = 4;

    /** A row that waits, and once it is settled, the verdict. */
    static final class Held {
        final Row row;
        boolean accepted;
        private int votesFor;
        private int votesAgainst;

        private Held(Row row) {
            this.row = row;
        }

        private long time() {
            return Words.eventTime(row);
        }
    }

    private final Lane lane;
    private final Input input;

    /** In order of arrival. */
    private final List<Held> held = new ArrayList<>();

    private final List<Held> spare = new ArrayList<>();

    JumpGuard(Lane lane) {
        this.lane = lane;
        this.input = lane.input;
    }

    boolean isHolding() {
        return !held.isEmpty();
    }

    /** The event time of the row that has waited longest, or {@link Times#START}. */
    long firstTime() {
        return held.isEmpty() ? Times.START : held.get(0).time();
    }

    boolean isJump(long time) {
        return time > horizon(Times.START);
    }

    /** Counts the row's vote and keeps a copy. A delete has the time {@link Times#START}. */
    void hold(Row row, long time) {
        for (int i = 0; i < held.size() && time != Times.START; i++) {
            Held earlier = held.get(i);
            if (Times.plus(time, input.jumpLimit) >= earlier.time()) {
                earlier.votesFor++;
            } else {
                earlier.votesAgainst++;
            }
        }
        Row copy = add().row;
        Words.copy(row, copy);
        Words.setEventTime(copy, time);
    }

    /**
     * Takes out the next row that can be settled, or returns null. It is valid until the next {@link #hold}.
     *
     * @param watermark one that is about to be passed on, or {@link Times#START}
     */
    @Nullable
    Held nextSettled(long watermark) {
        // Where rows replace or delete one another, none may overtake.
        int candidates = input.deleteKey.isEmpty() ? held.size() : Math.min(1, held.size());
        for (int i = 0; i < candidates; i++) {
            Held row = held.get(i);
            if (decide(row, watermark)) {
                spare.add(held.remove(i));
                return row;
            }
        }
        return null;
    }

    /** Why a row was diverted. */
    String reason(Held row) {
        return "Its event time, %s, is more than %s ahead, and the rows after it did not confirm the jump. Mend the time and send it again, or raise limitJumps."
                .formatted(Instant.ofEpochSecond(0, row.time()), Durations.format(Duration.ofNanos(input.jumpLimit)));
    }

    /** Adds the held rows to the end of a buffer, in the form that {@code docs/storage-format.md} gives. */
    void save(WordBuffer out) {
        for (int i = 0; i < held.size(); i++) {
            Held each = held.get(i);
            int at = Words.length(out);
            int length = Words.length(each.row);
            Words.resize(out, at + SAVED_PER_ROW + length);
            Words.put(out, at, Frames.header(Frames.ROW, 0, Words.kindCode(each.row), SAVED_PER_ROW + length));
            Words.put(out, at + 1, Words.readableAs(each.row));
            Words.put(out, at + 2, each.time());
            Words.put(out, at + 3, (long) each.votesFor << 32 | each.votesAgainst);
            Words.copyTo(each.row, Words.array(out), at + SAVED_PER_ROW);
        }
    }

    void restore(long[] words, int from) {
        for (int at = from; at < words.length; at += Frames.length(words[at])) {
            Held each = add();
            if (words[at + 1] != Words.readableAs(each.row)) {
                throw new IllegalStateException(
                        "Input '%s' holds a row of its old schema for limitJumps. Run the old pipeline until that row is settled."
                                .formatted(input.name));
            }
            Words.resize(each.row, Frames.length(words[at]) - SAVED_PER_ROW);
            System.arraycopy(words, at + SAVED_PER_ROW, Words.array(each.row), 0, Words.length(each.row));
            Words.setKindCode(each.row, Frames.kind(words[at]));
            Words.setEventTime(each.row, words[at + 2]);
            each.votesFor = (int) (words[at + 3] >>> 32);
            each.votesAgainst = (int) words[at + 3];
        }
    }

    private Held add() {
        Held row = spare.isEmpty() ? new Held(Rows.blank(input.schema)) : spare.remove(spare.size() - 1);
        row.votesFor = 0;
        row.votesAgainst = 0;
        held.add(row);
        return row;
    }

    /** Returns whether the row is settled, and if so leaves the verdict in it. */
    private boolean decide(Held row, long watermark) {
        if (watermark == Times.END) {
            row.accepted = row.time() <= horizon(Times.START) || row.votesFor >= row.votesAgainst;
            return true;
        }
        row.accepted = row.time() <= horizon(watermark) || row.votesFor >= input.jumpVotes;
        return row.accepted
                || row.votesAgainst >= input.jumpVotes
                || held.size() > MAX_HELD
                || wouldMakeOthersLate(watermark);
    }

    /** Rows that only wait their turn behind a held one must go ahead of a watermark that passes them. */
    private boolean wouldMakeOthersLate(long watermark) {
        for (int i = 1; i < held.size() && !input.deleteKey.isEmpty(); i++) {
            if (held.get(i).time() < watermark) {
                return true;
            }
        }
        return false;
    }

    /** The latest event time that is no jump. A lane with no past borrows that of the others, if they have any. */
    private long horizon(long watermark) {
        long known = Math.max(Math.max(lane.latestTime, lane.watermark), watermark);
        if (known == Times.START) {
            for (int i = 0; i < input.lanes.size(); i++) {
                known = Math.max(known, input.lanes.get(i).latestTime);
            }
        }
        long merged = input.watermarks.merged();
        known = merged == Times.END ? known : Math.max(known, merged);
        return known == Times.START ? Times.START : Times.plus(known, input.jumpLimit);
    }
}
