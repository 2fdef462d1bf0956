package dev.serac.procedures.compaction;

import dev.serac.format.DataFile;
import dev.serac.scan.FileTask;
import dev.serac.spark.rewrite.SpliceCost;
import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;

/**
 * New files with the live rows of old ones: the least that can be committed alone.
 *
 * @param inputs as they were read
 * @param keepsOrder whether the outputs, end to end, hold the inputs' live rows in their order
 * @param current the inputs, with the position deletes that were last seen on them
 * @param carried position deletes on the outputs, for the rows that were deleted meanwhile
 */
record Rewrite(
    List<FileTask> inputs,
    List<DataFile> outputs,
    boolean keepsOrder,
    SpliceCost cost,
    List<FileTask> current,
    List<DataFile> carried)
    implements Serializable {
  Rewrite(List<FileTask> inputs, List<DataFile> outputs, boolean keepsOrder, SpliceCost cost) {
    this(inputs, outputs, keepsOrder, cost, inputs, List.of());
  }

  Rewrite carrying(List<DataFile> deletes) {
    return new Rewrite(inputs, outputs, keepsOrder, cost, current, deletes);
  }

  List<DataFile> newFiles() {
    return Stream.concat(outputs.stream(), carried.stream()).toList();
  }
}
