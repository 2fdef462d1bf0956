package dev.serac.spark.rewrite;

import static dev.serac.spark.encode.TestFiles.row;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.serac.format.Field;
import dev.serac.format.Schema;
import dev.serac.format.Type;
import dev.serac.spark.encode.ParquetJudge;
import dev.serac.spark.encode.TestFiles;
import dev.serac.spark.encode.WrittenFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.LongStream;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.spark.sql.catalyst.InternalRow;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A scan costs what its bytes, row groups and pages cost, so none of them may pile up. */
class RepeatedSpliceTest {
  private static final int ROWS = 40_000;
  private static final Schema SCHEMA =
      Schema.of(
          Field.optional(1, "id", Type.LONG),
          Field.optional(2, "city", Type.STRING),
          Field.optional(3, "token", Type.STRING),
          Field.optional(4, "batch", Type.INT),
          Field.optional(5, "voucher", Type.STRING));
  private static final Map<String, String> PROPERTIES =
      Map.of("write.parquet.page-row-limit", "2000", "write.metadata.metrics.default", "full");

  private final Random random = new Random(1);

  @ParameterizedTest(name = "{0}")
  @CsvSource({"recent keys, 0.95, 0.1, 0", "scattered keys, 0, 0.01, 0", "a feed, 0, 0.01, 0.0015"})
  void afterFiftyChangesAFileIsLikeAFreshOne(
      String kind, double untouchedShare, double changed, double deleted, @TempDir Path folder)
      throws Exception {
    Splices table = new Splices(new TestFiles(folder), SCHEMA, PROPERTIES);
    List<InternalRow> rows = LongStream.range(0, ROWS).mapToObj(id -> order(id, 0)).toList();
    WrittenFile file = table.files().write(SCHEMA, PROPERTIES, rows);

    for (int batch = 1; batch <= 50; batch++) {
      FileEditor editor = table.edit(file, 1, 2, 3, 4, 5);
      List<InternalRow> next = new ArrayList<>();
      for (int position = 0; position < rows.size(); position++) {
        double dice = position < untouchedShare * ROWS ? 1 : random.nextDouble();
        if (dice < deleted) {
          editor.delete(position);
        } else if (dice < changed) {
          next.add(order(rows.get(position).getLong(0), batch));
          editor.update(position, next.get(next.size() - 1));
        } else {
          next.add(rows.get(position));
        }
      }
      rows = next;
      file = editor.finish().replacement();
    }

    WrittenFile fresh = table.files().write(SCHEMA, PROPERTIES, rows);
    ParquetJudge.assertHolds(file, SCHEMA, rows);
    assertEquals(1, file.splitOffsets().size());
    assertTrue(file.fileSizeBytes() < 1.02 * fresh.fileSizeBytes(), file + " for " + fresh);
    assertTrue(pages(file) <= 1.1 * pages(fresh), pages(file) + " pages for " + pages(fresh));
  }

  private InternalRow order(long id, int batch) {
    return row(
        id,
        "city " + random.nextInt(200),
        Long.toHexString(random.nextLong()),
        batch,
        random.nextInt(5) == 0 ? "voucher " + batch + "/" + random.nextInt(10) : null);
  }

  private static int pages(WrittenFile file) throws IOException {
    int pages = 0;
    try (ParquetFileReader reader = ParquetJudge.open(file.location())) {
      for (ColumnChunkMetaData chunk : reader.getRowGroups().get(0).getColumns()) {
        pages += reader.readOffsetIndex(chunk).getPageCount();
      }
    }
    return pages;
  }
}
