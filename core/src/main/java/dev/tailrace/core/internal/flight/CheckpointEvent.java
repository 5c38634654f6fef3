package dev.tailrace.core.internal.flight;

import jdk.jfr.Category;
import jdk.jfr.DataAmount;
import jdk.jfr.Description;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.StackTrace;
import jdk.jfr.Timespan;

@Name("dev.tailrace.Checkpoint")
@Label("Checkpoint")
@Description("The writing of a checkpoint, once every stage has passed its barrier")
@Category("Tailrace")
@StackTrace(false)
public final class CheckpointEvent extends Event {
    @Label("Job")
    public String job = "";

    @Label("Id")
    public long id;

    @Label("Size")
    @DataAmount
    public long bytes;

    @Label("Longest Pause")
    @Timespan
    public long pause;

    @Label("Alignment")
    @Timespan
    public long alignment;

    @Label("Failed")
    public boolean failed;
}
