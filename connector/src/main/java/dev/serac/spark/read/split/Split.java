package dev.serac.spark.read.split;

import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.read.HasPartitionKey;
import org.apache.spark.sql.connector.read.InputPartition;

/** What one task reads. */
public sealed interface Split extends InputPartition {
  List<FileSlice> slices();

  record Mixed(List<FileSlice> slices) implements Split {}

  /** Slices whose rows all have one key, for a storage-partitioned join. */
  record Keyed(List<FileSlice> slices, InternalRow partitionKey)
      implements Split, HasPartitionKey {}
}
