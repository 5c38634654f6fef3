package dev.tailrace.monitor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** Answers requests from a fixed list of paths, from the latest reading. It never calls the job. */
final class Routes implements HttpHandler {
    private record Route(String type, Supplier<byte[]> body) {}

    private static final String TEXT = "text/plain; charset=utf-8";
    private static final String POLICY = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self';"
            + " connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none';"
            + " require-trusted-types-for 'script'";

    private final AllowedHosts hosts;
    private final Map<String, Route> routes = new HashMap<>();

    Routes(AllowedHosts hosts, Sampler sampler) throws IOException {
        this.hosts = hosts;
        routes.put("/status", new Route("application/json", sampler::status));
        routes.put("/metrics", new Route("text/plain; version=0.0.4; charset=utf-8", sampler::prometheus));
        routes.put("/", resource("index.html", "text/html; charset=utf-8"));
        routes.put("/page.css", resource("page.css", "text/css; charset=utf-8"));
        routes.put("/icon.svg", resource("icon.svg", "image/svg+xml"));
        for (String script : List.of("page.js", "chart.js", "dom.js", "format.js", "graph.js")) {
            routes.put("/" + script, resource(script, "text/javascript; charset=utf-8"));
        }
    }

    @Override
    public void handle(HttpExchange exchange) throws IOException {
        try (exchange) {
            Route route = routes.get(exchange.getRequestURI().getRawPath());
            if (!hosts.allow(exchange.getRequestHeaders().get("Host"))) {
                refuse(
                        exchange,
                        403,
                        "This host name is not allowed. Use the address, or add the name with allowHost.");
            } else if (!exchange.getRequestMethod().equals("GET")) {
                exchange.getResponseHeaders().set("Allow", "GET");
                refuse(exchange, 405, "The monitor is read-only. Use GET.");
            } else if (route == null) {
                refuse(exchange, 404, "There is no such page. Try / or /metrics.");
            } else {
                answer(exchange, 200, route.type(), route.body().get());
            }
        }
    }

    private static void refuse(HttpExchange exchange, int status, String reason) throws IOException {
        answer(exchange, status, TEXT, (reason + "\n").getBytes(UTF_8));
    }

    private static void answer(HttpExchange exchange, int status, String type, byte[] body) throws IOException {
        Headers headers = exchange.getResponseHeaders();
        headers.set("Content-Type", type);
        headers.set("Content-Security-Policy", POLICY);
        headers.set("Cross-Origin-Resource-Policy", "same-origin");
        headers.set("X-Content-Type-Options", "nosniff");
        headers.set("Cache-Control", "no-store");
        if (exchange.getRequestMethod().equals("HEAD")) {
            exchange.sendResponseHeaders(status, -1);
        } else {
            exchange.sendResponseHeaders(status, body.length);
            exchange.getResponseBody().write(body);
        }
    }

    private static Route resource(String name, String type) throws IOException {
        try (InputStream in = requireNonNull(Routes.class.getResourceAsStream(name), name)) {
            byte[] body = in.readAllBytes();
            return new Route(type, () -> body);
        }
    }
}
