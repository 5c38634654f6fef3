package dev.tailrace.parquet;

import io.airlift.compress.Decompressor;
import io.airlift.compress.lz4.Lz4Decompressor;
import io.airlift.compress.snappy.SnappyDecompressor;
import io.airlift.compress.zstd.ZstdDecompressor;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.zip.GZIPInputStream;
import org.apache.parquet.format.CompressionCodec;
import org.jspecify.annotations.Nullable;

/** Expands the pages of one file. */
final class Codecs {
    private @Nullable Decompressor zstd;

    /** Expands the page from {@code offset} on, which must give exactly {@code size} bytes. */
    byte[] expand(CompressionCodec codec, byte[] page, int offset, int size) throws IOException {
        byte[] bytes = size == 0
                ? new byte[0]
                : switch (codec) {
                    case UNCOMPRESSED -> offset == 0 ? page : Arrays.copyOfRange(page, offset, page.length);
                    case SNAPPY -> expand(new SnappyDecompressor(), page, offset, size);
                    case LZ4_RAW -> expand(new Lz4Decompressor(), page, offset, size);
                    case ZSTD -> expand(zstd(), page, offset, size);
                    case GZIP -> gunzip(page, offset, size);
                    default ->
                        throw new IOException("it is compressed with %s. Write it with Snappy, Zstd, gzip or raw LZ4."
                                .formatted(codec));
                };
        if (bytes.length != size) {
            throw ParquetFile.damaged("a page is not of the size that its header gives");
        }
        return bytes;
    }

    /** Kept, since it has large tables. */
    private Decompressor zstd() {
        if (zstd == null) {
            zstd = new ZstdDecompressor();
        }
        return zstd;
    }

    private static byte[] expand(Decompressor codec, byte[] page, int offset, int size) {
        byte[] bytes = new byte[size];
        int length = codec.decompress(page, offset, page.length - offset, bytes, 0, size);
        return length == size ? bytes : Arrays.copyOf(bytes, length);
    }

    private static byte[] gunzip(byte[] page, int offset, int size) throws IOException {
        try (InputStream in = new GZIPInputStream(new ByteArrayInputStream(page, offset, page.length - offset))) {
            // Asking for one more reaches the trailer, whose checksum is then verified.
            return in.readNBytes(size + 1);
        }
    }
}
