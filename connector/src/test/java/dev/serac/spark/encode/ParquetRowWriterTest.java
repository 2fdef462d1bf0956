package dev.serac.spark.encode;

import static dev.serac.spark.encode.TestFiles.row;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.serac.error.SeracException;
import dev.serac.format.Field;
import dev.serac.format.Schema;
import dev.serac.format.Type;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ParquetRowWriterTest {
  private static final Map<String, String> FULL = Map.of("write.metadata.metrics.default", "full");
  private static final Schema TEXT = Schema.of(Field.optional(1, "text", Type.STRING));

  private final Random random = new Random(1);
  private TestFiles files;

  @BeforeEach
  void useFolder(@TempDir Path folder) {
    files = new TestFiles(folder);
  }

  @Test
  void aValueThatDoesNotFitNamesItsColumn() {
    Type box = new Type.Struct(List.of(Field.required(2, "weight", Type.INT)));

    assertRefused(box, row((Object) null), "null into the required column c.weight");
    assertRefused(new Type.Fixed(4), new byte[3], "3 bytes into column c");
    assertRefused(Type.UUID, "1-2-3-4-5", "column c");
    assertRefused(Type.TIMESTAMP_NS, Long.MAX_VALUE / 100, "column c: it is out of the range");
  }

  @Test
  void unknownColumnsAreLeftOutButEmptyListsAreKept() throws IOException {
    Schema schema =
        Schema.of(
            Field.optional(1, "nothing", Type.UNKNOWN),
            Field.optional(2, "list", new Type.ListOf(3, false, Type.UNKNOWN)));
    List<InternalRow> rows =
        List.of(
            row(null, null),
            row(null, new GenericArrayData(new Object[0])),
            row(null, new GenericArrayData(new Object[2])));

    WrittenFile file = files.write(schema, FULL, rows);

    ParquetJudge.assertHolds(file, schema, rows);
    try (ParquetFileReader reader = ParquetJudge.open(file.location())) {
      assertFalse(reader.getFileMetaData().getSchema().containsField("nothing"));
    }
  }

  @Test
  void columnPropertiesReachTheirColumnOnly() throws IOException {
    Schema schema =
        Schema.of(
            Field.optional(1, "a", Type.INT),
            Field.optional(2, "b", Type.INT),
            Field.optional(3, "c", Type.INT));
    Map<String, String> properties =
        Map.of(
            "write.parquet.dict-encoding-enabled.column.b", "false",
            "write.parquet.bloom-filter-enabled.column.b", "true",
            "write.parquet.bloom-filter-ndv.column.b", "1000",
            "write.parquet.stats-enabled.column.c", "false");
    List<InternalRow> rows =
        IntStream.range(0, 99).mapToObj(i -> row(i % 3, i % 3, i % 3)).toList();

    WrittenFile file = files.write(schema, properties, rows);

    try (ParquetFileReader reader = ParquetJudge.open(file.location())) {
      List<ColumnChunkMetaData> chunks = reader.getRowGroups().get(0).getColumns();
      assertTrue(chunks.get(0).hasDictionaryPage());
      assertFalse(chunks.get(1).hasDictionaryPage());
      assertNull(reader.readBloomFilter(chunks.get(0)));
      assertEquals(2048, reader.readBloomFilter(chunks.get(1)).getBitsetSize());
      assertNotNull(reader.readColumnIndex(chunks.get(1)));
      assertNull(reader.readColumnIndex(chunks.get(2)));
      assertTrue(chunks.get(2).getStatistics().isEmpty());
    }
  }

  @Test
  void aLateFirstValueStillGetsADictionary() throws IOException {
    List<InternalRow> rows =
        IntStream.range(0, 50_000).mapToObj(i -> row(i < 41_000 ? null : "v" + i % 3)).toList();

    WrittenFile file = files.write(TEXT, FULL, rows);

    ParquetJudge.assertHolds(file, TEXT, rows);
    try (ParquetFileReader reader = ParquetJudge.open(file.location())) {
      ColumnChunkMetaData chunk = reader.getRowGroups().get(0).getColumns().get(0);
      assertFalse(chunk.getEncodingStats().hasNonDictionaryEncodedPages());
    }
  }

  @Test
  void theEstimateFollowsTheCompressedSize() {
    RowWriter writer =
        new ParquetRowWriter(files.create(), TEXT, TestFiles.settings(TEXT, Map.of()));
    for (int i = 0; i < 155_000; i++) {
      writer.write(row("user" + random.nextInt() + "@example.com"));
    }

    long estimate = writer.estimatedSizeBytes();

    assertEquals(1, estimate / (double) writer.finish().fileSizeBytes(), 0.05);
  }

  @Test
  void aWriterOfFewRowsHoldsLittle() {
    RowWriter writer =
        new ParquetRowWriter(files.create(), TEXT, TestFiles.settings(TEXT, Map.of()));
    IntStream.range(0, 10).forEach(i -> writer.write(row("value " + i)));

    assertTrue(writer.bufferedBytes() < 1000);
    writer.abort();
    assertEquals(0, files.folder().toFile().list().length);
  }

  @Test
  void proseIsHardlyLargerThanAtZstdsDefaultLevel() {
    List<String> words =
        random
            .ints(20_000, 1000, Integer.MAX_VALUE)
            .mapToObj(n -> Integer.toString(n, 36))
            .toList();
    List<InternalRow> rows =
        IntStream.range(0, 100_000)
            .mapToObj(
                i ->
                    random
                        .doubles(20)
                        .mapToObj(p -> words.get((int) Math.pow(words.size(), p) - 1))
                        .collect(Collectors.joining(" ")))
            .map(TestFiles::row)
            .toList();

    long ours = files.write(TEXT, Map.of(), rows).fileSizeBytes();
    long level3 =
        files.write(TEXT, Map.of("write.parquet.compression-level", "3"), rows).fileSizeBytes();

    assertTrue(ours < 1.1 * level3, ours + " against " + level3);
  }

  private void assertRefused(Type type, Object value, String message) {
    Schema schema = Schema.of(Field.optional(1, "c", type));
    SeracException error =
        assertThrows(SeracException.class, () -> files.write(schema, FULL, List.of(row(value))));
    assertTrue(error.getMessage().contains(message), error.getMessage());
  }
}
