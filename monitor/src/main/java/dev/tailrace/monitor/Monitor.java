package dev.tailrace.monitor;

import static java.util.Objects.requireNonNull;

import com.sun.net.httpserver.HttpServer;
import dev.tailrace.core.job.Job;
import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * A read-only web page about one job, with {@code /metrics} for Prometheus.
 *
 * <p>It reads the job's counters once a second on a thread of its own, and answers every client from that reading. It
 * has no password and no encryption: whoever can reach its port can read it.
 *
 * <p>Any thread may call it. It serves until it is closed, also after the job has ended.
 */
public final class Monitor implements AutoCloseable {
    /** The port that it listens on, unless it is given another. */
    public static final int DEFAULT_PORT = 9477;

    private final HttpServer server;
    private final InetSocketAddress address;
    private final MonitorThreads threads;
    private final Exchanges exchanges;
    private final ScheduledExecutorService timer;
    private final AtomicBoolean closed = new AtomicBoolean();

    // Neither task throws, and both end with the timer.
    @SuppressWarnings("FutureReturnValueIgnored")
    private Monitor(Job job, Builder options) throws IOException {
        Sampler sampler = new Sampler(job);
        Routes routes = new Routes(new AllowedHosts(options.hosts), sampler);
        InetAddress host =
                options.address != null ? options.address : InetAddress.getByAddress(new byte[] {127, 0, 0, 1});
        server = bind(new InetSocketAddress(host, options.port));
        address = new InetSocketAddress(host, server.getAddress().getPort());
        threads = new MonitorThreads(options.threadFactory);
        exchanges = new Exchanges(threads);
        timer = Executors.newSingleThreadScheduledExecutor(threads);
        server.setExecutor(exchanges);
        server.createContext("/", routes);
        // The server's own thread is a daemon only if a daemon starts it.
        CompletableFuture.runAsync(server::start, timer).join();
        timer.scheduleWithFixedDelay(sampler::sample, 1, 1, TimeUnit.SECONDS);
        timer.scheduleWithFixedDelay(exchanges::hangUpOnSlowClients, 250, 250, TimeUnit.MILLISECONDS);
    }

    public static Builder builder() {
        return new Builder();
    }

    /** Serves on 127.0.0.1 at {@link #DEFAULT_PORT}. */
    public static Monitor start(Job job) throws IOException {
        return builder().start(job);
    }

    /** The address of the page. */
    public URI uri() {
        InetAddress host = address.getAddress();
        String text = host.isAnyLocalAddress() ? "127.0.0.1" : host.getHostAddress();
        return URI.create("http://%s:%s/".formatted(text.contains(":") ? "[" + text + "]" : text, address.getPort()));
    }

    /** Hangs up on every client, frees the port and ends the monitor's threads. The job goes on. */
    @Override
    public void close() {
        if (closed.compareAndSet(false, true)) {
            timer.shutdownNow();
            // First, since the server waits for a blocked writer before it closes that connection.
            exchanges.stop();
            server.stop(0);
            threads.join();
        }
    }

    private static HttpServer bind(InetSocketAddress address) throws IOException {
        try {
            return HttpServer.create(address, 0);
        } catch (BindException e) {
            throw new IOException(
                    "The monitor cannot listen on %s port %s: %s. Give another port, or 0 for any free one."
                            .formatted(address.getHostString(), address.getPort(), e.getMessage()),
                    e);
        }
    }

    /** Collects options. A wrong value fails in the call that gives it. One thread at a time. */
    public static final class Builder {
        private final Set<String> hosts = new HashSet<>();
        private @Nullable InetAddress address;
        private int port = DEFAULT_PORT;
        private ThreadFactory threadFactory = Thread::new;

        private Builder() {}

        /** The port to listen on, or 0 for any free one. */
        public Builder port(int port) {
            if (port < 0 || port > 65_535) {
                throw new IllegalArgumentException(
                        "The monitor's port is %d. Give a value up to 65535, or 0 for any free one.".formatted(port));
            }
            this.port = port;
            return this;
        }

        /** The address to listen on, in place of 127.0.0.1. */
        public Builder address(InetAddress address) {
            this.address = requireNonNull(address);
            return this;
        }

        /** Answers requests for this host name too. By default only {@code localhost} and numeric addresses pass. */
        public Builder allowHost(String name) {
            hosts.add(AllowedHosts.checkedName(name));
            return this;
        }

        /** Makes the threads that sample and answer. This is the place to keep them off the job's cores. */
        public Builder threadFactory(ThreadFactory factory) {
            threadFactory = requireNonNull(factory);
            return this;
        }

        /**
         * Starts to serve.
         *
         * @throws IOException if the port cannot be had
         */
        public Monitor start(Job job) throws IOException {
            return new Monitor(requireNonNull(job), this);
        }
    }
}
