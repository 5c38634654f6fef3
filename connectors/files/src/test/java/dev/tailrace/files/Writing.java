package dev.tailrace.files;

import dev.tailrace.core.io.SequencedSink;
import dev.tailrace.core.io.SinkContext;
import dev.tailrace.core.row.Schema;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/** Drives a sink on a file as a job with checkpoints would. Row n has the id n. */
final class Writing implements SinkContext, AutoCloseable {
    private static final Schema SCHEMA = Schema.builder().int64("id").build();

    final SequencedSink sink;
    private long sequence;

    Writing(Path file) throws Exception {
        this(Csv.sinkBuilder(file), 0);
    }

    /** @param restored the number of results in the job's checkpoint */
    Writing(CsvSinkBuilder builder, long restored) throws Exception {
        sink = (SequencedSink) builder.build();
        sequence = restored;
        sink.open(this);
        sequence = sink.last(this).sequence();
    }

    static String fileOf(long rows) {
        return LongStream.rangeClosed(1, rows).mapToObj(id -> id + "\n").collect(Collectors.joining("", "id\n", ""));
    }

    Writing write(int rows) throws Exception {
        for (int i = 0; i < rows; i++) {
            sink.write(SCHEMA.newRow().setObject("id", ++sequence), this);
        }
        return this;
    }

    Writing flush() throws Exception {
        sink.flush(this);
        return this;
    }

    Writing sync() throws Exception {
        sink.sync();
        return this;
    }

    @Override
    public void close() throws IOException {
        ((FileSink) sink).close(this);
    }

    @Override
    public String output() {
        return "out";
    }

    @Override
    public Schema schema() {
        return SCHEMA;
    }

    @Override
    public boolean updating() {
        return false;
    }

    @Override
    public List<String> key() {
        return List.of();
    }

    @Override
    public boolean checkpointed() {
        return true;
    }

    @Override
    public boolean resumed() {
        return sequence() > 0;
    }

    @Override
    public long origin() {
        return 1;
    }

    @Override
    public long epoch() {
        return 1;
    }

    @Override
    public long sequence() {
        return sequence;
    }

    @Override
    public boolean recovering() {
        return false;
    }

    @Override
    public long eventTime() {
        return Long.MIN_VALUE;
    }

    @Override
    public long watermark() {
        return Long.MIN_VALUE;
    }

    @Override
    public void requestFlush() {}

    @Override
    public boolean finished() {
        return false;
    }
}
