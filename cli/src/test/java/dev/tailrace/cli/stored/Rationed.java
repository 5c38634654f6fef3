package dev.tailrace.cli.stored;

import dev.tailrace.core.io.Source;
import dev.tailrace.core.io.SourceContext;
import java.util.concurrent.Semaphore;

/** A source that is polled once for each permit. */
record Rationed(Source source, Semaphore polls) implements Source {
    @Override
    public boolean bounded() {
        return source.bounded();
    }

    @Override
    public void open(SourceContext context) throws Exception {
        source.open(context);
    }

    @Override
    public Progress poll(SourceContext context) throws Exception {
        return polls.tryAcquire() ? source.poll(context) : Progress.NOTHING;
    }

    @Override
    public void close() throws Exception {
        source.close();
    }
}
