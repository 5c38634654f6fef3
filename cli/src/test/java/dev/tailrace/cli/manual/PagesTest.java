package dev.tailrace.cli.manual;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Keeps the manual's Java the same as code that the build compiles, and its links whole. */
class PagesTest {
    private static final List<String> COMPILED = List.of(
            "cli/src/test/java/dev/tailrace/cli/manual", "monitor/src/test/java", "examples/src", "examples/flink/src");

    @Test
    void everyJavaBlockIsInCompiledCode() throws IOException {
        List<String> sources = sources();
        assertThat(Page.allBlocks("java")).isNotEmpty().allSatisfy(block -> {
            List<String> parts = parts(block.code());
            assertThat(isModuleDescriptor(block)
                            || sources.stream()
                                    .anyMatch(source -> parts.stream().allMatch(source::contains)))
                    .withFailMessage(
                            "The block at %s is in no source file. Put it in a test in %s.", block, COMPILED.get(0))
                    .isTrue();
        });
    }

    /** A block that is marked {@code Java} or {@code SQL} would otherwise pass unchecked. */
    @Test
    void everyBlockHasAKnownLanguage() throws IOException {
        assertThat(Page.all().stream().flatMap(Page::blocks))
                .allSatisfy(block -> assertThat(block.language()).isIn("java", "sql", "sh", "xml", "text", ""));
    }

    @Test
    void everyLinkLeadsSomewhere() throws IOException {
        assertThat(Page.all())
                .allSatisfy(page -> assertThat(page.relativeLinks()).allSatisfy(link -> {
                    String[] parts = link.split("#", 2);
                    Path target = parts[0].isEmpty() ? page.file() : page.file().resolveSibling(parts[0]);
                    assertThat(target).exists();
                    if (parts.length == 2) {
                        assertThat(Page.at(target).anchors()).contains(parts[1]);
                    }
                }));
    }

    @Test
    void theReadmeListsEveryPage() throws IOException {
        assertThat(Page.at(Page.ROOT.resolve("README.md")).relativeLinks())
                .containsAll(Page.all().stream()
                        .map(Page::toString)
                        .filter(name -> name.startsWith("docs"))
                        .toList());
    }

    /** No class can hold one. {@code scripts/check-install} compiles and runs this one against the installed jars. */
    private static boolean isModuleDescriptor(Page.Block block) {
        return block.page().file().endsWith("installing.md") && block.code().startsWith("module app {");
    }

    /** Each import, and then the rest, since a source file has other lines between them. */
    private static List<String> parts(String code) {
        return Stream.of(code.split("(?<=^import .{1,200};$)".replace("(?<=", "(?m)(?<=")))
                .map(PagesTest::bare)
                .toList();
    }

    /** Without what the formatter may move. Dropping comments also keeps code in a comment from counting. */
    private static String bare(String code) {
        return code.replaceAll("(?s)/\\*.*?\\*/", "")
                .replaceAll("(?m)(^|\\s)//.*", "")
                .replaceAll("\\s", "");
    }

    private static List<String> sources() throws IOException {
        List<String> sources = new ArrayList<>();
        for (String folder : COMPILED) {
            try (Stream<Path> files = Files.walk(Page.ROOT.resolve(folder))) {
                files.filter(file -> file.toString().endsWith(".java"))
                        .forEach(file -> sources.add(bare(Page.read(file))));
            }
        }
        return sources;
    }
}
