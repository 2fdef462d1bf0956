package dev.serac.spark.metadata;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.read.InputPartition;
import org.apache.spark.sql.types.StructType;

/** The share of a metadata table that one task reads. */
interface Split extends InputPartition {
  long TARGET_BYTES = 4 << 20;
  long OPEN_COST_BYTES = 64 << 10;

  /** A stream of rows for each file. The caller opens one at a time, and closes it. */
  List<Supplier<Stream<InternalRow>>> parts(StructType wanted);

  static <T> List<Supplier<Stream<InternalRow>>> eachOf(
      List<T> files, Function<T, Stream<InternalRow>> open) {
    return files.stream()
        .<Supplier<Stream<InternalRow>>>map(file -> () -> open.apply(file))
        .toList();
  }

  /** Groups files, in order, so that each group is worth a task. */
  static <T> List<List<T>> pack(List<T> files, ToLongFunction<T> bytes) {
    List<List<T>> groups = new ArrayList<>();
    long filled = TARGET_BYTES;
    for (T file : files) {
      if (filled >= TARGET_BYTES) {
        groups.add(new ArrayList<>());
        filled = 0;
      }
      groups.get(groups.size() - 1).add(file);
      filled += Math.max(OPEN_COST_BYTES, bytes.applyAsLong(file));
    }
    return groups;
  }
}
