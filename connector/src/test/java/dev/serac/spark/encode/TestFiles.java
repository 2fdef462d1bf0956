package dev.serac.spark.encode;

import dev.serac.format.Schema;
import dev.serac.format.SortOrder;
import dev.serac.format.properties.MetricsModes;
import dev.serac.parquet.ParquetSettings;
import dev.serac.storage.OutputFile;
import dev.serac.storage.Storage;
import dev.serac.storage.Storages;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.unsafe.types.UTF8String;

/** Parquet files in a test's folder. */
public record TestFiles(Path folder) {
  public static final Storage STORAGE = Storages.local();

  public static ParquetSettings settings(Schema schema, Map<String, String> properties) {
    return new ParquetSettings(
        schema, properties, MetricsModes.of(schema, SortOrder.UNSORTED, properties));
  }

  public static InternalRow row(Object... values) {
    return new GenericInternalRow(
        Arrays.stream(values)
            .map(value -> value instanceof String text ? UTF8String.fromString(text) : value)
            .toArray());
  }

  public OutputFile create() {
    return STORAGE.create(folder.resolve(UUID.randomUUID() + ".parquet").toString());
  }

  public WrittenFile write(Schema schema, Map<String, String> properties, List<InternalRow> rows) {
    RowWriter writer = new ParquetRowWriter(create(), schema, settings(schema, properties));
    rows.forEach(writer::write);
    return writer.finish();
  }
}
