package dev.tailrace.stress.soak;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.management.JMException;
import javax.management.ObjectName;

/** What this process holds, as Linux and HotSpot report it. */
final class Resources {
    private Resources() {}

    static long liveHeapKiB() {
        System.gc();
        return ManagementFactory.getMemoryPoolMXBeans().stream()
                        .filter(pool -> pool.getType() == MemoryType.HEAP)
                        .map(MemoryPoolMXBean::getCollectionUsage)
                        .mapToLong(usage -> usage.getUsed())
                        .sum()
                >> 10;
    }

    /** Needs {@code -XX:NativeMemoryTracking=summary}. */
    static long trackedKiB() throws JMException {
        Object summary = ManagementFactory.getPlatformMBeanServer()
                .invoke(
                        new ObjectName("com.sun.management:type=DiagnosticCommand"),
                        "vmNativeMemory",
                        new Object[] {new String[] {"summary"}},
                        new String[] {String[].class.getName()});
        return number("Total: reserved=\\d+KB, committed=(\\d+)KB", summary.toString());
    }

    static long status(String field) throws IOException {
        return number(field + ":\\s+(\\d+)", Files.readString(Path.of("/proc/self/status")));
    }

    static long mappings() throws IOException {
        return Files.readAllLines(Path.of("/proc/self/maps")).size();
    }

    static long handles() throws IOException {
        try (Stream<Path> open = Files.list(Path.of("/proc/self/fd"))) {
            return open.count();
        }
    }

    /** Queue files are sparse, and Java tells only their length. */
    static long diskKiB(Path folder) throws IOException, InterruptedException {
        // It complains of files that are deleted under it, and still gives a total.
        Process du = new ProcessBuilder("du", "-sk", folder.toString())
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        try (InputStream out = du.getInputStream()) {
            return number("(\\d+)", new String(out.readAllBytes(), UTF_8));
        } finally {
            du.waitFor();
            du.destroy();
        }
    }

    private static long number(String pattern, String text) {
        Matcher matcher = Pattern.compile(pattern).matcher(text);
        if (!matcher.find()) {
            throw new IllegalStateException("Found no '%s' in: %s".formatted(pattern, text));
        }
        return Long.parseLong(matcher.group(1));
    }
}
