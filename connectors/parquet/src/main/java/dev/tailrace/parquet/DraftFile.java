package dev.tailrace.parquet;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Objects.requireNonNull;

import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.Schema;
import io.airlift.compress.Compressor;
import io.airlift.compress.snappy.SnappyCompressor;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.zip.CRC32;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.ColumnOrder;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TypeDefinedOrder;
import org.apache.parquet.format.Util;

/** A Parquet file that is being written under a hidden name. Closing it before it is published deletes it. */
final class DraftFile implements Closeable {
    private static final int GROUP_ROWS = 128 << 10;
    private static final int GROUP_BYTES = 16 << 20;

    private final Path path;
    private final SeekableByteChannel channel;
    private final ColumnBuffer[] columns;
    private final Compressor snappy = new SnappyCompressor();
    private final List<RowGroup> groups = new ArrayList<>();
    private long rows;
    private int rowsInGroup;
    private long offset;

    /** False while it is being changed, and so for good after a failure, which may have left half a row or page. */
    private boolean sound = true;

    DraftFile(Path path, Schema schema) throws IOException {
        this.path = path;
        columns = schema.fields().stream().map(ColumnBuffer::new).toArray(ColumnBuffer[]::new);
        channel = Files.newByteChannel(path, CREATE_NEW, WRITE);
    }

    long rows() {
        return rows;
    }

    boolean isSound() {
        return sound;
    }

    void add(Row row) throws IOException {
        beginChange();
        long bytes = 0;
        for (ColumnBuffer column : columns) {
            bytes += column.add(row);
        }
        rows++;
        if (++rowsInGroup == GROUP_ROWS || bytes >= GROUP_BYTES) {
            writeGroup();
        }
        sound = true;
    }

    /** Writes the footer, waits for the disk, and gives the file its name in one step. */
    void publish(Path target) throws IOException {
        beginChange();
        writeGroup();
        writeFooter();
        if (channel instanceof FileChannel file) {
            file.force(true);
        }
        channel.close();
        Files.move(path, target, StandardCopyOption.ATOMIC_MOVE, StandardCopyOption.REPLACE_EXISTING);
        forceDirectory(requireNonNull(target.getParent()));
    }

    @Override
    public void close() throws IOException {
        channel.close();
        Files.deleteIfExists(path);
    }

    /** Only POSIX systems can open a directory, and only they need to. */
    static void forceDirectory(Path directory) throws IOException {
        if (PartDirectory.isLocal(directory)
                && directory.getFileSystem().supportedFileAttributeViews().contains("posix")) {
            try (FileChannel names = FileChannel.open(directory)) {
                names.force(true);
            }
        }
    }

    private void beginChange() throws IOException {
        if (!sound) {
            throw new IOException(
                    "Cannot go on with %s, since an earlier write to it failed. Start the job again.".formatted(path));
        }
        sound = false;
    }

    private void writeGroup() throws IOException {
        if (offset == 0) {
            write(ColumnBuffer.littleEndian(4).putInt(ParquetFile.MAGIC).flip());
        }
        if (rowsInGroup > 0) {
            List<ColumnChunk> chunks = new ArrayList<>();
            for (ColumnBuffer column : columns) {
                chunks.add(new ColumnChunk(0).setMeta_data(writeChunk(column)));
                column.clear();
            }
            groups.add(new RowGroup(
                    chunks,
                    chunks.stream()
                            .mapToLong(chunk -> chunk.getMeta_data().getTotal_uncompressed_size())
                            .sum(),
                    rowsInGroup));
            rowsInGroup = 0;
        }
    }

    private ColumnMetaData writeChunk(ColumnBuffer column) throws IOException {
        byte[] page = column.page();
        byte[] packed = new byte[snappy.maxCompressedLength(page.length)];
        int length = snappy.compress(page, 0, page.length, packed, 0, packed.length);
        CRC32 crc = new CRC32();
        crc.update(packed, 0, length);
        ByteArrayOutputStream header = new ByteArrayOutputStream();
        Util.writePageHeader(
                new PageHeader(PageType.DATA_PAGE, page.length, length)
                        .setCrc((int) crc.getValue())
                        .setData_page_header(
                                new DataPageHeader(rowsInGroup, Encoding.PLAIN, Encoding.RLE, Encoding.RLE)),
                header);
        long start = offset;
        write(ByteBuffer.wrap(header.toByteArray()));
        write(ByteBuffer.wrap(packed, 0, length));
        return new ColumnMetaData(
                        column.stored().getType(),
                        List.of(Encoding.PLAIN, Encoding.RLE),
                        List.of(column.stored().getName()),
                        CompressionCodec.SNAPPY,
                        rowsInGroup,
                        (long) header.size() + page.length,
                        offset - start,
                        start)
                .setStatistics(column.statistics());
    }

    private void writeFooter() throws IOException {
        List<SchemaElement> schema = new ArrayList<>();
        schema.add(new SchemaElement("schema").setNum_children(columns.length));
        Arrays.stream(columns).map(ColumnBuffer::stored).forEach(schema::add);
        ByteArrayOutputStream footer = new ByteArrayOutputStream();
        Util.writeFileMetaData(
                new FileMetaData(1, schema, rows, groups)
                        .setCreated_by("tailrace version 1")
                        .setColumn_orders(
                                Collections.nCopies(columns.length, ColumnOrder.TYPE_ORDER(new TypeDefinedOrder()))),
                footer);
        write(ByteBuffer.wrap(footer.toByteArray()));
        write(ColumnBuffer.littleEndian(8)
                .putInt(footer.size())
                .putInt(ParquetFile.MAGIC)
                .flip());
    }

    private void write(ByteBuffer bytes) throws IOException {
        while (bytes.hasRemaining()) {
            offset += channel.write(bytes);
        }
    }
}
