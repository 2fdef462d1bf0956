package dev.serac.procedures;

import java.util.Arrays;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** A row that a procedure returns. */
public final class ResultRow {
  private final InternalRow row;

  private ResultRow(InternalRow row) {
    this.row = row;
  }

  /** Cells are strings, or boxed values of exactly their column's type, or null. */
  public static ResultRow of(@Nullable Object... cells) {
    return new ResultRow(
        new GenericInternalRow(
            Arrays.stream(cells)
                .map(cell -> cell instanceof String text ? UTF8String.fromString(text) : cell)
                .toArray()));
  }

  InternalRow toSpark() {
    return row;
  }
}
