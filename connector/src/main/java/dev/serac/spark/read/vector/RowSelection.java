package dev.serac.spark.read.vector;

import dev.serac.format.puffin.PositionSet;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.vectorized.ColumnVector;

/**
 * The rows of one batch that are still wanted, in ascending order. Filters and deletes narrow it in
 * place: they move the rows that stay to the front of {@link #rows} and call {@link #truncate}.
 */
public final class RowSelection {
  private final int[] rows;
  private final List<MappedVector> views = new ArrayList<>();
  private int size;

  public RowSelection(int capacity) {
    this.rows = new int[capacity];
  }

  public void selectAll(int rowCount) {
    for (int row = 0; row < rowCount; row++) {
      rows[row] = row;
    }
    size = rowCount;
  }

  /** The backing array, of which the first {@link #size} entries count. */
  public int[] rows() {
    return rows;
  }

  public int size() {
    return size;
  }

  public void truncate(int newSize) {
    size = newSize;
  }

  public RowSelection copy() {
    RowSelection copy = new RowSelection(size);
    System.arraycopy(rows, 0, copy.rows, 0, size);
    copy.size = size;
    return copy;
  }

  /** Takes out the rows of {@code subset}, all of which must be selected here. */
  public void removeAll(RowSelection subset) {
    int kept = 0;
    int next = 0;
    for (int i = 0; i < size; i++) {
      if (next < subset.size && subset.rows[next] == rows[i]) {
        next++;
      } else {
        rows[kept++] = rows[i];
      }
    }
    size = kept;
  }

  /** Takes out the rows whose position in their file is in the set. */
  public void removeAt(PositionSet unwanted, long[] positions) {
    long next = size == 0 ? -1 : unwanted.next(positions[rows[0]]);
    if (next < 0 || next > positions[rows[size - 1]]) {
      return;
    }
    int kept = 0;
    for (int i = 0; i < size; i++) {
      long position = positions[rows[i]];
      if (position > next) {
        long found = unwanted.next(position);
        next = found < 0 ? Long.MAX_VALUE : found;
      }
      rows[kept] = rows[i];
      kept += position == next ? 0 : 1;
    }
    size = kept;
  }

  /** A vector of the selected rows only. It follows later changes of the selection. */
  public ColumnVector view(ColumnVector vector) {
    if (vector instanceof ConstantVector) {
      return vector;
    }
    MappedVector view = new MappedVector(vector, this);
    views.add(view);
    return view;
  }

  /** Spares the views asking about each row of a column with no nulls, until the next call. */
  public void vectorsWereRefilled() {
    views.forEach(MappedVector::sourceWasRefilled);
  }
}
