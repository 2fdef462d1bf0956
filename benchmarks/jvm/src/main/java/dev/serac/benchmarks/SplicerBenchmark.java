package dev.serac.benchmarks;

import dev.serac.format.DataFile;
import dev.serac.format.NameMapping;
import dev.serac.format.manifest.ManifestEntry;
import dev.serac.format.puffin.PositionSet;
import dev.serac.parquet.FileLayout;
import dev.serac.parquet.encode.EncodedFile;
import dev.serac.parquet.splice.FileSplicer;
import dev.serac.parquet.splice.SourceFile;
import dev.serac.parquet.splice.SourceFiles;
import dev.serac.parquet.splice.Unspliceable;
import dev.serac.spark.encode.RowShredder;
import dev.serac.storage.Storage;
import dev.serac.storage.Storages;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import org.apache.spark.sql.catalyst.InternalRow;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.TearDown;

/** From a Parquet file on the disk to the bytes of its copy, with rows changed at even steps. */
public class SplicerBenchmark extends Timed {
  @Param({"1", "100", "10000"})
  public int changedRows;

  private final Storage storage = Storages.local();
  private final SourceFiles sources = new SourceFiles(storage, "", NameMapping.EMPTY, List.of());
  private final FileLayout layout = Orders.settings(Map.of()).layout(Orders.SCHEMA);
  private final List<InternalRow> newRows = Orders.rows(2);
  private final DataFile file;

  public SplicerBenchmark() {
    Path path = Path.of(System.getProperty("java.io.tmpdir"), UUID.randomUUID() + ".parquet");
    file =
        Orders.write(Orders.rows(1), storage.create(path.toString()), layout.settings())
            .as(DataFile.Content.DATA)
            .build();
  }

  @TearDown
  public void deleteFile() {
    storage.delete(List.of(file.location()));
  }

  @Benchmark
  public EncodedFile delete() throws Unspliceable {
    return splice(splicer -> forChangedRows(splicer::delete));
  }

  @Benchmark
  public EncodedFile updateOneColumn() throws Unspliceable {
    return update(List.of("risk"));
  }

  @Benchmark
  public EncodedFile updateAllButTheKey() throws Unspliceable {
    return update(List.of("units", "risk", "depot", "receipt", "voucher"));
  }

  private EncodedFile update(List<String> columns) throws Unspliceable {
    return splice(
        splicer -> {
          RowShredder shredder =
              new RowShredder(
                  layout, splicer.replacements(), column -> columns.contains(column.name()));
          forChangedRows(
              row -> {
                splicer.update(row);
                shredder.add(newRows.get(row));
              });
        });
  }

  private void forChangedRows(IntConsumer change) {
    int step = Orders.ROWS / changedRows;
    for (int row = step / 2; row < Orders.ROWS; row += step) {
      change.accept(row);
    }
  }

  private EncodedFile splice(Consumer<FileSplicer> changes) throws Unspliceable {
    ManifestEntry entry = new ManifestEntry(ManifestEntry.Status.ADDED, 1, 1, 1, file, "");
    try (SourceFile source = sources.open(entry, layout)) {
      FileSplicer splicer =
          new FileSplicer(source, new PositionSet(), DiscardedFile::new, () -> Long.MAX_VALUE);
      changes.accept(splicer);
      return splicer.finish().orElseThrow();
    }
  }
}
