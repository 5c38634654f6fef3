package dev.tailrace.core.internal.input;

/** What the {@link ClockWatch} has noted of a job's lanes. No checkpoint holds it: a restarted job learns it anew. */
public final class LaneNotes {
    private LaneNotes() {}

    /** Hands the notes to a restored job with the same lanes, which then decides as if there had been no restart. */
    public static void carry(InputLog from, InputLog to) {
        for (Input input : to.inputs()) {
            for (Lane lane : input.lanes) {
                Lane old = from.lane(from.inputs().get(input.id), lane.name);
                lane.saysCaughtUp = old.saysCaughtUp;
                lane.hasSaid = old.hasSaid;
                lane.signsOfLife = old.signsOfLife;
                lane.signsSeen = old.signsSeen;
                lane.quietSince = old.quietSince;
                lane.quiet = old.quiet;
            }
        }
    }
}
