package dev.serac.parquet.splice;

import dev.serac.format.puffin.PositionSet;
import dev.serac.parquet.FileColumn;
import dev.serac.parquet.ParquetErrors;
import dev.serac.parquet.encode.FileEncoder;
import dev.serac.parquet.page.Chunk;
import dev.serac.parquet.select.RowGroup;
import java.util.BitSet;
import java.util.function.LongFunction;
import org.apache.parquet.io.ParquetDecodingException;

/** Appends the live rows of old files to new ones, a row group at a time. */
public final class Concatenator {
  private Concatenator() {}

  /**
   * @param target gives the file for a row group of about so many bytes, in the source's layout
   */
  public static void append(
      SourceFile source, PositionSet deletedPositions, LongFunction<FileEncoder> target) {
    for (RowGroup group : source.rowGroups()) {
      BitSet deleted = source.enter(group, deletedPositions);
      int rows = group.rowCount() - deleted.cardinality();
      if (rows > 0) {
        long bytes = (long) (source.bytes(group) * ((double) rows / group.rowCount()));
        try {
          target.apply(bytes).append(rows, bytes, leaf -> liveRows(source, group, leaf, deleted));
        } catch (ParquetDecodingException e) {
          throw ParquetErrors.damaged(source.location(), e);
        }
      }
    }
  }

  private static Chunk liveRows(SourceFile source, RowGroup group, int leaf, BitSet deleted) {
    FileColumn column = source.layout().columns().get(leaf);
    Chunk chunk = source.chunk(group, leaf);
    return ChunkSplicer.splice(
        column, chunk, deleted, new int[0], new HeldRows(column.leaf().newBuffer()));
  }
}
