package dev.tailrace.cli.manual;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One Markdown file of the manual. */
record Page(Path file, String text) {
    static final Path ROOT = Path.of("..");

    private static final Pattern BLOCK = Pattern.compile("(?ms)^ *```(\\w*)\\R(.*?)^ *```$");
    private static final Pattern HEADING = Pattern.compile("(?m)^#+ (.*)$");
    private static final Pattern LINK = Pattern.compile("]\\(([^)]+)\\)");

    /** A fenced block of code. */
    record Block(Page page, int line, String language, String code) {
        @Override
        public String toString() {
            return page + ":" + line;
        }
    }

    static List<Page> all() throws IOException {
        try (Stream<Path> top = Files.list(ROOT);
                Stream<Path> docs = Files.walk(ROOT.resolve("docs"))) {
            return Stream.concat(top, docs)
                    .filter(file -> file.toString().endsWith(".md"))
                    .sorted()
                    .map(Page::at)
                    .toList();
        }
    }

    static Page at(Path file) {
        return new Page(file, read(file));
    }

    static List<Block> allBlocks(String language) throws IOException {
        return all().stream()
                .flatMap(Page::blocks)
                .filter(block -> block.language().equals(language))
                .toList();
    }

    static String read(Path file) {
        try {
            return Files.readString(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Stream<Block> blocks() {
        return BLOCK.matcher(text)
                .results()
                .map(found -> new Block(this, lineOf(found.start()), found.group(1), found.group(2)));
    }

    Stream<String> relativeLinks() {
        return LINK.matcher(prose()).results().map(link -> link.group(1)).filter(target -> !target.contains("://"));
    }

    /** The names that GitHub gives the headings. */
    List<String> anchors() {
        return HEADING.matcher(prose())
                .results()
                .map(heading -> heading.group(1)
                        .toLowerCase(Locale.ROOT)
                        .replaceAll("[^\\w -]", "")
                        .replace(' ', '-'))
                .toList();
    }

    private String prose() {
        return BLOCK.matcher(text).replaceAll("");
    }

    private int lineOf(int offset) {
        return (int) text.substring(0, offset).lines().count() + 1;
    }

    @Override
    public String toString() {
        return ROOT.relativize(file).toString();
    }
}
