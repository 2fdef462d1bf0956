package dev.serac.spark.encode;

import dev.serac.format.Field;
import dev.serac.parquet.FileLayout;
import dev.serac.parquet.column.ColumnBuffer;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.vectorized.ColumnarBatch;

/** Takes Spark's rows apart into the buffers of a file's leaves. */
public final class RowShredder {
  private final int[] ordinals;
  private final FieldShredder[] fields;

  /**
   * @param buffers one for each of the layout's leaves
   * @param chosen the top-level columns to take; the others are not looked at
   */
  public RowShredder(FileLayout layout, List<ColumnBuffer> buffers, Predicate<Field> chosen) {
    List<Field> columns = layout.schema().columns();
    this.ordinals =
        IntStream.range(0, columns.size()).filter(i -> chosen.test(columns.get(i))).toArray();
    this.fields =
        IntStream.of(ordinals)
            .mapToObj(i -> new FieldShredder(layout, buffers, columns.get(i), 0, 0))
            .toArray(FieldShredder[]::new);
  }

  /** After a failure the buffers hold part of a row, and are of no further use. */
  public void add(InternalRow row) {
    if (row instanceof UnsafeRow unsafe) {
      for (int i = 0; i < fields.length; i++) {
        fields[i].addFrom(unsafe, ordinals[i], 0);
      }
    } else {
      for (int i = 0; i < fields.length; i++) {
        fields[i].add(row, ordinals[i], 0);
      }
    }
  }

  /** Goes column by column, and adds the same as the rows would one by one. */
  void add(ColumnarBatch batch, int from, int to) {
    for (int i = 0; i < fields.length; i++) {
      fields[i].addColumn(batch.column(ordinals[i]), from, to);
    }
  }
}
