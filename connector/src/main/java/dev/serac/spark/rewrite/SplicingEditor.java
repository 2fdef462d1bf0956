package dev.serac.spark.rewrite;

import dev.serac.format.puffin.PositionSet;
import dev.serac.parquet.encode.EncodedFile;
import dev.serac.parquet.splice.FileSplicer;
import dev.serac.parquet.splice.SourceFile;
import dev.serac.spark.encode.ParquetRowWriter;
import dev.serac.spark.encode.RowShredder;
import dev.serac.storage.OutputFile;
import java.util.Set;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.apache.spark.sql.catalyst.InternalRow;
import org.jspecify.annotations.Nullable;

/** Edits a Parquet file by copying the pages that do not change. */
final class SplicingEditor implements FileEditor {
  private final SourceFile source;
  private final FileSplicer splicer;
  private final RowShredder shredder;
  private @Nullable OutputFile output;

  SplicingEditor(
      SourceFile source,
      PositionSet alreadyDeleted,
      Set<Integer> assignedIds,
      Supplier<OutputFile> files,
      LongSupplier maxHeldBytes) {
    this.source = source;
    this.splicer =
        new FileSplicer(source, alreadyDeleted, () -> output = files.get(), maxHeldBytes);
    this.shredder =
        new RowShredder(
            source.layout(), splicer.replacements(), column -> assignedIds.contains(column.id()));
  }

  @Override
  public void delete(long position) {
    splicer.delete(position);
  }

  @Override
  public void update(long position, InternalRow row) {
    splicer.update(position);
    shredder.add(row);
  }

  @Override
  public EditedFile finish() {
    try (source) {
      EncodedFile file = splicer.finish().orElse(null);
      if (file == null) {
        return new EditedFile(null, SpliceCost.NONE);
      }
      return new EditedFile(
          ParquetRowWriter.describe(file),
          SpliceCost.of(file.length(), file.copiedBytes(), source.reencodingReason()));
    }
  }

  @Override
  public void abort() {
    source.close();
    if (output != null) {
      output.abort();
    }
  }
}
