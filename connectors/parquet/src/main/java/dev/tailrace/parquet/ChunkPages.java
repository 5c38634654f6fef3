package dev.tailrace.parquet;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Objects;
import java.util.zip.CRC32;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.page.DataPage;
import org.apache.parquet.column.page.DataPageV1;
import org.apache.parquet.column.page.DataPageV2;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.page.PageReader;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.Util;
import org.jspecify.annotations.Nullable;

/** The pages of one column in one row group, read one at a time, so that memory does not grow with the group. */
final class ChunkPages implements PageReader {
    private final ColumnMetaData chunk;
    private final Codecs codecs;
    private final InputStream in;
    private @Nullable PageHeader peeked;

    ChunkPages(ParquetFile file, ColumnMetaData chunk, Codecs codecs) {
        this.chunk = chunk;
        this.codecs = codecs;
        long dictionary = chunk.getDictionary_page_offset();
        long data = chunk.getData_page_offset();
        in = file.range(dictionary > 0 && dictionary < data ? dictionary : data, chunk.getTotal_compressed_size());
    }

    @Override
    public long getTotalValueCount() {
        return chunk.getNum_values();
    }

    @Override
    public @Nullable DictionaryPage readDictionaryPage() {
        try {
            PageHeader header = nextHeader();
            if (!header.isSetDictionary_page_header()) {
                peeked = header;
                return null;
            }
            var dictionary = header.getDictionary_page_header();
            if (dictionary.getNum_values() > header.getUncompressed_page_size()) {
                throw ParquetFile.damaged("a dictionary has more values than bytes");
            }
            return new DictionaryPage(expanded(header), dictionary.getNum_values(), encoding(dictionary.getEncoding()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public DataPage readPage() {
        try {
            PageHeader header = nextHeader();
            // A page may be empty, which the decoders do not expect.
            while (valuesIn(header) == 0) {
                body(header);
                header = nextHeader();
            }
            return header.isSetData_page_header() ? version1(header) : version2(header);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static int valuesIn(PageHeader header) {
        if (header.isSetData_page_header()) {
            return header.getData_page_header().getNum_values();
        }
        return header.isSetData_page_header_v2()
                ? header.getData_page_header_v2().getNum_values()
                : 0;
    }

    private DataPage version1(PageHeader header) throws IOException {
        DataPageHeader page = header.getData_page_header();
        return new DataPageV1(
                expanded(header),
                page.getNum_values(),
                header.getUncompressed_page_size(),
                null,
                encoding(page.getRepetition_level_encoding()),
                encoding(page.getDefinition_level_encoding()),
                encoding(page.getEncoding()));
    }

    /** Its levels come first, and are never compressed. */
    private DataPage version2(PageHeader header) throws IOException {
        DataPageHeaderV2 page = header.getData_page_header_v2();
        byte[] body = body(header);
        int repetitions = page.getRepetition_levels_byte_length();
        int definitions = page.getDefinition_levels_byte_length();
        int levels = repetitions + definitions;
        Objects.checkFromIndexSize(repetitions, definitions, body.length);
        CompressionCodec codec = page.isIs_compressed() ? chunk.getCodec() : CompressionCodec.UNCOMPRESSED;
        byte[] values = codecs.expand(codec, body, levels, header.getUncompressed_page_size() - levels);
        return DataPageV2.uncompressed(
                page.getNum_rows(),
                page.getNum_nulls(),
                page.getNum_values(),
                BytesInput.from(body, 0, repetitions),
                BytesInput.from(body, repetitions, definitions),
                encoding(page.getEncoding()),
                BytesInput.from(values),
                null);
    }

    private PageHeader nextHeader() throws IOException {
        PageHeader header = peeked != null ? peeked : Util.readPageHeader(in);
        peeked = null;
        if (Math.max(header.getCompressed_page_size(), header.getUncompressed_page_size()) > ParquetFile.MAX_BYTES) {
            throw new IOException("it has a page over the limit of 256 MiB. Write it with smaller pages.");
        }
        return header;
    }

    private BytesInput expanded(PageHeader header) throws IOException {
        return BytesInput.from(codecs.expand(chunk.getCodec(), body(header), 0, header.getUncompressed_page_size()));
    }

    private byte[] body(PageHeader header) throws IOException {
        byte[] body = new byte[header.getCompressed_page_size()];
        if (in.readNBytes(body, 0, body.length) != body.length) {
            throw ParquetFile.damaged("a page is cut short");
        }
        if (header.isSetCrc()) {
            CRC32 crc = new CRC32();
            crc.update(body);
            if ((int) crc.getValue() != header.getCrc()) {
                throw ParquetFile.damaged("a page fails its checksum");
            }
        }
        return body;
    }

    private static Encoding encoding(org.apache.parquet.format.Encoding stored) {
        return Encoding.valueOf(stored.name());
    }
}
