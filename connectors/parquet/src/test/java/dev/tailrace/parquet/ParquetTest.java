package dev.tailrace.parquet;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tailrace.core.io.BadRecord;
import dev.tailrace.core.io.Sink;
import dev.tailrace.core.io.Source;
import dev.tailrace.core.job.JobOptions;
import dev.tailrace.core.row.DataType;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.Schema;
import dev.tailrace.operators.Pipeline;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.ByteBuffer;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.apache.parquet.example.data.simple.NanoTime;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;
import org.apache.parquet.format.Util;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ParquetTest {
    private static final String ALL_TYPES = """
            select i, (i - 9)::int as small, case when i % 3 > 0 then i % 2 = 0 end as flag, i / 8 as ratio,
              (i * -0.01)::decimal(9, 2) as d32, (i * 1000.0001)::decimal(18, 4) as d64,
              case when i % 7 > 0 then ((i - 50) * 123456789012345678901.00000001)::decimal(38, 8) end as d128,
              make_timestamp_ns(1700000000123456789 + i) as ns, make_timestamp(i - 50) as us,
              make_timestamp(i * 1000)::timestamp_ms as ms, (4294967295 - i)::uinteger as u32,
              (18446744073709551615 - i)::ubigint as u64, case when i % 5 > 0 then 'é€😀' || i % 4 end as word,
              'row ' || i as label, encode('b' || i) as raw, null::int as nothing
            from range(5000) t(i)""";

    @TempDir
    Path folder;

    private final List<BadRecord> bad = new ArrayList<>();

    @ParameterizedTest
    @ValueSource(
            strings = {"snappy", "zstd, parquet_version v2", "gzip", "lz4_raw", "uncompressed, parquet_version v2"})
    void exchangesEveryTypeWithDuckDb(String codec) throws Exception {
        Path theirs = duck(ALL_TYPES, ", row_group_size 2048, compression " + codec);
        Schema schema = Parquet.inferSchema(theirs);
        List<Row> rows = read(Parquet.sourceBuilder(theirs), schema);
        assertThat(rows).hasSize(5000);
        for (int i = 0; i < rows.size(); i++) {
            BigDecimal wide = new BigDecimal("123456789012345678901.00000001").multiply(BigDecimal.valueOf(i - 50));
            assertThat(schema.fields().stream().map(rows.get(i)::getObject).toArray())
                    .isEqualTo(new Object[] {
                        (long) i,
                        i - 9,
                        i % 3 > 0 ? i % 2 == 0 : null,
                        i / 8.0,
                        BigDecimal.valueOf(-i, 2),
                        BigDecimal.valueOf(i * 10000001L, 4),
                        i % 7 > 0 ? wide : null,
                        Instant.ofEpochSecond(0, 1700000000123456789L + i),
                        Instant.ofEpochSecond(0, (i - 50) * 1000L),
                        Instant.ofEpochMilli(i),
                        4294967295L - i,
                        new BigDecimal("18446744073709551615").subtract(BigDecimal.valueOf(i)),
                        i % 5 > 0 ? "é€😀" + i % 4 : null,
                        "row " + i,
                        ("b" + i).getBytes(UTF_8),
                        null
                    });
        }

        Path ours = folder.resolve("ours.parquet");
        copy(Parquet.source(theirs), schema, Parquet.sink(ours));
        assertThat(Parquet.inferSchema(ours)).isEqualTo(schema);
        assertThat(read(Parquet.sourceBuilder(ours), schema)).isEqualTo(rows);
        String values = "select * replace (epoch_ns(ns) as ns, epoch_ns(us) as us, epoch_ns(ms) as ms) from '%s'";
        assertThat(Duck.run("select count(*) from (%s intersect all %s)"
                        .formatted(values.formatted(ours), values.formatted(theirs))))
                .isEqualTo("5000");
    }

    @Test
    void writesSeveralRowGroupsWithStatisticsThatDuckDbCanFilterBy() throws Exception {
        Path ours = folder.resolve("ours.parquet");
        copy(
                Parquet.source(duck("select i - 100 as v from range(300000) t(i)", "")),
                one(DataType.INT64),
                Parquet.sink(ours));
        assertThat(Duck.run(
                        "select count(*), min(stats_min_value::bigint), max(stats_max_value::bigint) from parquet_metadata('%s')"
                                .formatted(ours)))
                .isEqualTo("3|-100|299899");
        assertThat(Duck.run("select count(*) from '%s' where v between 130000 and 132000".formatted(ours)))
                .isEqualTo("2001");
    }

    @Test
    void readsInt96AndVariableLengthDecimalsFromVersion2Pages() throws Exception {
        Path times = handMade(
                new SchemaElement("v").setType(Type.INT96),
                new NanoTime(2_451_545, 43_200_000_000_001L).toBinary().getBytes());
        assertThat(values(Parquet.sourceBuilder(times), DataType.TIMESTAMP))
                .containsExactly(Instant.parse("2000-01-01T12:00:00.000000001Z"));
        SchemaElement decimal = new SchemaElement("v")
                .setType(Type.BYTE_ARRAY)
                .setConverted_type(ConvertedType.DECIMAL)
                .setPrecision(9)
                .setScale(2);
        assertThat(values(
                        Parquet.sourceBuilder(handMade(decimal, new byte[] {2, 0, 0, 0, -1, 0})),
                        DataType.decimal(9, 2)))
                .containsExactly(new BigDecimal("-2.56"));
    }

    @Test
    void aValueThatDoesNotFitIsABadRecord() throws Exception {
        assertRejected("1::bigint", "3000000000", DataType.INT32, 1, "3000000000 does not fit int32");
        assertRejected(
                "1::ubigint", "18446744073709551615::ubigint", DataType.INT64, 1L, "18446744073709551615 does not fit");
        assertRejected("1::bigint", "9007199254740993", DataType.FLOAT64, 1.0, "9007199254740993 does not fit");
        assertRejected("1.500", "1.505", DataType.decimal(9, 2), new BigDecimal("1.50"), "allow rounding");
        assertRejected(
                "189.41::double",
                "0.1::double + 0.2::double",
                DataType.decimal(9, 2),
                new BigDecimal("189.41"),
                "0.30000000000000004");
        assertRejected("189.41::float", "'nan'::float", DataType.decimal(9, 2), new BigDecimal("189.41"), "NaN");
        assertRejected("7", "null", DataType.INT64, 7L, "NULL");
        assertRejected("'a'::blob", "'\\xFF'::blob", DataType.STRING, "a", "UTF-8");
        assertRejected(
                "date '1969-12-31'",
                "date '9999-12-31'",
                DataType.TIMESTAMP,
                Instant.parse("1969-12-31T00:00:00Z"),
                "2262");
        assertRejected(
                "make_timestamp(1000)",
                "make_timestamp(1001)",
                DataType.timestamp(3),
                Instant.ofEpochMilli(1),
                "finer");
    }

    @Test
    void findsColumnsByNameAndAliasBesideNestedOnes() throws Exception {
        Path file = duck(
                "select {'a': 1, 'b': [2]} as nested, 5 as \"Trade Size\", 1.255 as px, 1700000000 as t, 0 as p", "");
        assertThat(Parquet.inferSchema(file).names()).containsExactly("Trade Size", "px", "t", "p");
        Schema schema = Schema.builder()
                .int64("trade_size")
                .decimal("price", 2)
                .timestamp("ts")
                .string("venue")
                .nullable()
                .build();
        List<String> notices = new ArrayList<>();
        ParquetSource.Builder source = Parquet.sourceBuilder(file)
                .aliases("price", "PX", "last")
                .column("ts", "t")
                .optional("venue")
                .rounding(RoundingMode.HALF_UP)
                .notices(notices::add);
        assertThatThrownBy(() -> read(source, schema)).hasStackTraceContaining("giving a time unit");
        assertThat(schema.fields().stream()
                        .map(read(source.timeUnit(TimeUnit.SECONDS), schema).get(0)::getObject)
                        .toArray())
                .containsExactly(5L, new BigDecimal("1.26"), Instant.ofEpochSecond(1700000000), null);
        assertThat(String.join(" ", notices)).contains("no 'venue' column", "Rounded 1 ");
        assertThatThrownBy(() -> read(source.aliases("price", "px", "p"), schema))
                .hasStackTraceContaining("more than one column for 'price' among: px, p");
        assertThatThrownBy(() -> values(Parquet.sourceBuilder(file).column("v", "nested"), DataType.INT64))
                .hasStackTraceContaining("nested or");
    }

    @Test
    void localTimesTakeTheZoneAndAnAmbiguousOneIsRejected() throws Exception {
        Path file = duck("select unnest([timestamp '2024-07-01 09:30', timestamp '2024-11-03 01:30']) as v", "");
        assertThat(values(Parquet.sourceBuilder(file).zone(ZoneId.of("America/New_York")), DataType.TIMESTAMP))
                .containsExactly(Instant.parse("2024-07-01T13:30:00Z"));
        assertThat(bad)
                .singleElement()
                .satisfies(record -> assertThat(record.reason()).contains("twice"));
    }

    @Test
    void damageFailsTheJobAndLeavesTheOldOutput() throws Exception {
        Path ours = folder.resolve("ours.parquet");
        Schema schema = one(DataType.INT64);
        copy(Parquet.source(duck("select i as v from range(1000) t(i)", "")), schema, Parquet.sink(ours));
        byte[] bytes = Files.readAllBytes(ours);
        Path broken = Files.write(folder.resolve("broken.parquet"), Arrays.copyOf(bytes, 500));
        assertThatThrownBy(() -> Parquet.inferSchema(broken)).hasMessageContaining("cut short");
        bytes[500] ^= 1;
        Files.write(broken, bytes);
        assertThatThrownBy(() -> copy(Parquet.source(broken), schema, Parquet.sink(ours)))
                .hasStackTraceContaining("fails its checksum");
        assertThat(read(Parquet.sourceBuilder(ours), schema)).hasSize(1000);
    }

    @Test
    void worksOnAnotherProviderAndWithNoRows() throws Exception {
        Schema schema = one(DataType.INT64);
        try (FileSystem zip = FileSystems.newFileSystem(folder.resolve("a.zip"), Map.of("create", "true"))) {
            copy(Parquet.source(duck("select 4 as v", "")), schema, Parquet.sink(zip.getPath("/a.parquet")));
            assertThat(values(Parquet.sourceBuilder(zip.getPath("/a.parquet")), DataType.INT64))
                    .containsExactly(4L);
        }
        Path empty = folder.resolve("empty.parquet");
        copy(Parquet.source(duck("select 4 as v where false", "")), schema, Parquet.sink(empty));
        assertThat(Duck.run("select count(v) from '%s'".formatted(empty))).isEqualTo("0");
    }

    private void assertRejected(String good, String unfit, DataType type, Object expected, String reason)
            throws SQLException {
        bad.clear();
        Path file = duck("select unnest([%s, %s, %s]) as v".formatted(good, unfit, good), "");
        assertThat(values(Parquet.sourceBuilder(file), type)).containsExactly(expected, expected);
        assertThat(bad).hasSize(1);
        assertThat(bad.get(0).where()).endsWith("row 2, column v");
        assertThat(bad.get(0).reason()).contains(reason);
    }

    private Path duck(String query, String options) throws SQLException {
        Path file = folder.resolve("theirs.parquet");
        Duck.run("copy (%s) to '%s' (format parquet%s)".formatted(query, file, options));
        return file;
    }

    /** A file of one value, for the forms that DuckDB does not write. */
    private Path handMade(SchemaElement column, byte[] value) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        out.write("PAR1".getBytes(US_ASCII));
        Util.writePageHeader(
                new PageHeader(PageType.DATA_PAGE_V2, value.length, value.length)
                        .setData_page_header_v2(new DataPageHeaderV2(1, 0, 1, Encoding.PLAIN, 0, 0)),
                out);
        out.write(value);
        int end = out.size();
        ColumnMetaData chunk = new ColumnMetaData(
                column.getType(),
                List.of(Encoding.PLAIN),
                List.of("v"),
                CompressionCodec.UNCOMPRESSED,
                1,
                end - 4,
                end - 4,
                4);
        List<SchemaElement> schema = List.of(
                new SchemaElement("root").setNum_children(1), column.setRepetition_type(FieldRepetitionType.REQUIRED));
        Util.writeFileMetaData(
                new FileMetaData(
                        1,
                        schema,
                        1,
                        List.of(new RowGroup(List.of(new ColumnChunk(0).setMeta_data(chunk)), end - 4, 1))),
                out);
        out.write(ByteBuffer.allocate(8)
                .putInt(Integer.reverseBytes(out.size() - end))
                .put("PAR1".getBytes(US_ASCII))
                .array());
        return Files.write(folder.resolve("made.parquet"), out.toByteArray());
    }

    private static Schema one(DataType type) {
        return Schema.builder().column("v", type).build();
    }

    private List<Object> values(ParquetSource.Builder source, DataType type) {
        return read(source, one(type)).stream().map(row -> row.getObject("v")).toList();
    }

    private List<Row> read(ParquetSource.Builder source, Schema schema) {
        List<Row> rows = new ArrayList<>();
        copy(source.build(), schema, (row, context) -> rows.add(row.copy()));
        return rows;
    }

    private void copy(Source source, Schema schema, Sink sink) {
        Pipeline pipeline = Pipeline.named("copy");
        pipeline.input("in", schema).to(sink);
        pipeline.run(JobOptions.builder()
                .source("in", source)
                .divertBadRecords(bad::add)
                .build());
    }
}
