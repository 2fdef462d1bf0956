package dev.serac.spark.encode;

import dev.serac.format.Schema;
import dev.serac.spark.convert.SparkTypes;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class EncoderPropertyTest {
  @TempDir Path folder;

  static IntStream seeds() {
    return IntStream.range(0, Integer.getInteger("serac.seeds", 80));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void parquetReadsBackWhatWasWritten(int seed) {
    RandomRows random = new RandomRows(new Random(seed));
    Schema schema = random.schema();
    List<InternalRow> rows = random.rows(schema, random.pick(0, 1, 9, 300, 700));
    List<InternalRow> given = seed % 3 == 0 ? unsafe(schema, rows) : rows;

    WrittenFile file = new TestFiles(folder).write(schema, random.properties(), given);

    ParquetJudge.assertHolds(file, schema, rows);
  }

  private static List<InternalRow> unsafe(Schema schema, List<InternalRow> rows) {
    UnsafeProjection projection = UnsafeProjection.create(SparkTypes.toSpark(schema));
    return rows.stream().<InternalRow>map(row -> projection.apply(row).copy()).toList();
  }
}
