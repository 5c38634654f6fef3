package dev.tailrace.parquet;

import dev.tailrace.parquet.FileColumn.Meaning;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.List;
import java.util.UUID;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.column.impl.ColumnReaderImpl;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.io.api.PrimitiveConverter;

/** Stands on one value of one column in a row group. */
final class ColumnCursor {
    private final FileColumn column;
    private final ColumnReader reader;
    private final int present;

    ColumnCursor(ParquetFile file, RowGroup group, FileColumn column, Codecs codecs) throws IOException {
        ColumnChunk chunk = group.getColumns().get(column.leaf());
        if (chunk.isSetFile_path() && !chunk.getFile_path().isEmpty()) {
            throw new IOException("it only points to other files. Give one of those.");
        }
        if (chunk.getMeta_data().getNum_values() != group.getNum_rows()
                || chunk.getMeta_data().getType() != column.physical()
                || !chunk.getMeta_data().getPath_in_schema().equals(List.of(column.name()))) {
            throw ParquetFile.damaged("a row group disagrees with the schema");
        }
        this.column = column;
        present = column.optional() ? 1 : 0;
        reader = new ColumnReaderImpl(
                column.descriptor(),
                new ChunkPages(file, chunk.getMeta_data(), codecs),
                new PrimitiveConverter() {},
                file.writer());
    }

    boolean isNull() {
        return reader.getCurrentDefinitionLevel() < present;
    }

    ColumnReader value() {
        return reader;
    }

    void next() {
        if (!isNull()) {
            reader.skip();
        }
        reader.consume();
    }

    static UUID uuid(Binary value) {
        ByteBuffer bytes = ByteBuffer.wrap(value.getBytes());
        return new UUID(bytes.getLong(), bytes.getLong());
    }

    /** The value as it is stored, for a bad record. */
    @Override
    public String toString() {
        return column.name() + "="
                + (isNull()
                        ? "NULL"
                        : switch (column.physical()) {
                            case BOOLEAN -> Boolean.toString(reader.getBoolean());
                            case INT32 -> Integer.toString(reader.getInteger());
                            case INT64 -> Long.toString(reader.getLong());
                            case FLOAT -> Float.toString(reader.getFloat());
                            case DOUBLE -> Double.toString(reader.getDouble());
                            default ->
                                column.meaning() == Meaning.STRING
                                        ? reader.getBinary().toStringUsingUTF8()
                                        : "0x"
                                                + HexFormat.of()
                                                        .formatHex(reader.getBinary()
                                                                .getBytes());
                        });
    }
}
