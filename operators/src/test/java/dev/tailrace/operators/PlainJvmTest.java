package dev.tailrace.operators;

import static dev.tailrace.operators.Aggregates.sum;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.core.job.EventTime;
import dev.tailrace.core.job.Job;
import dev.tailrace.core.job.JobOptions;
import dev.tailrace.core.row.Row;
import java.io.File;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class PlainJvmTest {
    @Test
    void aJobRunsInAJvmWithNoFlagsPrintsNothingElseAndLetsItExit() throws Exception {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        ProcessBuilder command = new ProcessBuilder(java, Program.class.getName()).redirectErrorStream(true);
        command.environment().keySet().removeAll(List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"));
        command.environment().put("CLASSPATH", System.getProperty("java.class.path"));
        Process process = command.start();

        assertThat(new String(process.getInputStream().readAllBytes(), UTF_8).strip())
                .isEqualTo("{symbol=A, volume=2}");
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
