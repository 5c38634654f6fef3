package dev.tailrace.monitor;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.File;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A headless Chromium, driven over its driver's HTTP protocol on 127.0.0.1. */
final class Browser implements AutoCloseable {
    private static final Pattern STARTED = Pattern.compile("started successfully on port (\\d+)");

    private final ObjectMapper json = new ObjectMapper();
    private final HttpClient http = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .build();
    private final Process driver;
    private final String session;

    /** Skips the test if there is no Chromium. */
    Browser(Path folder) throws Exception {
        Path chromium = onPath("chromium");
        Path log = folder.resolve("driver.log");
        driver = new ProcessBuilder(onPath("chromedriver").toString(), "--port=0")
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        try {
            Eventually.holds(
                    "the driver starts",
                    () -> STARTED.matcher(Files.readString(log)).find());
            String port = STARTED.matcher(Files.readString(log))
                    .results()
                    .findFirst()
                    .orElseThrow()
                    .group(1);
            String sessions = "http://127.0.0.1:" + port + "/session";
            Map<String, Object> wanted = Map.of(
                    "goog:chromeOptions", Map.of("binary", chromium.toString(), "args", flags(folder)),
                    "goog:loggingPrefs", Map.of("browser", "ALL"));
            JsonNode made = send("POST", sessions, Map.of("capabilities", Map.of("alwaysMatch", wanted)));
            session = sessions + "/" + made.get("sessionId").asText();
        } catch (Exception | AssertionError e) {
            stopDriver();
            throw e;
        }
    }

    void open(URI page) throws Exception {
        send("POST", session + "/url", Map.of("url", page.toString()));
    }

    JsonNode evaluate(String expression) throws Exception {
        return send("POST", session + "/execute/sync", Map.of("script", "return " + expression, "args", List.of()));
    }

    /** The text of every element that matches. */
    List<String> texts(String selector) throws Exception {
        List<String> texts = new ArrayList<>();
        evaluate("[...document.querySelectorAll('%s')].map(each => each.textContent)".formatted(selector))
                .forEach(text -> texts.add(text.asText()));
        return texts;
    }

    void emulate(int width, int height, String colours) throws Exception {
        devTools(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", width, "height", height, "deviceScaleFactor", 1, "mobile", false));
        devTools(
                "Emulation.setEmulatedMedia",
                Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", colours))));
        evaluate("new Promise(painted => requestAnimationFrame(() => requestAnimationFrame(painted)))");
    }

    void screenshot(Path file) throws Exception {
        Files.write(
                file,
                Base64.getDecoder()
                        .decode(send("GET", session + "/screenshot", null).asText()));
    }

    /** Script errors, failed loads and breaches of the page's policy. */
    List<String> complaints() throws Exception {
        return send("POST", session + "/se/log", Map.of("type", "browser")).findValuesAsText("message");
    }

    @Override
    public void close() throws IOException {
        try {
            send("DELETE", session, null);
        } finally {
            stopDriver();
        }
    }

    private void stopDriver() {
        driver.descendants().forEach(ProcessHandle::destroyForcibly);
        driver.destroyForcibly().onExit().join();
    }

    private void devTools(String command, Map<String, Object> parameters) throws IOException {
        send("POST", session + "/goog/cdp/execute", Map.of("cmd", command, "params", parameters));
    }

    private JsonNode send(String method, String uri, Object body) throws IOException {
        HttpRequest request = HttpRequest.newBuilder(URI.create(uri))
                .method(method, HttpRequest.BodyPublishers.ofString(body == null ? "" : json.writeValueAsString(body)))
                .timeout(Duration.ofMinutes(2))
                .build();
        HttpResponse<String> response;
        try {
            response = http.send(request, HttpResponse.BodyHandlers.ofString());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException(method + " " + uri + " was interrupted.");
        }
        if (response.statusCode() != 200) {
            throw new IOException(method + " " + uri + " gave " + response.body());
        }
        return json.readTree(response.body()).get("value");
    }

    private static List<String> flags(Path folder) {
        List<String> flags = new ArrayList<>(List.of(
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--no-proxy-server",
                "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
                "--user-data-dir=" + folder.resolve("profile")));
        if (System.getProperty("user.name").equals("root")) {
            flags.add("--no-sandbox");
        }
        return flags;
    }

    private static Path onPath(String program) {
        Optional<Path> found = Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
                .map(folder -> Path.of(folder, program))
                .filter(Files::isExecutable)
                .findFirst();
        assumeTrue(found.isPresent(), program + " is not on the PATH. Run under .ci/with-chromium.");
        return found.orElseThrow();
    }
}
