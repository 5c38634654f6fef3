package dev.tailrace.core.internal.flight;

import jdk.jfr.Category;
import jdk.jfr.Description;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.StackTrace;

@Name("dev.tailrace.Restore")
@Label("Restore")
@Description("The loading of a checkpoint, and the replay of the journal after it")
@Category("Tailrace")
@StackTrace(false)
public final class RestoreEvent extends Event {
    @Label("Job")
    public String job = "";

    @Label("Checkpoint")
    public long checkpoint;

    @Label("Replayed Entries")
    public long replayedEntries;
}
