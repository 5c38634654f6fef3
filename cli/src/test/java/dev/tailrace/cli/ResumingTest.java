package dev.tailrace.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** {@code bars --checkpoint} and {@code inspect}. */
class ResumingTest {
    private static final int ROWS = 30_000;
    private static final String OPTIONS = "--window 1s --delay 0s --on-error skip";

    @TempDir
    Path folder;

    private final List<Process> children = new ArrayList<>();
    private Path trades;
    private Path out;
    private Path state;

    /** Out of order, with a bad row and a rounded price in every thousand. */
    @BeforeEach
    void writeTrades() throws IOException {
        StringBuilder text = new StringBuilder("ts,symbol,price,qty\n");
        Random random = new Random(7);
        for (int row = 0; row < ROWS; row++) {
            String price =
                    row % 1000 == 5 ? "bad" : row % 1000 == 6 ? "1.0000000000000000001" : "10." + random.nextInt(99);
            long time = 1_800_000_000_000L + row * 10L - random.nextInt(100);
            text.append(time + ",S" + random.nextInt(20) + "," + price + "," + (1 + random.nextInt(9)) + "\n");
        }
        trades = Files.writeString(folder.resolve("trades.csv"), text);
        out = folder.resolve("bars.csv");
        state = folder.resolve("state");
    }

    @AfterEach
    void endChildren() throws InterruptedException {
        for (Process child : children) {
            child.destroyForcibly().waitFor();
        }
    }

    @Test
    void killedAgainAndAgainItEndsWithTheSameBytesAndCounts() throws Exception {
        Run whole = Run.of("bars", trades, OPTIONS);
        for (int kill = 1; kill <= 3; kill++) {
            Process child = startUntilItHasWritten(whole.out().length() * kill / 5);
            assertThat(child.destroyForcibly().waitFor()).isNotZero();
        }
        assertThat(Files.size(out)).isLessThan(whole.out().length());

        Run last = bars(OPTIONS);

        assertThat(last.status()).isZero();
        assertThat(Files.readString(out)).isEqualTo(whole.out());
        String late = whole.err()
                .lines()
                .filter(line -> line.contains("late rows"))
                .findAny()
                .orElseThrow();
        String rounded = whole.err()
                .lines()
                .filter(line -> line.contains("Rounded 30 values"))
                .findAny()
                .orElseThrow();
        assertThat(last.err())
                .contains("Resuming from checkpoint", late.substring(0, late.indexOf(" --delay")), "that this run met")
                .contains(rounded, "30 bad rows were skipped, ", " of them before this run");
        assertThat(Run.of("inspect", state).status()).isZero();
    }

    @Test
    void filledBarsResumeToTheSameBytes() throws Exception {
        String options = "--window 100ms --delay 50ms --on-error skip --fill --fill-limit 300ms";
        String whole = Run.of("bars", trades, options).out();
        Process child = startUntilItHasWritten(options, whole.length() / 5, "--rate 8000");
        assertThat(child.destroyForcibly().waitFor()).isNotZero();

        assertThat(bars(options).err()).contains("Resuming from checkpoint");
        assertThat(Files.readString(out)).contains(",0,,0\n").isEqualTo(whole);
        assertRefused(bars(options.replace("300ms", "1s")), "--fill-limit", "Undo the change");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aRunningJobKeepsOthersOutAndStopsCleanlyOnASignal() throws Exception {
        Process child = startUntilItHasWritten(OPTIONS, 1000, "--rate 500");

        Run sameFolder = bars(OPTIONS);
        Run sameFile = Run.of("bars", trades, OPTIONS, "--out", out, "--checkpoint", folder.resolve("other"));
        child.destroy();

        assertThat(child.waitFor()).isEqualTo(143);
        assertThat(List.of(sameFolder.status(), sameFile.status())).containsOnly(1);
        assertThat(sameFolder.err()).contains(state.toString());
        assertThat(sameFile.err()).contains("another job is writing it");
        assertThat(Files.readAllLines(log()))
                .allMatch(line -> line.startsWith("tailrace: "))
                .last()
                .asString()
                .contains("Stopped at checkpoint");
        assertThat(Run.of("inspect", state).out()).contains("clean stop");
        assertThat(bars(OPTIONS).status()).isZero();
        assertThat(Files.readString(out))
                .isEqualTo(Run.of("bars", trades, OPTIONS).out());
    }

    @Test
    void aFirstRunReplacesTheOutputAndASecondChangesNothing() throws IOException {
        Files.writeString(out, "old\n");
        Run first = bars("--window 1m --on-error skip");
        Map<Path, FileTime> before = timesOfChange();

        Run second = bars("--on-error skip --window 60s --rate 1 --checkpoint-every 5s --verbose");

        assertThat(List.of(first.status(), second.status())).containsOnly(0);
        assertThat(first.err()).doesNotContain("checkpoint");
        assertThat(second.err()).contains("Nothing is left to do", "30 bad rows were skipped");
        assertThat(timesOfChange()).isEqualTo(before);
        assertThat(Files.readString(out))
                .isEqualTo(Run.of("bars", trades, "--window 1m --on-error skip").out());
    }

    @Test
    void anOutputThatIsPutBackWithoutItsSideFileIsNotCut() throws IOException {
        bars(OPTIONS);
        String bars = Files.readString(out);
        Files.delete(out);
        Files.delete(Path.of(out + ".commit"));
        Run refused = bars(OPTIONS);
        assertRefused(refused, "lacks results", "delete the checkpoint directory");

        Files.writeString(out, bars);
        assertRefused(bars(OPTIONS), "older than the job's checkpoint");
        assertThat(Files.readString(out)).isEqualTo(bars);
    }

    @Test
    void aFileWithTheNameOfTheSideFileIsLeftAlone() throws IOException {
        Path other = Files.writeString(Path.of(out + ".commit"), "mine");
        assertRefused(bars(OPTIONS), "in the way of its side file");
        assertThat(other).hasContent("mine");
    }

    @Test
    void aChangedOptionInputOrOutputIsRefused() throws IOException {
        bars(OPTIONS);
        String bars = Files.readString(out);

        for (String added : List.of("--zone +01:00", "--keep-formulas", "--price qty")) {
            assertRefused(bars(OPTIONS + " " + added), added, "Undo the change");
        }
        assertRefused(bars(OPTIONS.replace("1s", "2s")), "--window 1s", "--window 2s");
        assertRefused(
                Run.of("bars", trades, OPTIONS, "--out", folder.resolve("b.csv"), "--checkpoint", state), "b.csv");
        assertThat(Files.readString(out)).isEqualTo(bars);

        Files.writeString(out, bars.substring(0, 500));
        assertRefused(bars(OPTIONS), "bars.csv", "cut, changed or replaced");

        Files.writeString(trades, Files.readString(trades).replace(",S1,", ",S2,"));
        assertRefused(bars(OPTIONS), "input file of", "Undo the change");
    }

    @Test
    void aFileWithNoGoodRowFailsEachTime() throws IOException {
        Files.writeString(trades, "ts,symbol,price,qty\n1800000000000,A,bad,1\n");

        assertRefused(bars(OPTIONS), "No row could be read");
        assertRefused(bars(OPTIONS), "No row could be read");
    }

    @Test
    void whatCannotBeResumedIsWrongUsage() {
        List<Run> runs = List.of(
                Run.of("bars", trades, "--window 1s --checkpoint", state),
                Run.of("bars", trades, "--window 1s --out - --checkpoint", state),
                Run.of("bars - --window 1s --out", out, "--checkpoint", state),
                Run.of("bars", trades, "--window 1s --out", out, "--checkpoint", trades),
                Run.of("bars", trades, "--window 1s --checkpoint-every 1s"),
                bars("--window 1s --checkpoint-every 0s"),
                bars("--window 1s --rate 0"),
                Run.of("inspect", state));

        assertThat(runs).map(Run::status).containsOnly(2);
        assertThat(state).doesNotExist();
        assertThat(out).doesNotExist();
    }

    @Test
    void inspectFindsDamageAndChangesNothing() throws IOException {
        bars(OPTIONS);
        Run sound = Run.of("inspect", state);
        Path newest = timesOfChange().keySet().stream()
                .filter(file -> file.toString().endsWith(".cq4"))
                .max(Comparator.naturalOrder())
                .orElseThrow();
        byte[] bytes = Files.readAllBytes(newest);
        int last = bytes.length - 1;
        while (bytes[last] == 0) {
            last--;
        }
        bytes[last - 40] ^= 1;
        Files.write(newest, bytes);
        Map<Path, FileTime> before = timesOfChange();

        Run damaged = Run.of("inspect", state);

        assertThat(sound.status()).isZero();
        assertThat(sound.out()).contains("clean stop", "journal: none");
        assertThat(damaged.status()).isEqualTo(1);
        assertThat(damaged.out()).contains("DAMAGED");
        assertThat(timesOfChange()).isEqualTo(before);
    }

    @Test
    void withoutCheckpointsChronicleIsNotLoaded() throws Exception {
        Process child = start(List.of("-verbose:class"), "bars", trades, OPTIONS, "--rate 1000000 --out", out);

        assertThat(child.waitFor()).isZero();
        assertThat(Files.readString(log()))
                .contains("dev.tailrace.files.SequencedFileSink")
                .doesNotContain("net.openhft");
        assertThat(folder.resolve("bars.csv.commit")).doesNotExist();
    }

    private static void assertRefused(Run run, String... words) {
        assertThat(run.err()).contains(words);
        assertThat(run.status()).isEqualTo(1);
    }

    private Run bars(String options) {
        return Run.of("bars", trades, options, "--out", out, "--checkpoint", state);
    }

    private Process startUntilItHasWritten(int bytes) throws IOException, InterruptedException {
        return startUntilItHasWritten(OPTIONS, bytes, "--rate 8000");
    }

    private Process startUntilItHasWritten(String options, int bytes, String rate)
            throws IOException, InterruptedException {
        List<String> flags = ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
                .filter(flag -> flag.startsWith("--add-"))
                .toList();
        Process child = start(
                flags, "bars", trades, options, rate, "--checkpoint-every 50ms --out", out, "--checkpoint", state);
        while (!Files.exists(out) || Files.size(out) < bytes) {
            assertThat(child.waitFor(5, TimeUnit.MILLISECONDS))
                    .as(Files.readString(log()))
                    .isFalse();
        }
        return child;
    }

    private Process start(List<String> flags, Object... args) throws IOException {
        List<String> command = new ArrayList<>(
                List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString()));
        command.addAll(flags);
        command.addAll(List.of("--enable-native-access=ALL-UNNAMED", "-Dsun.misc.unsafe.memory.access=allow"));
        command.addAll(
                List.of("-XX:TieredStopAtLevel=1", "-cp", System.getProperty("java.class.path"), Main.class.getName()));
        command.addAll(List.of(Run.words(args)));
        children.add(new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(log().toFile())
                .start());
        return children.get(children.size() - 1);
    }

    private Path log() {
        return folder.resolve("log");
    }

    /** Of every file but the lock, which each start takes anew. */
    private Map<Path, FileTime> timesOfChange() throws IOException {
        Map<Path, FileTime> times = new HashMap<>();
        try (Stream<Path> all = Files.walk(folder)) {
            for (Path file : all.filter(Files::isRegularFile).toList()) {
                if (!file.getFileName().toString().contains("lock")) {
                    times.put(file, Files.getLastModifiedTime(file));
                }
            }
        }
        return times;
    }
}
