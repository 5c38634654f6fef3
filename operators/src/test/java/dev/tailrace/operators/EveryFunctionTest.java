package dev.tailrace.operators;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.tailrace.core.job.Job;
import dev.tailrace.core.job.JobOptions;
import dev.tailrace.core.job.Publisher;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.RowBuilder;
import java.io.File;
import java.io.InputStream;
import java.lang.management.ManagementFactory;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class EveryFunctionTest {
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    @Test
    void noneAllocatesOnceWarm() {
        List<Row> rows = EveryFunction.ROWS;
        Pipeline pipeline = Pipeline.named("every-function");
        RowStream input = pipeline.input("in", rows.get(0).schema());
        AtomicLong results = new AtomicLong();
        EveryFunction.expressions()
                .forEach(expression ->
                        input.select(expression.as("x")).to(Sinks.forEach(row -> results.incrementAndGet())));
        input.groupBy()
                .aggregate(EveryFunction.aggregates())
                .to(Sinks.updates((row, context) -> results.incrementAndGet()));

        // The JIT allocates a little on a thread when it discards code, so warm means that rounds have stopped doing
        // so.
        int cleanRounds = 0;
        try (Job job = pipeline.start(JobOptions.builder().inline().build())) {
            Publisher in = job.publisher("in");
            RowBuilder row = in.newRow();
            for (int round = 0; round < 200 && cleanRounds < 3; round++) {
                long before = THREADS.getCurrentThreadAllocatedBytes();
                for (int i = 0; i < rows.size(); i++) {
                    in.publish(Computed.fill(row, rows.get(i)));
                }
                cleanRounds = THREADS.getCurrentThreadAllocatedBytes() == before ? cleanRounds + 1 : 0;
            }
        }

        assertThat(cleanRounds).as("rounds in a row with 0 bytes").isEqualTo(3);
        assertThat(results.get())
                .isGreaterThan(3L * rows.size() * EveryFunction.expressions().count());
    }

    @Test
    void allGiveTheSameResultsWhereClassesCannotBeCloned() throws Exception {
        List<URL> classPath = new ArrayList<>();
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
            classPath.add(Path.of(entry).toUri().toURL());
        }
        Set<String> refused = new HashSet<>();
        try (URLClassLoader withoutClassFiles =
                new URLClassLoader(classPath.toArray(URL[]::new), ClassLoader.getPlatformClassLoader()) {
                    @Override
                    public InputStream getResourceAsStream(String name) {
                        refused.add(name);
                        return null;
                    }
                }) {
            Supplier<?> uncloned = (Supplier<?>) withoutClassFiles
                    .loadClass(EveryFunction.class.getName())
                    .getConstructor()
                    .newInstance();

            assertThat(uncloned.get()).isEqualTo(new EveryFunction().get());
            assertThat(refused).anyMatch(name -> name.endsWith("/Binary.class"));
        }
    }
}
