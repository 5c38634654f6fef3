package dev.tailrace.core.internal.recovery;

import dev.tailrace.core.internal.stage.Diversions;
import dev.tailrace.core.internal.storage.DamagedLogException;
import dev.tailrace.core.internal.storage.LogWriter;
import dev.tailrace.core.internal.storage.RecordReader;
import dev.tailrace.core.internal.storage.RecordWriter;
import dev.tailrace.core.internal.storage.Storage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** The decisions to leave rows out, each in a small log of its own: a replay needs them before it reaches their entries. */
final class DiversionLog {
    private DiversionLog() {}

    /** The decisions about entries after this one. */
    static List<Diversions.Decision> read(Storage storage, long afterEntry) throws IOException {
        List<Diversions.Decision> decisions = new ArrayList<>();
        for (long id : Logs.DIVERSION.in(storage)) {
            try (RecordReader in = Logs.DIVERSION.read(storage, id)) {
                if (!in.next()) {
                    throw new DamagedLogException(
                            Logs.DIVERSION.name(id) + " is damaged. Delete it, and divert the row again");
                }
                Diversions.Place place = new Diversions.Place(in.number(), in.getString(), in.get(), (int) in.get());
                if (place.entry() > afterEntry) {
                    decisions.add(new Diversions.Decision(place, in.get() != 0, in.getString()));
                }
            }
        }
        return decisions;
    }

    static void add(Storage storage, Diversions.Decision decision) throws IOException {
        Diversions.Place place = decision.place();
        String unfinished = Logs.UNFINISHED.name(0);
        try (LogWriter log = storage.create(unfinished)) {
            new RecordWriter(log, Logs.DIVERSION.magic)
                    .begin(Logs.DECISION, place.entry())
                    .putString(place.operator())
                    .put(place.rowHash())
                    .put(place.occurrence())
                    .put(decision.hadEmitted() ? 1 : 0)
                    .putString(decision.reason())
                    .end();
            log.force();
        }
        storage.rename(unfinished, Logs.DIVERSION.name(Logs.DIVERSION.nextId(storage)));
    }
}
