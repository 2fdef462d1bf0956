package dev.serac.spark.write.files;

import dev.serac.format.PartitionField;
import dev.serac.format.PartitionSpec;
import dev.serac.format.Schema;
import dev.serac.format.SortOrder;
import dev.serac.format.Transform;
import dev.serac.spark.convert.SparkTypes;
import dev.serac.spark.session.OpenTable;
import dev.serac.spark.write.WriteOptions;
import java.io.Serializable;

/**
 * How a write turns rows into new data files.
 *
 * @param sortOrderId the order in which each task gets its rows; unless it is 0, they also come one
 *     partition after the other
 */
public record NewFiles(
    RowWriters writers, PartitionSpec spec, long targetSizeBytes, int sortOrderId)
    implements Serializable {

  /** For rows of this schema, which starts with the table's columns. */
  public static NewFiles of(OpenTable table, WriteOptions options, Schema schema, SortOrder order) {
    SparkTypes.requireUsable(schema);
    for (PartitionField field : options.spec().fields()) {
      if (field.transform() instanceof Transform.Unknown) {
        throw FileErrors.unknownTransform(table.name(), field);
      }
    }
    return new NewFiles(
        new RowWriters(table.metadata(), options, options.format(), schema),
        options.spec(),
        options.targetFileSizeBytes(),
        order.orderId());
  }

  public PartitionedWriter open(TaskFiles files) {
    return new PartitionedWriter(this, files);
  }
}
