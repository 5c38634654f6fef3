package dev.tailrace.cli;

import dev.tailrace.core.io.Source;
import dev.tailrace.core.io.SourceContext;

/** Tells whether a source was opened, which one that had reached its end before a checkpoint is not. */
final class WatchedSource implements Source {
    private final Source source;
    private boolean opened;

    WatchedSource(Source source) {
        this.source = source;
    }

    /** Ask on the thread that started the job. */
    boolean wasOpened() {
        return opened;
    }

    @Override
    public boolean bounded() {
        return source.bounded();
    }

    @Override
    public boolean blocking() {
        return source.blocking();
    }

    @Override
    public void open(SourceContext context) throws Exception {
        opened = true;
        source.open(context);
    }

    @Override
    public Source.Progress poll(SourceContext context) throws Exception {
        return source.poll(context);
    }

    @Override
    public void close() throws Exception {
        source.close();
    }
}
