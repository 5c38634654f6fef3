package dev.tailrace.operators;

import static dev.tailrace.operators.Aggregates.sum;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.core.job.EventTime;
import dev.tailrace.core.job.Job;
import dev.tailrace.core.job.JobFailedException;
import dev.tailrace.core.job.JobOptions;
import dev.tailrace.core.row.Row;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;

class PlainJvmTest {
    @Test
    void aJobRunsInAJvmWithNoFlagsPrintsNothingElseAndLetsItExit() throws Exception {
        Process process = launch(Program.class.getName());

        assertThat(new String(process.getInputStream().readAllBytes(), UTF_8).strip())
                .isEqualTo("{symbol=A, volume=2}");
        assertThat(process.waitFor()).isZero();
    }

    @Test
    void aFullHeapFailsTheJob() throws Exception {
        Process process = launch("-Xmx24m", Glutton.class.getName());

        assertThat(new String(process.getInputStream().readAllBytes(), UTF_8).strip())
                .startsWith("Job 'glutton' failed")
                .contains("OutOfMemoryError")
                .hasLineCount(1);
        assertThat(process.waitFor()).isZero();
    }

    /** The templates must also work as they are, where their class files cannot be read. */
    @Test
    void theSameJobRunsWhereClassesCannotBeCloned() throws Exception {
        List<URL> classPath = new ArrayList<>();
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
            classPath.add(Path.of(entry).toUri().toURL());
        }
        try (URLClassLoader loader =
                new URLClassLoader(classPath.toArray(URL[]::new), ClassLoader.getPlatformClassLoader()) {
                    @Override
                    public InputStream getResourceAsStream(String name) {
                        return null;
                    }
                }) {
            Object rows =
                    loader.loadClass(Program.class.getName()).getMethod("run").invoke(null);
            assertThat(rows).hasToString("[{symbol=A, volume=2}]");
        }
    }

    private static Process launch(String... arguments) throws IOException {
        ProcessBuilder command = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.command().addAll(List.of(arguments));
        command.environment().keySet().removeAll(List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"));
        command.environment().put("CLASSPATH", System.getProperty("java.class.path"));
        return command.redirectErrorStream(true).start();
    }

    /** Its sink fills the heap to the last byte, and lets go only once the job is done. */
    public static final class Glutton {
        private Glutton() {}

        public static void main(String[] args) {
            Object[] hoard = {null};
            CountDownLatch published = new CountDownLatch(1);
            Pipeline pipeline = Pipeline.named("glutton");
            pipeline.input("in", Trades.SCHEMA).to((row, context) -> {
                published.await();
                while (true) {
                    hoard[0] = new Object[] {hoard[0]};
                }
            });
            Job job = pipeline.start();
            job.publisher("in").publish(Trades.row(0));
            boolean done = job.isDone();
            published.countDown();
            while (!done) {
                done = job.isDone();
            }
            hoard[0] = null;
            try {
                job.await();
            } catch (JobFailedException e) {
                System.out.println(e.getMessage());
            }
        }
    }

    public static final class Program {
        private Program() {}

        public static void main(String[] args) {
            run().forEach(System.out::println);
        }

        public static List<Row> run() {
            MemorySink out = Sinks.memory();
            Pipeline pipeline = Pipeline.named("plain");
            pipeline.input("in", Trades.SCHEMA, EventTime.of("ts"))
                    .where(Expressions.col("qty").gt(0))
                    .groupBy("symbol")
                    .window(Windows.tumbling(ofSeconds(1)))
                    .aggregate(sum("qty").as("volume"))
                    .select("symbol", "volume")
                    .to(out);
            try (Job job = pipeline.start(JobOptions.builder().parallelism(2).build())) {
                job.publisher("in").publish(Trades.row(0));
                job.publisher("in").publish(Trades.row(0));
                job.finish();
            }
            return out.rows();
        }
    }
}
