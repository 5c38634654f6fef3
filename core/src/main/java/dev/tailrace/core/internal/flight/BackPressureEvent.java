package dev.tailrace.core.internal.flight;

import jdk.jfr.Category;
import jdk.jfr.Description;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.StackTrace;
import jdk.jfr.Threshold;

@Name("dev.tailrace.BackPressure")
@Label("Back-Pressure")
@Description("A wait for room in a full ring")
@Category("Tailrace")
@StackTrace(false)
@Threshold("1 ms")
public final class BackPressureEvent extends Event {
    @Label("Job")
    public String job = "";

    @Label("Writer")
    public String from = "";

    @Label("Reader")
    public String to = "";
}
