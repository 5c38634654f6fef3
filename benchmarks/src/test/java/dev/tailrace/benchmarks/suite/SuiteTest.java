package dev.tailrace.benchmarks.suite;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SuiteTest {
    private static final String JVM = "JDK 17, tuned";

    @TempDir
    Path folder;

    private final List<String> order = new ArrayList<>();

    @Test
    void enginesTakeTurnsAndTheTableHasTheirMediansAndRanges() throws IOException {
        run(JVM, "bars", 3);

        assertThat(order).hasSize(24).startsWith("floor-inline", "tailrace-inline");
        assertThat(order.subList(8, 16)).isEqualTo(order.subList(0, 8));
        assertThat(Tables.of(saved(), JVM, Part.ALL)).contains("| tailrace-inline | 3 | 10 (2–18) | 0 |");
    }

    @Test
    void aPartReplacesOnlyItsOwnResults() throws IOException {
        run(JVM, "throughput", 2);
        run("JDK 25, default", "bars", 3);
        run(JVM, "bars", 1);

        assertThat(saved().repeats(JVM, "bars", "jet")).hasSize(1);
        assertThat(saved().repeats(JVM, "sliding", "jet")).hasSize(2);
        assertThat(saved().repeats("JDK 25, default", "bars", "jet")).hasSize(3);
    }

    @Test
    void enginesThatDisagreeStopTheRun() {
        Suite suite = new Suite((engine, workload) -> new Result("{\"checksum\":\"" + engine + "\"}"), JVM, "");

        assertThatIllegalStateException()
                .isThrownBy(() -> suite.run(Part.ALL, 1, saved()))
                .withMessageContaining("different results");
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void anUnknownPartIsRefusedWithTheChoices() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Part.named(List.of("tails")))
                .withMessageContaining("tail-bars");
    }

    @Test
    void barsAreInProportionToTheRates() throws Exception {
        run(JVM, "bars", 1);
        String chart = new ThroughputChart(saved(), JVM).draw().orElseThrow();

        assertThat(find(chart, "//rect[@class='bar tailrace']/@width div //rect[@class='bar floor']/@width"))
                .isEqualTo("2");
        assertThat(find(chart, "//text[@class='note']")).contains("<a & b>");
        assertThat(new LatencyChart(saved(), JVM).draw()).isEmpty();
    }

    @Test
    void aCurveMeetsTheRuleOfEachDecadeThatItsFiguresLieOn() throws Exception {
        run(JVM, "signal", 1);
        String chart = new LatencyChart(saved(), JVM).draw().orElseThrow();

        String curve = find(chart, "//path[@class='curve tailrace']/@d");
        assertThat(curve).startsWith(find(chart, "substring-before(//path[@class='rule'][2]/@d, 'L')"));
        assertThat(curve).endsWith(find(chart, "substring-after(//path[@class='rule'][7]/@d, 'L')"));
    }

    /** The rate of the nth trial is n million. */
    private void run(String jvm, String part, int repeats) throws IOException {
        Suite.Trials trials = (engine, workload) -> {
            order.add(engine);
            return new Result(
                    ("{'engine':'%s','workload':'%s','rows_per_s':%d000000,'alloc_bytes_per_row':0.0,'p50_ns':100,'p90_ns':1000,"
                                    + "'p99_ns':10000,'p99_9_ns':100000,'p99_99_ns':1000000,'max_ns':10000000,'checksum':'1f'}")
                            .formatted(engine, workload, order.size())
                            .replace('\'', '"'));
        };
        new Suite(trials, jvm, "<a & b>").run(Part.named(List.of(part)), repeats, saved());
    }

    private ResultFile saved() throws IOException {
        return new ResultFile(folder.resolve("results.jsonl"));
    }

    private static String find(String svg, String path) throws Exception {
        return XPathFactory.newInstance()
                .newXPath()
                .evaluate(
                        path,
                        DocumentBuilderFactory.newInstance()
                                .newDocumentBuilder()
                                .parse(new ByteArrayInputStream(svg.getBytes(UTF_8))));
    }
}
