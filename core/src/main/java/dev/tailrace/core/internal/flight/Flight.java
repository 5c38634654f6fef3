package dev.tailrace.core.internal.flight;

import jdk.jfr.FlightRecorder;

/** Guards every use of an event: loading its class would start the recorder's machinery, and a trimmed runtime has none. */
public final class Flight {
    private static final boolean PRESENT =
            ModuleLayer.boot().findModule("jdk.jfr").isPresent();

    private Flight() {}

    public static boolean mayBeRecording() {
        return PRESENT && FlightRecorder.isInitialized();
    }
}
