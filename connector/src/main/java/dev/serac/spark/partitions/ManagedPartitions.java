package dev.serac.spark.partitions;

import dev.serac.spark.session.OpenTable;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.catalog.SupportsAtomicPartitionManagement;
import org.apache.spark.sql.types.StructType;

/**
 * Spark's partition commands on a table. A partition exists while it has files, so dropping and
 * truncating one are the same: a new snapshot without them.
 */
public interface ManagedPartitions extends SupportsAtomicPartitionManagement {
  OpenTable open();

  OpenTable toWrite(Map<String, String> options);

  @Override
  default StructType partitionSchema() {
    return new Partitions(open()).schema();
  }

  @Override
  default InternalRow[] listPartitionIdentifiers(String[] names, InternalRow values) {
    return new Partitions(open()).list(List.of(names), values);
  }

  @Override
  default Map<String, String> loadPartitionMetadata(InternalRow partition) {
    return Map.of();
  }

  @Override
  default boolean dropPartitions(InternalRow[] partitions) {
    return new Partitions(toWrite(Map.of())).drop(List.of(partitions));
  }

  @Override
  default boolean truncatePartitions(InternalRow[] partitions) {
    return dropPartitions(partitions);
  }

  @Override
  default boolean truncatePartition(InternalRow partition) {
    return dropPartition(partition);
  }

  @Override
  default void createPartitions(InternalRow[] partitions, Map<String, String>[] properties) {
    throw PartitionErrors.notManaged(open());
  }

  @Override
  default void replacePartitionMetadata(InternalRow partition, Map<String, String> properties) {
    throw PartitionErrors.notManaged(open());
  }
}
