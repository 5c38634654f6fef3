package dev.tailrace.cli.stored;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tailrace.core.job.Job;
import dev.tailrace.core.job.OperatorMetrics;
import dev.tailrace.core.job.Recovery;
import dev.tailrace.files.Csv;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Jobs that an earlier build ran until {@code kill -9} are restored by this one. A failure here is a failure for every user
 * who upgrades: mend the product, and leave the fixtures and their jobs alone.
 */
class StoredFormatTest {
    /** They keep nothing from one change to the next. */
    private static final Set<String> STATELESS = Set.of("OrderTies", "RetimeSpec$1", "Union");

    @TempDir
    Path folder;

    static List<String> jobs() throws Exception {
        return archives().stream()
                .filter(archive ->
                        !Set.of(FileJob.NAME, DivertedJob.NAME, SinkJob.NAME).contains(jobOf(archive)))
                .filter(archive -> !SourceJob.NAMES.contains(jobOf(archive)))
                .toList();
    }

    static List<String> fileJobs() throws Exception {
        return archives().stream()
                .filter(archive -> jobOf(archive).equals(FileJob.NAME))
                .toList();
    }

    static List<String> divertedJobs() throws Exception {
        return archives().stream()
                .filter(archive -> jobOf(archive).equals(DivertedJob.NAME))
                .toList();
    }

    static List<String> sourceJobs() throws Exception {
        return archives().stream()
                .filter(archive -> SourceJob.NAMES.contains(jobOf(archive)))
                .toList();
    }

    static List<String> sinkJobs() throws Exception {
        return archives().stream()
                .filter(archive -> jobOf(archive).equals(SinkJob.NAME))
                .toList();
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("jobs")
    void aKilledJobGoesOnAsIfItHadNeverStopped(String archive, @TempDir Path other) throws Exception {
        List<String> expected = unpack(archive);

        StoredJob whole = new StoredJob(jobOf(archive), 0);
        Map<String, Long> atCheckpoint;
        Map<String, Long> atCrash;
        List<String> journalled;
        try (Job job = whole.startIn(other)) {
            whole.runTo(job, StoredJob.CHECKPOINT);
            atCheckpoint = entries(job);
            whole.results.clear();
            whole.runTo(job, StoredJob.CRASH);
            atCrash = entries(job);
            journalled = whole.results.lines();
            whole.finish(job);
        }
        assertSame(whole.results.lines(), expected, "the uninterrupted run");
        assertThat(whole.results.silentOutputs()).isEmpty();

        StoredJob restored = new StoredJob(jobOf(archive), StoredJob.CRASH);
        try (Job job = restored.startIn(folder)) {
            assertAllKept(job.recovery(), 3);
            List<String> steps = job.recovery().kept().stream()
                    .filter(name -> !Market.INPUTS.contains(name.replaceFirst("/.*", "")))
                    .toList();
            assertThat(atCheckpoint.keySet()).as("steps with state").containsExactlyInAnyOrderElementsOf(steps);
            assertThat(job.publisher("trades").sequenced()).isEqualTo(StoredJob.CRASH);
            assertSame(restored.results.lines(), journalled, "the replay");
            assertThat(entries(job)).isEqualTo(atCrash);
            restored.finish(job);
        }
        assertSame(restored.results.lines(), expected, "the restored run");
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("fileJobs")
    void aSourceSeeksAndSinksDropWhatTheyHold(String archive, @TempDir Path other) throws Exception {
        List<String> expected = unpack(archive);
        assertSame(FixtureWriter.uninterruptedFiles(other), expected, "the uninterrupted run");

        FileJob run = new FileJob(folder);
        assertThat(Files.readAllLines(run.csv)).hasSizeGreaterThan(90);
        // Only a source that goes straight to its position gets past this record.
        String input = Files.readString(run.input);
        assertThat(input).contains(",300\n");
        Files.writeString(run.input, input.replace(",300\n", ",bad\n"));

        try (Job job = run.start(Csv.source(run.input), 3)) {
            assertAllKept(job.recovery(), 2);
            assertSame(run.finish(job), expected, "the restored run");
        }
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("sourceJobs")
    void aSourceGoesOnFromItsPosition(String archive) throws Exception {
        List<String> expected = unpack(archive);
        SourceJob run = new SourceJob(jobOf(archive), folder);
        try (Job job = run.restore()) {
            assertThat(job.recovery().checkpoint()).isPresent();
            assertSame(run.finish(job), expected, "the restored run");
        }
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("sinkJobs")
    void sinksGoOnFromWhatTheyHold(String archive) throws Exception {
        List<String> expected = unpack(archive);
        SinkJob run = new SinkJob(folder);
        try (Job job = run.start()) {
            assertAllKept(job.recovery(), 2);
            assertSame(run.finish(job), expected, "the restored run");
        }
    }

    @Test
    void everySourceJobHasAFixture() throws Exception {
        assertThat(sourceJobs().stream().map(StoredFormatTest::jobOf)).containsAll(SourceJob.NAMES);
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("divertedJobs")
    void aReplayLeavesOutTheRowThatWasDiverted(String archive) throws Exception {
        List<String> expected = unpack(archive);
        assertSame(DivertedJob.replay(folder), expected, "the replay");
    }

    /** Turkish has its own capitals, and this extension gives it other digits. */
    @ParameterizedTest(name = "{0}")
    @MethodSource("jobs")
    void namesAndLayoutsAreTheSameInEveryLocale(String archive) throws Exception {
        unpack(archive);
        Locale usual = Locale.getDefault();
        Locale.setDefault(Locale.forLanguageTag("tr-TR-u-nu-arab"));
        try {
            assertAllKept(new StoredJob(jobOf(archive), StoredJob.CRASH).dryRunIn(folder), 3);
        } finally {
            Locale.setDefault(usual);
        }
    }

    @Test
    void everyClassThatStoresStateHasAFixture() throws Exception {
        Set<String> missing = Coverage.classesThatMayStore();
        assertThat(missing).hasSizeGreaterThan(80);
        for (String name :
                jobs().stream().map(StoredFormatTest::jobOf).distinct().toList()) {
            try (Job job = new StoredJob(name, 0).start()) {
                missing.removeAll(Coverage.classesIn(job));
            }
        }
        assertThat(missing.stream().map(name -> name.substring(name.lastIndexOf('.') + 1)))
                .as("classes that need a new StoredJob, and fixtures from scripts/write-fixtures")
                .isSubsetOf(STATELESS);
    }

    @Test
    void theWriterRefusesAVersionThatExists() {
        assertThatThrownBy(() -> FixtureWriter.write(folder, List.of())).isInstanceOf(FileAlreadyExistsException.class);
        assertThat(folder).isEmptyDirectory();
    }

    private static void assertAllKept(Recovery recovery, long checkpoint) {
        assertThat(recovery.checkpoint()).hasValue(checkpoint);
        assertThat(recovery.replayedEntries()).isPositive();
        assertThat(Stream.of(recovery.added(), recovery.removed(), recovery.incompatible(), recovery.warnings()))
                .allSatisfy(names -> assertThat(names).isEmpty());
    }

    /** Shows the first line that differs, and not thousands. */
    private static void assertSame(List<String> actual, List<String> expected, String run) {
        for (int i = 0; i < Math.min(actual.size(), expected.size()); i++) {
            assertThat(actual.get(i)).as("line %d of %s", i + 1, run).isEqualTo(expected.get(i));
        }
        assertThat(actual.size()).as("lines of %s", run).isPositive().isEqualTo(expected.size());
    }

    private static Map<String, Long> entries(Job job) {
        Map<String, Long> entries = new TreeMap<>();
        for (OperatorMetrics step : job.metrics().operators()) {
            if (step.stateEntries() > 0) {
                entries.put(step.name(), step.stateEntries());
            }
        }
        return entries;
    }

    private List<String> unpack(String archive) throws IOException, URISyntaxException {
        Archive.unpack(root().resolve(archive), folder);
        return Files.readAllLines(folder.resolve(FixtureWriter.EXPECTED));
    }

    private static List<String> archives() throws IOException, URISyntaxException {
        Path root = root();
        try (Stream<Path> files = Files.walk(root)) {
            return files.map(file -> root.relativize(file).toString())
                    .filter(name -> name.endsWith(".zip"))
                    .sorted()
                    .toList();
        }
    }

    private static String jobOf(String archive) {
        return Path.of(archive).getFileName().toString().replace(".zip", "");
    }

    private static Path root() throws URISyntaxException {
        return Path.of(StoredFormatTest.class.getResource("/stored").toURI());
    }
}
