package dev.tailrace.checkpoint;

import java.util.ArrayList;
import java.util.List;

/** What must hold before any class of Chronicle's is loaded. It names none, so that asking loads none. */
final class ChronicleSetup {
    private ChronicleSetup() {}

    /** Throws {@code IllegalStateException} if the JVM lacks a flag. */
    static void prepare() {
        checkFlags();
        // Chronicle reads each of these once. The analytics jar is excluded, but a host may bring it back.
        System.setProperty("chronicle.analytics.disable", "true");
        setUnlessChosen("chronicle.announcer.disable");
        setUnlessChosen("chronicle.disk.monitor.disable");
        // Under -ea, Chronicle otherwise remembers every queue that a living thread has used: one for each checkpoint.
        setUnlessChosen("disable.ctl.orphan.tracking");
    }

    private static void checkFlags() {
        Module base = Object.class.getModule();
        Module ours = ChronicleSetup.class.getModule();
        List<String> missing = new ArrayList<>();
        if (!base.isOpen("java.lang.reflect", ours)) {
            missing.add("--add-opens=java.base/java.lang.reflect=ALL-UNNAMED");
        }
        for (String name : List.of("sun.nio.ch", "jdk.internal.ref")) {
            if (!base.isExported(name, ours)) {
                missing.add("--add-exports=java.base/" + name + "=ALL-UNNAMED");
            }
        }
        if (!missing.isEmpty()) {
            throw new IllegalStateException(
                    "Chronicle Queue needs JVM flags that are missing. Add these to the java command: "
                            + String.join(" ", missing));
        }
    }

    private static void setUnlessChosen(String property) {
        System.getProperties().putIfAbsent(property, "true");
    }
}
