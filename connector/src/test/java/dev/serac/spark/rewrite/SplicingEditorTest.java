package dev.serac.spark.rewrite;

import static dev.serac.spark.encode.TestFiles.row;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.serac.error.ErrorCode;
import dev.serac.error.SeracException;
import dev.serac.format.Field;
import dev.serac.format.ReservedFields;
import dev.serac.format.Schema;
import dev.serac.format.Type;
import dev.serac.format.puffin.PositionSet;
import dev.serac.parquet.encode.EncodedFile;
import dev.serac.parquet.splice.Concatenator;
import dev.serac.parquet.splice.SourceFile;
import dev.serac.parquet.splice.Unspliceable;
import dev.serac.spark.encode.ParquetJudge;
import dev.serac.spark.encode.ParquetRowWriter;
import dev.serac.spark.encode.TestFiles;
import dev.serac.spark.encode.WrittenFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.parquet.column.values.bloomfilter.BloomFilter;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.spark.sql.catalyst.InternalRow;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SplicingEditorTest {
  private static final int ROWS = 20_000;
  private static final Schema SCHEMA =
      Schema.of(
          Field.required(1, "id", Type.LONG),
          Field.optional(2, "city", Type.STRING),
          Field.optional(3, "token", Type.STRING));
  private static final Map<String, String> PROPERTIES =
      Map.of(
          "write.parquet.page-row-limit", "500",
          "write.parquet.compression-codec", "uncompressed",
          "write.metadata.metrics.default", "full");

  private Splices table;
  private WrittenFile file;

  @BeforeEach
  void writeFile(@TempDir Path folder) {
    table = new Splices(new TestFiles(folder), SCHEMA, PROPERTIES);
    file = table.files().write(SCHEMA, PROPERTIES, rows(0, ROWS));
  }

  @Test
  void oneChangedRowCostsOnePageOfEachColumn() throws Exception {
    FileEditor editor = table.edit(file);
    editor.delete(7000);

    EditedFile edited = editor.finish();

    assertEquals(0, edited.cost().fallbacks().size());
    assertTrue(edited.cost().bytesEncoded() < file.fileSizeBytes() / 20, edited.toString());
    assertEquals(
        edited.replacement().fileSizeBytes(),
        edited.cost().bytesCopied() + edited.cost().bytesEncoded());
  }

  @Test
  void assigningWhatRowsHoldAlreadyCopiesEveryPage() throws Exception {
    FileEditor editor = table.edit(file, 1, 2, 3);
    for (int position = 0; position < ROWS; position += 10) {
      editor.update(position, rows(position, position + 1).get(0));
    }

    long pageBytes = file.metrics().columns().values().stream().mapToLong(c -> c.sizeBytes()).sum();
    assertEquals(pageBytes, editor.finish().cost().bytesCopied());
  }

  @Test
  void megabytesOfNewValuesReachTheirRows() throws Exception {
    List<InternalRow> expected = new ArrayList<>(rows(0, ROWS));
    FileEditor editor = table.edit(file, 2, 3);
    for (int position = 1; position < ROWS; position += 3) {
      String token = position % 7 == 0 ? null : (position + " ").repeat(100);
      expected.set(position, row((long) position, "moved", token));
      editor.update(position, expected.get(position));
    }

    ParquetJudge.assertHolds(editor.finish().replacement(), SCHEMA, expected);
  }

  @Test
  void noDeletedOrReplacedValueStaysInTheBytes() throws Exception {
    FileEditor first = table.edit(file, 2, 3);
    first.update(10, row(null, "aaa-secret", "aaa-secret"));
    first.update(15_000, row(null, "zzz-secret", "zzz-secret"));
    WrittenFile withSecrets = first.finish().replacement();
    FileEditor second = table.edit(withSecrets, 2, 3);
    second.delete(10);
    second.update(15_000, row(null, "city 1", null));

    WrittenFile erased = second.finish().replacement();

    assertTrue(text(withSecrets).contains("secret"));
    assertFalse(text(erased).contains("secret"));
    assertFalse(erased.metrics().toString().contains("736563726574"));
  }

  @Test
  void aBloomFilterIsCopiedOnlyWhileItsValuesStay() throws Exception {
    Map<String, String> properties = new HashMap<>(PROPERTIES);
    properties.put("write.parquet.bloom-filter-enabled.column.id", "true");
    file = table.files().write(SCHEMA, properties, rows(0, ROWS));
    // The size shows which filters were built anew.
    properties.put("write.parquet.bloom-filter-max-bytes", "65536");
    Splices smaller = new Splices(table.files(), SCHEMA, properties);
    FileEditor updating = smaller.edit(file, 1, 2);
    updating.update(7, row(7L, "moved", null));
    FileEditor deleting = smaller.edit(file);
    deleting.delete(7);

    BloomFilter afterUpdate = filterOfIds(updating.finish().replacement());
    BloomFilter afterDelete = filterOfIds(deleting.finish().replacement());

    assertEquals(filterOfIds(file), afterUpdate);
    assertEquals(65536, afterDelete.getBitsetSize());
    assertFalse(afterDelete.findHash(afterDelete.hash(7L)));
  }

  @Test
  void pagesDoNotDwindleUnderManyDeletes() throws Exception {
    Random random = new Random(1);
    for (int round = 0; round < 20; round++) {
      FileEditor editor = table.edit(file);
      IntStream.range(0, (int) file.recordCount())
          .filter(position -> random.nextInt(10) == 0)
          .forEach(editor::delete);
      file = editor.finish().replacement();
    }

    try (ParquetFileReader reader = ParquetJudge.open(file.location())) {
      for (ColumnChunkMetaData chunk : reader.getRowGroups().get(0).getColumns()) {
        assertTrue(reader.readOffsetIndex(chunk).getPageCount() <= file.recordCount() / 250 + 1);
      }
    }
  }

  @Test
  void lineageIsWrittenOutAndUpdatedRowsInheritANewSequenceNumber() throws Exception {
    Schema schema =
        SCHEMA.plus(List.of(ReservedFields.ROW_ID, ReservedFields.LAST_UPDATED_SEQUENCE_NUMBER));
    Splices lineage = new Splices(table.files(), schema, PROPERTIES);
    FileEditor first = lineage.edit(table.files().write(SCHEMA, PROPERTIES, rows(0, 3)), 2);
    first.delete(0);
    first.update(2, row(null, "moved", null));
    WrittenFile once = first.finish().replacement();

    WrittenFile twice = lineage.edit(once).finish().replacement();

    long inherited = Splices.SEQUENCE_NUMBER;
    InternalRow kept = row(1L, "city 1", "token 1", Splices.FIRST_ROW_ID + 1, inherited);
    ParquetJudge.assertHolds(
        once, schema, List.of(kept, row(2L, "moved", "token 2", Splices.FIRST_ROW_ID + 2, null)));
    ParquetJudge.assertHolds(
        twice,
        schema,
        List.of(kept, row(2L, "moved", "token 2", Splices.FIRST_ROW_ID + 2, inherited)));
  }

  @Test
  void anotherCodecIsReportedAndUsed() throws Exception {
    EditedFile edited = new Splices(table.files(), SCHEMA, Map.of()).edit(file).finish();

    assertEquals(
        "{column id was compressed with another codec=1}",
        edited.cost().summary().get("serac.splice-fallbacks"));
    assertEquals(0, edited.cost().bytesCopied());
    assertTrue(edited.replacement().fileSizeBytes() < file.fileSizeBytes() / 2);
  }

  @Test
  void aTypeThatOnlyTheReaderConvertsIsNotSpliced() {
    Schema schema = Schema.of(Field.required(1, "id", Type.TIMESTAMP));

    Unspliceable refusal =
        assertThrows(
            Unspliceable.class, () -> new Splices(table.files(), schema, PROPERTIES).edit(file));

    assertEquals("column id is stored as another type", refusal.reason().detail());
  }

  @Test
  void aDamagedPageIsReportedAndNothingIsLeftBehind() throws Exception {
    Path path = Path.of(file.location());
    byte[] bytes = Files.readAllBytes(path);
    bytes[100] ^= 1;
    Files.write(path, bytes);
    FileEditor editor = table.edit(file);
    editor.delete(0);

    SeracException error = assertThrows(SeracException.class, editor::finish);
    editor.abort();

    assertEquals(ErrorCode.FILE_DAMAGED, error.code());
    assertTrue(error.getMessage().contains(file.location()));
    assertEquals(1, table.files().folder().toFile().list().length);
  }

  @Test
  void smallFilesBecomeOneRowGroupOfMostlyCopiedPages() throws Exception {
    ParquetRowWriter writer =
        new ParquetRowWriter(
            table.files().create(), SCHEMA, TestFiles.settings(SCHEMA, PROPERTIES));
    for (int from = 0; from < ROWS; from += 400) {
      WrittenFile small = table.files().write(SCHEMA, PROPERTIES, rows(from, from + 400));
      try (SourceFile source = table.open(small)) {
        Concatenator.append(source, new PositionSet(), bytes -> writer.encoder());
      }
    }

    EncodedFile joined = writer.encoder().finish();

    ParquetJudge.assertHolds(ParquetRowWriter.describe(joined), SCHEMA, rows(0, ROWS));
    assertEquals(1, joined.rowGroupOffsets().size());
    assertTrue(joined.copiedBytes() > 0.94 * joined.length(), joined.toString());
  }

  private static List<InternalRow> rows(int from, int to) {
    return IntStream.range(from, to)
        .mapToObj(i -> row((long) i, "city " + i % 97, "token " + i))
        .toList();
  }

  private static BloomFilter filterOfIds(WrittenFile file) throws IOException {
    try (ParquetFileReader reader = ParquetJudge.open(file.location())) {
      return reader.readBloomFilter(reader.getRowGroups().get(0).getColumns().get(0));
    }
  }

  private static String text(WrittenFile file) throws IOException {
    return Files.readString(Path.of(file.location()), ISO_8859_1);
  }
}
