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
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.util.ArrayBasedMapData;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.unsafe.types.UTF8String;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * PyIceberg 0.11 wrote {@link #rowOf} 0 to 999 through Arrow 25, in pages of 100 rows. The file has
 * no page indexes, and its dictionaries of unique values overflow into plain pages.
 */
class ArrowFileTest {
  private static final int ROWS = 1000;
  private static final Schema SCHEMA =
      Schema.of(
          Field.optional(1, "id", Type.LONG),
          Field.optional(2, "city", Type.STRING),
          Field.optional(3, "token", Type.STRING),
          Field.optional(4, "flag", Type.BOOLEAN),
          Field.optional(5, "code", new Type.Fixed(3)),
          Field.optional(6, "amount", new Type.Decimal(22, 2)),
          Field.optional(7, "ratio", Type.DOUBLE),
          Field.optional(8, "at", Type.TIMESTAMPTZ),
          Field.optional(
              9,
              "author",
              new Type.Struct(
                  List.of(
                      Field.optional(12, "name", Type.STRING),
                      Field.optional(13, "karma", Type.INT)))),
          Field.optional(10, "votes", new Type.ListOf(Field.optional(14, "element", Type.INT))),
          Field.optional(
              11,
              "tags",
              new Type.MapOf(
                  Field.required(15, "key", Type.STRING),
                  Field.optional(16, "value", Type.STRING))));
  private static final Map<String, String> PROPERTIES =
      Map.of("write.parquet.page-row-limit", "100", "write.metadata.metrics.default", "full");

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5})
  void mostOfItsPagesAreCopied(int seed, @TempDir Path folder) throws Exception {
    Path path = Path.of(ArrowFileTest.class.getResource("pyiceberg.parquet").toURI());
    WrittenFile file = ForeignFiles.describe(path, SCHEMA);
    Splices table = new Splices(new TestFiles(folder), SCHEMA, PROPERTIES);
    List<InternalRow> rows =
        new ArrayList<>(IntStream.range(0, ROWS).mapToObj(ArrowFileTest::rowOf).toList());
    int position = new Random(seed).nextInt(ROWS - 1);
    rows.set(position, rowOf(ROWS + seed));
    rows.remove(position + 1);
    FileEditor editor = table.edit(file, IntStream.range(1, 12).boxed().toArray(Integer[]::new));
    editor.update(position, rows.get(position));
    editor.delete(position + 1);

    EditedFile edited = editor.finish();

    ParquetJudge.assertHolds(edited.replacement(), SCHEMA, rows);
    assertEquals(0, edited.cost().fallbacks().size(), edited.cost().toString());
    assertTrue(edited.cost().bytesCopied() > file.fileSizeBytes() / 2, edited.cost().toString());
  }

  private static InternalRow rowOf(int i) {
    return row(
        (long) i,
        "city " + i % 7,
        "token " + i,
        i % 3 == 0,
        new byte[] {1, 2, (byte) (i % 100)},
        Decimal.apply(i, 22, 2),
        i % 50 == 0 ? Double.NaN : i / 8.0,
        i * 1000L,
        i % 9 == 0 ? null : row("name " + i % 11, i),
        i % 5 == 0 ? null : new GenericArrayData(IntStream.range(0, i % 4).toArray()),
        new ArrayBasedMapData(only("k"), only(Integer.toString(i % 3))));
  }

  private static GenericArrayData only(String text) {
    return new GenericArrayData(new Object[] {UTF8String.fromString(text)});
  }
}
