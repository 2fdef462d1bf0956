package dev.serac.spark.read.file;

import dev.serac.format.DataFile;
import dev.serac.format.Schema;
import dev.serac.format.puffin.PositionSet;
import dev.serac.spark.read.filter.RowFilter;
import dev.serac.storage.InputFile;
import org.jspecify.annotations.Nullable;

/**
 * A request to read a part of a data file or a delete file.
 *
 * @param start with {@code end}, a range of bytes. Reads whose ranges tile the file from zero to
 *     {@link #END} must return each row once. Only Parquet files are cut elsewhere than at their
 *     split offsets.
 * @param columns to be found by field id or name mapping, at any depth, and widened to these types
 * @param filter a hint on some of the columns: rows that cannot match it may be left out
 * @param rowLimit a hint: reading may stop after this many rows
 * @param positions a hint: if not null, rows at other positions may be left out
 */
public record FileRead(
    TableFiles table,
    DataFile file,
    long start,
    long end,
    Schema columns,
    RowFilter filter,
    long rowLimit,
    @Nullable PositionSet positions,
    ReadCounters counters) {
  /** Beyond the end of any file, also of one whose recorded length is too small. */
  public static final long END = Long.MAX_VALUE;

  public static FileRead whole(
      TableFiles table, DataFile file, Schema columns, RowFilter filter, ReadCounters counters) {
    return new FileRead(table, file, 0, END, columns, filter, Long.MAX_VALUE, null, counters);
  }

  public InputFile open() {
    return table.storage().open(file.location(), file.fileSizeBytes());
  }

  /** The values of the fields that the file lacks. */
  public Constants constants() {
    return new Constants(table, file);
  }

  /** The most rows in a batch. */
  public int batchSize() {
    return (int) Math.max(1, Math.min(rowLimit, table.batchSize(file.format())));
  }
}
