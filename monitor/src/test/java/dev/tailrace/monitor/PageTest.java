package dev.tailrace.monitor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.checkpoint.Checkpoints;
import dev.tailrace.core.job.Job;
import dev.tailrace.core.job.JobOptions;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** Drives the page in Chromium against live jobs. Screenshots are left in the build's folder. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class PageTest {
    private static final String ROWS_IN = "#steps .step td:nth-child(4)";

    private Browser browser;

    @BeforeAll
    void openBrowser(@TempDir Path folder) throws Exception {
        browser = new Browser(folder);
    }

    @AfterAll
    void closeBrowser() throws IOException {
        if (browser != null) {
            browser.close();
        }
    }

    @Test
    void followsALiveJobToItsEnd(@TempDir Path folder) throws Exception {
        Checkpoints checkpoints = Checkpoints.in(folder).every(Duration.ofHours(1));
        try (Job job = Desk.start(JobOptions.builder()
                        .sampleLatency(1)
                        .checkpoints(checkpoints)
                        .clock(() -> 75_000_000_000L));
                Monitor monitor = Desk.watch(job)) {
            open(monitor);
            Desk.publishFive(job);
            long id = job.checkpoint();

            await(ROWS_IN, "5", "5", "4", "4", "1");
            await("#checkpoints tr:nth-child(2) td:first-child", Long.toString(id));
            await("#lag .legend b", "1 min");
            assertThat(browser.texts("#steps .name b"))
                    .containsExactly("trades", "traded", "onNewThread", "bars", "chart");
            assertThat(browser.texts("#edges path")).hasSize(4);
            assertThat(browser.texts("#diagnosis .problem"))
                    .anyMatch(text -> text.contains("'bars' has left out 1 row as late"));
            assertThat(browser.texts("#rates path.first, #latency path.first, #lag path.first"))
                    .hasSize(3);
            assertThat(browser.texts("body").get(0)).doesNotContain(Desk.SYMBOL, "NaN", "undefined", "null");
            assertThat(browser.evaluate("performance.getEntriesByType('resource').map(each => each.name)"))
                    .isNotEmpty()
                    .allMatch(loaded -> loaded.asText().startsWith(monitor.uri().toString()));
            String light = look("light", 1280, "light");
            assertThat(look("dark", 1280, "dark")).isNotEqualTo(light);
            look("narrow", 360, "light");

            job.finish();
            await("#state", "ended");
            assertThat(browser.texts("#notice").get(0)).startsWith("The job ended at");
            assertThat(browser.texts(ROWS_IN)).endsWith("2");
            assertThat(browser.complaints()).isEmpty();
        }
    }

    @Test
    void showsTheRingsThatASlowSinkFills() throws Exception {
        CountDownLatch released = new CountDownLatch(1);
        try (Job job = Desk.start(
                        "desk",
                        "bars",
                        (row, context) -> released.await(),
                        JobOptions.builder().ringSlots(8));
                Monitor monitor = Desk.watch(job)) {
            CompletableFuture<Void> publishing = CompletableFuture.runAsync(
                    () -> IntStream.range(0, 100).forEach(i -> Desk.publish(job, 10L * i, 1)),
                    task -> new Thread(task).start());
            try {
                open(monitor);
                await("#rings td:nth-child(3), #rings td:nth-child(4)", "100%", "100%", "100%", "100%");
                assertThat(browser.texts("#diagnosis .problem"))
                        .anyMatch(text -> text.contains("inside the sink of output 'chart'"));
                assertThat(browser.evaluate("document.title").asText()).contains("problem");
                look("slow-sink", 1280, "dark");
            } finally {
                released.countDown();
            }
            publishing.join();
            await("#rings td:nth-child(3), #rings td:nth-child(4)", "0%", "0%", "0%", "0%");
        }
    }

    @Test
    void namesStayText() throws Exception {
        try (Job job = Desk.start(
                        Desk.AWKWARD,
                        Desk.AWKWARD,
                        (row, context) -> {},
                        JobOptions.builder().inline());
                Monitor monitor = Desk.watch(job)) {
            open(monitor);

            assertThat(browser.texts("h1")).containsExactly(Desk.AWKWARD);
            assertThat(browser.texts("#steps .name b")).contains(Desk.AWKWARD);
            assertThat(browser.texts("body img, body script")).isEmpty();
            assertThat(browser.complaints()).isEmpty();
            look("names", 360, "dark");
        }
    }

    @Test
    void saysWhenTheJobHasGoneAndFindsTheNextOne() throws Exception {
        int port;
        try (Job job = Desk.start(JobOptions.builder());
                Monitor monitor = Desk.watch(job)) {
            port = monitor.uri().getPort();
            open(monitor);
            Desk.publishFive(job);
            await(ROWS_IN, "5", "5", "4", "4", "1");
            leave(monitor);
            await("#state", "gone");
        }
        assertThat(browser.texts("#notice:not([hidden])").get(0)).startsWith("The job has gone");
        assertThat(browser.texts(ROWS_IN)).containsExactly("5", "5", "4", "4", "1");
        look("gone", 1280, "light");

        try (Job job = Desk.start(JobOptions.builder());
                Monitor monitor = Monitor.builder().port(port).start(job)) {
            await(ROWS_IN, "0", "0", "0", "0", "0");
            assertThat(browser.evaluate("location.href").asText())
                    .isEqualTo(monitor.uri().toString());
            assertThat(browser.texts("#notice:not([hidden])")).isEmpty();
        }
    }

    /** As when the process is killed: the page never sees the job end. */
    private static void leave(Monitor monitor) {
        monitor.close();
    }

    private void open(Monitor monitor) throws Exception {
        browser.open(URI.create("about:blank"));
        browser.complaints(); // Those of the page before, whose monitor has closed.
        browser.open(monitor.uri());
        await("#state", "running");
    }

    private void await(String selector, String... texts) throws Exception {
        Eventually.holds(
                selector + " shows " + List.of(texts),
                () -> browser.texts(selector).equals(List.of(texts)));
    }

    /** Checks that the page fits the window, and returns its background colour. */
    private String look(String name, int width, String colours) throws Exception {
        browser.emulate(width, 900, colours);
        browser.screenshot(Path.of("target", "page-" + name + ".png"));
        assertThat(browser.evaluate("document.documentElement.scrollWidth").asInt())
                .isLessThanOrEqualTo(width);
        return browser.evaluate("getComputedStyle(document.body).backgroundColor")
                .asText();
    }
}
