package dev.serac.procedures.compaction;

import dev.serac.format.DataFile;
import dev.serac.format.Partition;
import dev.serac.format.Schema;
import dev.serac.format.SortOrder;
import dev.serac.scan.FileTask;
import dev.serac.spark.rewrite.FileCompactor;
import dev.serac.spark.rewrite.SpliceCost;
import dev.serac.spark.session.OpenTable;
import dev.serac.spark.write.WriteOptions;
import dev.serac.spark.write.files.Replacements;
import dev.serac.spark.write.files.RowWriters;
import dev.serac.spark.write.files.TaskFiles;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Joins the files of a partition end to end, without a shuffle: one task for each new file. */
final class BinPacker {
  private record Bin(List<FileTask> tasks, Partition partition, long limitBytes)
      implements Serializable {}

  private record Packed(List<DataFile> files, SpliceCost cost) implements Serializable {}

  private final OpenTable table;
  private final FileSizes sizes;
  private final int specId;
  private final RowWriters writers;
  private final FileCompactor compactor;

  BinPacker(OpenTable table, WriteOptions options, FileSizes sizes) {
    Schema schema = Replacements.withLineage(table);
    this.table = table;
    this.sizes = sizes;
    this.specId = options.spec().specId();
    this.writers = new RowWriters(table.metadata(), options, options.format(), schema);
    this.compactor = new FileCompactor(table, schema, writers.format(), writers.parquetSettings());
  }

  /** All in one Spark job. */
  List<Rewrite> rewrite(List<FileGroup> groups) {
    List<Bin> bins = new ArrayList<>();
    for (FileGroup group : groups) {
      for (List<FileTask> run : group.split(sizes.fileCount(group.bytes()))) {
        long bytes = FileGroup.bytesOf(run);
        long limit =
            bytes <= sizes.writeLimitBytes() ? sizes.writeLimitBytes() : sizes.targetBytes();
        bins.add(new Bin(run, Objects.requireNonNull(group.partition()), limit));
      }
    }
    List<Packed> outputs = FileJobs.results(table, bins, task(compactor, writers, specId));
    List<Rewrite> rewrites = new ArrayList<>();
    for (int i = 0; i < bins.size(); i++) {
      rewrites.add(
          new Rewrite(bins.get(i).tasks(), outputs.get(i).files(), true, outputs.get(i).cost()));
    }
    return rewrites;
  }

  private static FileJobs.Work<Bin, Packed> task(
      FileCompactor compactor, RowWriters writers, int specId) {
    return (Bin bin, TaskFiles files) -> {
      FileCompactor.Compacted written =
          compactor.compact(
              bin.tasks(),
              bin.limitBytes(),
              () -> files.createData(specId, bin.partition(), writers.format()),
              writers::open);
      // Only the pieces of a single file are still in its order.
      Integer orderId =
          bin.tasks().size() == 1
              ? bin.tasks().get(0).file().sortOrderId()
              : Integer.valueOf(SortOrder.UNSORTED.orderId());
      List<DataFile> added =
          written.files().stream()
              .map(
                  file ->
                      file.as(DataFile.Content.DATA)
                          .partition(specId, bin.partition())
                          .sortOrderId(orderId)
                          .build())
              .toList();
      return new Packed(added, written.cost());
    };
  }
}
