package dev.serac.benchmarks;

import dev.serac.format.Field;
import dev.serac.format.Schema;
import dev.serac.format.SortOrder;
import dev.serac.format.Type;
import dev.serac.format.properties.MetricsModes;
import dev.serac.parquet.ParquetSettings;
import dev.serac.spark.convert.SparkTypes;
import dev.serac.spark.encode.ParquetRowWriter;
import dev.serac.spark.encode.RowWriter;
import dev.serac.spark.encode.WrittenFile;
import dev.serac.storage.OutputFile;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.unsafe.types.UTF8String;

/** Rows with ascending, repeating, unique and mostly null values. */
final class Orders {
  static final int ROWS = 500_000;
  static final Schema SCHEMA =
      Schema.of(
          Field.optional(1, "id", Type.LONG),
          Field.optional(2, "units", Type.INT),
          Field.optional(3, "risk", Type.DOUBLE),
          Field.optional(4, "depot", Type.STRING),
          Field.optional(5, "receipt", Type.STRING),
          Field.optional(6, "voucher", Type.STRING));

  private Orders() {}

  static ParquetSettings settings(Map<String, String> properties) {
    return new ParquetSettings(
        SCHEMA, properties, MetricsModes.of(SCHEMA, SortOrder.UNSORTED, properties));
  }

  static List<InternalRow> rows(long seed) {
    Random random = new Random(seed);
    UnsafeProjection toUnsafe = UnsafeProjection.create(SparkTypes.toSpark(SCHEMA));
    List<InternalRow> rows = new ArrayList<>();
    for (long id = 0; id < ROWS; id++) {
      Object[] values = {
        id,
        random.nextInt(40),
        random.nextDouble(),
        UTF8String.fromString("depot-" + random.nextInt(700)),
        UTF8String.fromString(Long.toHexString(random.nextLong())),
        random.nextInt(5) == 0 ? UTF8String.fromString("voucher-" + random.nextInt(60)) : null
      };
      rows.add(toUnsafe.apply(new GenericInternalRow(values)).copy());
    }
    return rows;
  }

  static WrittenFile write(List<InternalRow> rows, OutputFile file, ParquetSettings settings) {
    RowWriter writer = new ParquetRowWriter(file, SCHEMA, settings);
    rows.forEach(writer::write);
    return writer.finish();
  }
}
