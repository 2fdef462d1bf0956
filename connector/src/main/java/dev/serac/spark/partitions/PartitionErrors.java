package dev.serac.spark.partitions;

import dev.serac.error.ErrorCode;
import dev.serac.error.SeracException;
import dev.serac.expression.Expression;
import dev.serac.spark.session.OpenTable;

final class PartitionErrors {
  private PartitionErrors() {}

  static SeracException notManaged(OpenTable table) {
    return new SeracException(
        ErrorCode.UNSUPPORTED,
        ("Cannot add or alter a partition of %s: its partitions follow from its rows. INSERT rows,"
                + " or bring in existing files with CALL system.add_files.")
            .formatted(table));
  }

  static SeracException writtenUnderOtherSpec(OpenTable table, Expression partition) {
    return new SeracException(
        ErrorCode.INVALID_ARGUMENT,
        ("Cannot drop the partition %s of %s as a whole: files from before the table was"
                + " partitioned this way hold other rows too. Use DELETE FROM ... WHERE.")
            .formatted(partition, table));
  }
}
