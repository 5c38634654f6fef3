package dev.tailrace.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Runs the real scripts in a small project of their own, where mvn and java are scripts that tell what they got. */
@DisabledOnOs(OS.WINDOWS)
class LauncherTest {
    @TempDir
    Path folder;

    private Path source;

    @BeforeEach
    void makeProject() throws IOException {
        Path project = folder.resolve("my project");
        script(project.resolve("tailrace"), Files.readString(Path.of("../tailrace")));
        script(project.resolve("scripts/classpath.sh"), Files.readString(Path.of("../scripts/classpath.sh")));
        source = Files.createDirectories(project.resolve("cli/src/main")).resolve("Main.java");
        Files.writeString(source, "one");
        Files.createSymbolicLink(folder.resolve("link"), Path.of("my project/tailrace"));
        script(folder.resolve("bin/mvn"), """
                #!/bin/sh
                cat
                echo chatter
                if grep -rq broken cli/src; then exit 1; fi
                mkdir -p cli/target/quick/classes
                printf %s "$PWD/scripts" >cli/target/quick/classpath
                """);
        script(folder.resolve("jdk/bin/java"), "#!/bin/sh\nprintf '[%s]' \"$@\"\ncat\nexit 7\n");
    }

    @Test
    void itBuildsQuietlyAndHandsEverythingToTheJvm() throws Exception {
        Run run = finish(start());

        assertThat(run.status()).isEqualTo(7);
        assertThat(run.out())
                .startsWith("[--add-opens=java.base/java.lang.reflect=ALL-UNNAMED]")
                .contains("=allow][-Xss1m][-Da=*][-cp]")
                .endsWith("[dev.tailrace.cli.Main][two words]input");
        assertThat(run.err()).contains("building");
    }

    @Test
    void itBuildsAgainOnlyAfterAChange() throws Exception {
        finish(start());
        assertThat(finish(start()).err()).isEmpty();

        Files.writeString(source, "two");
        assertThat(finish(start()).err()).contains("building");

        Files.delete(source);
        assertThat(finish(start()).err()).contains("building");
    }

    @Test
    void aFailedBuildRunsNothingAndIsTriedAgain() throws Exception {
        finish(start());
        Files.writeString(source, "broken");

        for (int attempt = 0; attempt < 2; attempt++) {
            Run run = finish(start());
            assertThat(run.status()).isEqualTo(1);
            assertThat(run.out()).isEmpty();
            assertThat(run.err()).contains("chatter", "the build failed");
        }
    }

    @Test
    void twoStartedAtOnceBuildOnce() throws Exception {
        Process first = start();
        Process second = start();

        List<Run> runs = List.of(finish(first), finish(second));

        assertThat(runs).map(Run::status).containsExactly(7, 7);
        assertThat(runs).filteredOn(run -> run.err().contains("building")).hasSize(1);
    }

    private Process start() throws IOException {
        Path input = Files.writeString(Files.createTempFile(folder, "input", ""), "input");
        ProcessBuilder command = new ProcessBuilder("./link", "two words")
                .directory(folder.toFile())
                .redirectInput(input.toFile());
        command.environment().put("JAVA_HOME", folder.resolve("jdk").toString());
        command.environment().put("JAVA_OPTS", "-Xss1m -Da=*");
        command.environment().merge("PATH", folder.resolve("bin").toString(), (path, bin) -> bin + ":" + path);
        return command.start();
    }

    private static Run finish(Process process) throws Exception {
        String out = new String(process.getInputStream().readAllBytes(), UTF_8);
        String err = new String(process.getErrorStream().readAllBytes(), UTF_8);
        return new Run(process.waitFor(), out, err);
    }

    private static void script(Path file, String text) throws IOException {
        Files.createDirectories(file.getParent());
        Files.setPosixFilePermissions(Files.writeString(file, text), PosixFilePermissions.fromString("rwx------"));
    }
}
