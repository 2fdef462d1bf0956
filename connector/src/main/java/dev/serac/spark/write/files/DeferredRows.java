package dev.serac.spark.write.files;

import dev.serac.format.Partition;
import dev.serac.format.Schema;
import dev.serac.spark.convert.SparkTypes;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.spark.SparkEnv;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.RowOrdering;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.execution.UnsafeExternalRowSorter;
import org.apache.spark.sql.execution.UnsafeExternalRowSorter.PrefixComputer;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.util.collection.unsafe.sort.PrefixComparators;
import scala.collection.Iterator;
import scala.collection.immutable.List$;

/** Rows that wait, in memory that Spark manages or on disk, to come back grouped by partition. */
final class DeferredRows {
  /** The sort key is the partition's number above the row's, which keeps the rows' own order. */
  private static final int ROW_NUMBER_BITS = 38;

  private final Map<Partition, Long> partitionNumbers = new HashMap<>();
  private final PrefixComputer.Prefix key = new PrefixComputer.Prefix();
  private final UnsafeProjection toUnsafe;
  private final UnsafeExternalRowSorter sorter;
  private long rowNumber;

  DeferredRows(Schema schema) {
    StructType rowType = SparkTypes.toSpark(schema).asNullable();
    toUnsafe = UnsafeProjection.create(rowType);
    PrefixComputer keyOfRow =
        new PrefixComputer() {
          @Override
          public Prefix computePrefix(InternalRow row) {
            return key;
          }
        };
    try {
      sorter =
          UnsafeExternalRowSorter.create(
              rowType,
              RowOrdering.createNaturalAscendingOrdering(List$.MODULE$.empty()),
              PrefixComparators.LONG,
              keyOfRow,
              SparkEnv.get().memoryManager().pageSizeBytes(),
              true);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  void add(Partition partition, InternalRow row) {
    long number = partitionNumbers.computeIfAbsent(partition, p -> (long) partitionNumbers.size());
    key.value = (number << ROW_NUMBER_BITS) | rowNumber++;
    try {
      sorter.insertRow(toUnsafe.apply(row));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  void drain(Consumer<InternalRow> consumer) {
    try {
      for (Iterator<InternalRow> rows = sorter.sort(); rows.hasNext(); ) {
        consumer.accept(rows.next());
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  void release() {
    sorter.cleanupResources();
  }
}
